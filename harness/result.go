package harness

import (
	"time"

	"github.com/duipai/duipai/gen"
)

// Result is what a campaign found. It is filled in as far as the campaign got,
// even beside an error.
type Result[I, O any] struct {
	Cases     uint64 // inputs drawn
	Distinct  uint64 // different ones among them; estimated above 2^20
	Discarded uint64 // those of them that were not judged
	Replayed  uint64 // saved cases that were judged
	Failing   uint64 // drawn cases on which a candidate failed, reported or not
	// Elapsed is the time spent on cases, without confirming or minimizing.
	Elapsed time.Duration

	Failures []Failure[I, O]
	// Leads are disagreements that accuse nobody.
	Leads []Lead[I, O]
	// Unjudged is the input on which the reference or the judge broke, if one did.
	Unjudged *Failure[I, O]
	// Warnings say what was skipped, and why a pass may mean less than it seems.
	Warnings []string

	// Coverage says what a staged run has tried.
	Coverage *Coverage

	// Timings has the reference, if it ran, and then each candidate.
	Timings []Timing
	// Sizes are the bytes of up to 2,048 evenly spaced cases, if inputs are strings.
	Sizes []int
	// Smallest and Largest bound the sizes of all judged cases.
	Smallest, Largest int
	// SameAnswers is the share of judged cases with the commonest answer, if outputs are strings.
	SameAnswers float64
}

// Timing is how long a solver took.
type Timing struct {
	Solver  string
	Samples []time.Duration // on the cases of [Result.Sizes]
	Median  time.Duration   // of Samples
	Worst   time.Duration   // of all cases
	Memory  int64           // the most that a program held on any case, in bytes
}

// Failure is an input on which a candidate failed, and how.
type Failure[I, O any] struct {
	Outcome[O]
	Candidate string
	Input     I
	Expected  O // if Answered
	Answered  bool
	// Flaky means that the failure did not happen every time.
	Flaky bool
	// Alone means that the input is beyond the reference, which was not asked.
	// Sanitized means that only the candidate's build with run-time checks fails on it.
	Alone, Sanitized bool
	// Finding is what run-time checks say of a crash or a changing answer, led by its file and line.
	Finding string
	// Sizes are those of Input, if it was found above the small stage.
	Sizes []Size
	// Growth is the candidate's time on the same shape of input at smaller sizes, for a time limit.
	Growth []Timed

	Original I         // the input as first found
	Origin   *gen.Case // what drew Original; nil if it was saved or given
	// ValidBy is what vouches for Input: "generator", or [Campaign.ValidBy].
	// It is empty for an input on which Validate broke.
	ValidBy string
	// Generated is the smallest failing input found that Gen itself makes, if
	// Validate let the minimizer go on to an Input that differs from it.
	Generated *I
	// ShrinkRuns counts the minimizer's runs, and Steps has those that made progress.
	ShrinkRuns int
	Steps      []Step
	// Notes say what else the reader should know, such as that minimizing was cut short.
	Notes []string
	// Path is where Input is saved; empty if it is not.
	Path string
}

// Lead is a disagreement on an input, or with an answer, that nothing vouches for.
type Lead[I, O any] struct {
	Failure[I, O]
	Doubt string // why it is no verdict
}

// Step is a point in the minimizer's progress.
type Step struct {
	Runs  int // made so far
	Bytes int // of the best input, if it is a string
}
