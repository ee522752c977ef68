package harness

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/stats"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// role is who is at work on a case, and so who is to blame if it goes no further.
type role string

const (
	asGenerator role = "generator"
	asValidator role = "validator"
	asReference role = "reference"
	asCandidate role = "candidate"
	asChecker   role = "checker"
)

const everyCandidate = -1

// trial is one case on its way from an input to verdicts.
type trial[I, O any] struct {
	only       int // the one candidate to run, or everyCandidate
	limit      time.Duration
	confirming bool
	mode       schedule.Mode
	// referenceLimit, if set, replaces the usual one, on an input that may be beyond the reference.
	referenceLimit time.Duration

	input     I
	drawn     bool // input is set
	reference Outcome[O]
	returned  *O           // what reference.Output is a copy of, if that has pointers
	answered  bool         // reference.Output is set, by the reference or from the corpus
	outcomes  []Outcome[O] // by candidate

	// ranAhead is what a batch has found, for the reference and then each candidate; nil outside a batch.
	ranAhead []*Outcome[O]

	role      role
	candidate int
	// abandoned tells when each candidate that did not come back is over. Those after the first have yet to run.
	abandoned map[int]<-chan struct{}
	discarded string // why the case was not judged
	invalid   bool   // it was discarded by Validate
	// referenceFault is what run-time checks found in the reference, whose answer was then withdrawn.
	referenceFault string
	beyondReach    string // how the reference failed, where that only marks its reach
	repeated       bool   // the input has passed before, and was not run
	cutShort       bool   // a candidate that is known to be slow was stopped early
	sizes          []int64
	broken         error // what kept the case from being judged, through no fault of a candidate
}

func (t *trial[I, O]) judged() bool { return t.discarded == "" && t.broken == nil }

// verdict is that of the first candidate that failed.
func (t *trial[I, O]) verdict() Verdict {
	for i := range t.outcomes {
		if t.outcomes[i].Verdict != "" {
			return t.outcomes[i].Verdict
		}
	}
	return ""
}

// finishAbandoned completes a trial whose goroutine did not come back from a call.
func (t *trial[I, O]) finishAbandoned(end watchdog.Ending, over <-chan struct{}) {
	outcome := Outcome[O]{Verdict: RuntimeError, Detail: "called runtime.Goexit, as t.Fatal does"}
	if end == watchdog.Stuck {
		outcome = Outcome[O]{Verdict: TimeLimit, Detail: "did not return in time"}
	}
	switch {
	case end == watchdog.Returned:
	case t.role == asCandidate:
		t.outcomes[t.candidate], t.abandoned = outcome, map[int]<-chan struct{}{t.candidate: over}
	case t.role == asReference:
		t.takeReference(outcome)
	default:
		t.broken = fmt.Errorf("the %s %s", t.role, outcome.Detail)
	}
}

func (t *trial[I, O]) takeReference(outcome Outcome[O]) {
	t.reference, t.answered = outcome, outcome.Verdict == ""
	if !t.answered {
		t.broken = fmt.Errorf("the reference failed: %s (%s)", outcome.Verdict, outcome.Detail)
	}
}

func (t *trial[I, O]) record() stats.Record {
	r := stats.Record{
		Size: values.TextSize(&t.input), Verdict: string(t.verdict()),
		Discarded: t.discarded, Invalid: t.invalid, Printed: true, Repeated: t.repeated,
		Unjudged: t.broken != nil || t.beyondReach != "" || t.repeated || t.cutShort && t.verdict() == "",
	}
	if t.drawn {
		r.Input = max(gen.Fingerprint(t.input), 1)
	}
	if input, isText := any(&t.input).(*string); isText {
		r.Blank = strings.TrimSpace(*input) == ""
		r.Unread = t.reference.InputUnread || !t.answered
		for i := range t.outcomes {
			r.Unread = r.Unread && t.outcomes[i].InputUnread
		}
	}
	if answer, isText := any(&t.reference.Output).(*string); isText && t.answered {
		printed := func(o Outcome[O]) bool { return strings.TrimSpace(any(o.Output).(string)) != "" }
		r.Answer = gen.Fingerprint(*answer)
		r.Printed = r.Verdict != "" || printed(t.reference) || slices.ContainsFunc(t.outcomes, printed)
	}
	return r
}

// passed reports whether every candidate ran to the end with nothing wrong.
func (t *trial[I, O]) passed() bool {
	return t.judged() && t.beyondReach == "" && !t.cutShort && t.verdict() == ""
}

func (t *trial[I, O]) report(index uint64) schedule.Report {
	return schedule.Report{
		Index: index, Passed: t.passed(), Repeated: t.repeated, TimedOut: t.cutShort || t.verdict() == TimeLimit,
		BeyondReach: t.beyondReach, ReferenceTook: t.reference.Took, Sizes: t.sizes,
	}
}

// appendCosts appends the reference's cost, and then each candidate's.
func (t *trial[I, O]) appendCosts(costs []stats.Cost) []stats.Cost {
	costs = append(costs, stats.Cost{Time: t.reference.Took, Memory: t.reference.Memory})
	for i := range t.outcomes {
		costs = append(costs, stats.Cost{Time: t.outcomes[i].Took, Memory: t.outcomes[i].Memory})
	}
	return costs
}
