package harness

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/duipai/duipai/gen"
)

// A reference may run out of time on rare inputs. From this many on, it must be on under a quarter of the cases.
const maxReferenceTimeouts = 5

const (
	referenceTooSlow = "the reference ran out of time"
	referenceUnsound = "the reference has undefined behaviour"
)

// referenceRecord is what a campaign has learnt of its reference's faults.
// It is written only while the workers are stopped.
type referenceRecord[I, O any] struct {
	timeLimit time.Duration
	slow      map[uint64]bool // fingerprints of the inputs on which it ran out of time
	lastSlow  *trial[I, O]
	slowFrom  provenance

	// unsound is the first disagreement on which its sanitized build found a fault.
	unsound     *trial[I, O]
	unsoundFrom provenance
}

// askReference sets a trial's expected output.
func (r *run[I, O]) askReference(ctx context.Context, w *watch, t *trial[I, O]) {
	if len(r.reference.slow) > 0 && r.reference.slow[gen.Fingerprint(t.input)] {
		t.discarded = referenceTooSlow
		return
	}
	t.role = asReference
	outcome, err := r.solve(ctx, w, t, &r.Reference, r.reference.timeLimit)
	switch {
	case errors.Is(err, ErrDecline):
		t.discarded = err.Error()
	case err != nil:
		t.broken = err
	default:
		outcome.Output = r.outputs.keepExpected(outcome.Output)
		t.takeReference(outcome)
	}
}

// sanitizeReference withdraws the reference's answer to a failing trial, if run-time
// checks find a fault in it. A crash or a limit stands without that answer.
func (r *run[I, O]) sanitizeReference(ctx context.Context, w *watch, t *trial[I, O]) {
	job := Job[I, O]{Input: r.copyInput(t.input), TimeLimit: r.patience(), Confirming: t.confirming}
	sanitized, err := r.Reference.Sanitized(ctx, job)
	switch {
	case err != nil:
		return
	case sanitized.Verdict == RuntimeError:
		t.referenceFault = sanitized.Detail
	case sanitized.Verdict == "" && r.contradicts(ctx, w, t, sanitized.Output):
		t.referenceFault = r.Reference.Name + " gives another answer when built with run-time checks, so it may read a variable that it has not set"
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
func (r *run[I, O]) contradicts(ctx context.Context, w *watch, t *trial[I, O], other O) bool {
	equal, _ := r.equalOutputs(t.reference.Output, other) // if it cannot tell, Judge may
	return !equal && r.compare(ctx, w, t, other) != ""
}

// checkReference breaks the second trial if the reference contradicts itself,
// since a disagreement with it then says nothing about the candidate.
func (r *run[I, O]) checkReference(ctx context.Context, first, again *trial[I, O]) {
	if !first.answered || !again.answered || again.broken != nil {
		return
	}
	r.alone(ctx, again, func(ctx context.Context, w *watch, again *trial[I, O]) {
		if r.contradicts(ctx, w, again, first.reference.Output) {
			again.broken = errors.New("the reference gave two different answers to one input")
		}
	})
}

// noteUnsound keeps a disagreement that may be the reference's fault. From then
// on the workers check the reference themselves, in search of one that is not.
func (r *run[I, O]) noteUnsound(t *trial[I, O], from provenance) {
	if r.reference.unsound == nil {
		r.reference.unsound, r.reference.unsoundFrom = t, from
	}
	if from.path == "" {
		r.tally.failing -= min(r.tally.failing, 1)
		r.tally.discard(&record{discarded: referenceUnsound})
	}
}

// noteTimeout passes over a drawn case on which the reference ran out of time, while that is rare.
func (r *run[I, O]) noteTimeout(ctx context.Context, t *trial[I, O], from provenance) error {
	ref := &r.reference
	if ref.slow == nil {
		ref.slow = map[uint64]bool{}
	}
	ref.slow[gen.Fingerprint(t.input)] = true
	ref.lastSlow, ref.slowFrom = t, from
	r.tally.discard(&record{discarded: referenceTooSlow})
	// A Go function that was given up is still running, and only so many may be.
	if len(ref.slow) >= maxReferenceTimeouts && r.timesOutOften() || r.strays.Load() >= maxStrays/2 {
		return r.giveUp(ctx, t, from)
	}
	if len(ref.slow) < maxReferenceTimeouts {
		r.excused += r.lastSweep // so that the wait does not use up the campaign's time
	}
	if r.tally.judged > 0 {
		ref.timeLimit = min(ref.timeLimit, max(r.TimeLimit, 4*r.tally.worst[0].time))
	}
	return nil
}

func (r *run[I, O]) timesOutOften() bool { return 4*uint64(len(r.reference.slow)) > r.tally.cases }

// reportReference tells of the reference's faults when a campaign ends. Unless a
// candidate has failed, those that leave too much in doubt are an error.
func (r *run[I, O]) reportReference(ctx context.Context) error {
	ref := &r.reference
	passing := len(r.result.Failures) == 0
	if ref.unsound != nil {
		fault := fmt.Errorf("%s on %s, so a disagreement there accuses nobody: %s", referenceUnsound, ref.unsoundFrom, ref.unsound.referenceFault)
		if passing {
			ref.unsound.broken = fault
			return r.giveUp(ctx, ref.unsound, ref.unsoundFrom)
		}
		r.warnf("%v", fault)
	}
	switch {
	case ref.lastSlow == nil:
	case passing && r.timesOutOften():
		return fmt.Errorf("%s: %w", ref.slowFrom, r.giveUp(ctx, ref.lastSlow, ref.slowFrom))
	default:
		r.warnf("%s on %d of %d cases, such as %s, and they were not judged", referenceTooSlow, r.tally.tooSlow, r.tally.cases, ref.slowFrom)
	}
	return nil
}
