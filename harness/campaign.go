// Package harness is the engine: it draws inputs, runs a reference and its
// candidates on each, and confirms, minimizes and saves a disagreement.
//
// [Check] does this for two Go functions under go test. A [Campaign] is the
// general form, for solvers that can fail, be cancelled or be programs.
package harness

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

// Verdict says how a candidate failed. The empty Verdict is a pass.
type Verdict string

// The ways to fail.
const (
	WrongAnswer  Verdict = "wrong-answer"
	RuntimeError Verdict = "runtime-error"
	TimeLimit    Verdict = "time-limit"
	MemoryLimit  Verdict = "memory-limit"
	OutputLimit  Verdict = "output-limit"
)

// ErrDecline is returned or wrapped by a reference to give up an input that is too
// hard for it. The case is counted as discarded.
var ErrDecline = errors.New("the reference declined the input")

// Campaign is what to test. With several jobs, its functions are called concurrently.
type Campaign[I, O any] struct {
	// Gen draws values of type I.
	Gen gopter.Gen
	// Reference gives the expected output. If it has neither of its functions,
	// only crashes and limits are sought, unless JudgesAlone is set.
	Reference Solver[I, O]
	// Candidates are each compared with the reference.
	Candidates []Solver[I, O]

	// Judge returns what is wrong with an output, or "" if nothing is. An error
	// means that it could not tell. Nil compares the outputs as Go values.
	Judge func(ctx context.Context, input I, expected, got O) (complaint string, err error)
	// JudgesAlone means that Judge is of use with no expected output.
	JudgesAlone bool
	// CheckPass, if set, is called before a campaign that found no failure is
	// called a pass. Its error says why that pass would mean nothing.
	CheckPass func(context.Context) error

	// Validate returns an input's canonical form, or a complaint if it is not
	// legal. An error means that it could not tell. It must not modify the input.
	// With it, the minimizer edits inputs as well as the generator's choices.
	Validate func(ctx context.Context, input I) (canonical I, complaint string, err error)
	// ValidBy names Validate in reports; empty means "validator".
	ValidBy string
	// DrawsValid means that Gen makes only legal, canonical inputs, which need no Validate.
	DrawsValid bool
	// Fair, if set, rules out legal inputs that make poor counterexamples. They
	// are neither drawn nor minimized to, but are judged if saved or given. It must not modify the input.
	Fair func(I) bool
	// Grammar, Smaller and Redraws steer the minimizer, as in gen.Minimizer.
	Grammar gen.Grammar
	Smaller func(I) iter.Seq[I]
	Redraws int

	// Space, if set, makes Run go through stages, from small inputs to the problem's limits.
	// Its default budget is then about 9 s, with no bound on the number of cases.
	Space *gen.Space
	// Samples are known inputs, which Run judges before any other.
	Samples []Sample[I, O]

	// ReferenceID and GenID identify today's reference and generator, by a hash
	// of their source for instance. A case saved when both were different is
	// taken to belong to another problem, and skipped.
	ReferenceID, GenID string
	// ReferenceFiles are the reference's sources. They are noted beside a saved
	// answer, so that a replay with no reference can tell that it is out of date.
	ReferenceFiles []string

	// These are set by a Problem or a Model.
	mutations       int
	tolerance       float64
	validatesCopies bool // Validate may modify its input, and has no canonical form to give
}

// Sample is an input from a problem's statement or tests. Its answer tests the reference too.
type Sample[I, O any] struct {
	Name     string
	Input    I
	Answer   O // if Answered
	Answered bool
}

// Solver turns an input into an output. Set either Solve or Launch.
type Solver[I, O any] struct {
	Name string
	// Solve is a Go function. It gets its own copy of the input. An error or a
	// panic is a RuntimeError. At the time limit its context is cancelled, and it
	// is left running if it does not return.
	Solve func(context.Context, I) (O, error)
	// Launch runs something that keeps its own limits, such as a process, and
	// stops it when the context is cancelled. An error means that it could not be run.
	Launch func(context.Context, Job[I, O]) (Outcome[O], error)
	// LaunchBatch, if set, is a shortcut for many quick runs. It calls passed for each input that it has
	// run as Launch would, with no verdict. It may leave out any, and those are given to Launch.
	LaunchBatch func(ctx context.Context, inputs []I, passed func(i int, outcome Outcome[O]))
	// Sanitized, if set, is Launch for a build with run-time checks. What they find is a
	// RuntimeError whose Detail names the line. Any other verdict, or an error, tells nothing.
	Sanitized func(context.Context, Job[I, O]) (Outcome[O], error)
	// MayWrap means that its language defines an overflow, so one that Sanitized finds may be on purpose.
	MayWrap bool
}

func (s *Solver[I, O]) exists() bool { return s.Solve != nil || s.Launch != nil }

// Job is one run asked of [Solver.Launch].
type Job[I, O any] struct {
	Input     I
	Expected  O // the reference's output, if it has given one
	TimeLimit time.Duration
	// Confirming asks for the most ordinary way to run, with no shortcut for speed.
	Confirming bool
	// Alone means that the input is beyond the reference, so only crashes and limits count.
	Alone bool
}

// Outcome is how one run of a solver ended.
type Outcome[O any] struct {
	Output  O
	Verdict Verdict
	Detail  string // the cause, in one line: a signal, a panic, a checker's message
	Stderr  string // the end of standard error, or a panic's stack
	// Took is a program's processor time, or the time that a Go function took to return.
	Took time.Duration
	// Memory is a program's peak resident size in bytes; 0 if it is not known.
	Memory int64
	// Judged means that Launch has had the output checked, so Judge is not asked.
	Judged bool
	// InputUnread means that a program was seen to read none of its input.
	InputUnread bool
	// Exchange is what a confirming run and its interactor wrote to each other, without the middle if
	// that is long. The solver's lines begin with "> ", and the interactor's with "< ".
	Exchange string
}
