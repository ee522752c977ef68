package harness

import (
	"context"
	"errors"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

const (
	referenceTooSlow = "the reference ran out of time"
	referenceUnsound = "the reference overflows or has undefined behaviour"
)

// askReference sets a trial's expected output.
func (e *evaluator[I, O]) askReference(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
	if len(e.tooSlow) > 0 && e.tooSlow[gen.Fingerprint(t.input)] {
		t.discarded = referenceTooSlow
		return
	}
	t.role = asReference
	limit := e.referenceLimit
	if t.referenceLimit > 0 && e.Reference.Launch != nil { // a Go function that is given up keeps its core
		limit = t.referenceLimit
	}
	outcome, err := e.solve(ctx, w, t, &e.Reference, limit)
	switch {
	case errors.Is(err, ErrDecline):
		t.discarded = err.Error()
	case err != nil:
		t.broken = err
	default:
		if e.outputsHavePointers {
			t.returned = new(outcome.Output)
		}
		outcome.Output = e.copyOutput(outcome.Output) // a later call may write to the same memory
		t.takeReference(outcome)
	}
}

// sanitizeReference withdraws the reference's answer to a failing trial, if run-time
// checks find a fault in it. A crash or a limit stands without that answer.
func (e *evaluator[I, O]) sanitizeReference(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
	job := Job[I, O]{Input: e.copyInput(t.input), TimeLimit: e.supportLimit, Confirming: t.confirming}
	sanitized, err := e.Reference.Sanitized(ctx, job)
	switch {
	case err != nil:
		return
	case sanitized.Verdict == RuntimeError:
		t.referenceFault = sanitized.Detail
	case sanitized.Verdict == "" && e.contradicts(ctx, w, t, sanitized.Output):
		t.referenceFault = e.Reference.Name + " gives another answer when built with run-time checks, so it may read a variable that it has not set"
	default:
		return
	}
	t.reference, t.answered = Outcome[O]{}, false
	for i := range t.outcomes {
		if t.outcomes[i].Verdict == WrongAnswer {
			t.outcomes[i].Verdict = ""
		}
	}
	if t.verdict() == "" {
		t.discarded = referenceUnsound
	}
}

// contradicts reports whether another output of the reference is wrong by the one in the trial.
func (e *evaluator[I, O]) contradicts(ctx context.Context, w *watchdog.Watch, t *trial[I, O], other O) bool {
	equal, _ := e.equalOutputs(t.reference.Output, other) // if it cannot tell, Judge may
	return !equal && e.compare(ctx, w, t, other) != ""
}

// checkReference breaks the second trial if the reference contradicts itself,
// since a disagreement with it then says nothing about the candidate.
func (e *evaluator[I, O]) checkReference(ctx context.Context, first, again *trial[I, O]) {
	if !first.answered || !again.answered || again.broken != nil {
		return
	}
	e.outsidePool(ctx, again, func(ctx context.Context, w *watchdog.Watch, again *trial[I, O]) {
		if e.contradicts(ctx, w, again, first.reference.Output) {
			again.broken = errors.New("the reference gave two different answers to one input")
		}
	})
}
