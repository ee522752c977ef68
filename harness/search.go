package harness

import (
	"context"
	"errors"
	"fmt"

	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// search draws cases until one fails or the budget is spent.
func (r *run[I, O]) search(ctx context.Context) error {
	rounds := schedule.InOrder(r.options.budget())
	if r.options.Case != nil {
		rounds = schedule.One(*r.options.Case)
	}
	for round := range rounds {
		if err := r.runRound(ctx, round); err != nil {
			return err
		}
		if r.satisfied() || ctx.Err() != nil {
			break
		}
	}
	if len(r.found.Failures) > 0 || ctx.Err() != nil || r.eval.referenceSuspect || r.investigator.timesOutOften() {
		return nil // the reference's faults are reported with those on saved cases
	}
	return r.checkMeaning(ctx)
}

// runRound starts the pool, and starts it again after each case that needs attention.
func (r *run[I, O]) runRound(ctx context.Context, round schedule.Round) error {
	timeLeft := round.Time
	for position := uint64(0); !r.satisfied(); position++ {
		p := &pool[I, O]{options: r.options, eval: r.eval, found: r.found, round: round, counted: position, started: watchdog.Clock()}
		if round.Time > 0 {
			p.stopAt = p.started + max(timeLeft, 1)
		}
		t := p.run(ctx)
		took := watchdog.Clock() - p.started
		r.found.Elapsed += took
		if t == nil || ctx.Err() != nil {
			break
		}
		position = p.counted
		if err := r.attendTo(ctx, t, round.Index(position)); err != nil {
			return fmt.Errorf("case %d: %w", round.Index(position), err)
		}
		if r.tooManyStrays() && len(r.found.Failures) == 0 {
			return errors.New("too many calls were left running after their time limit")
		}
		// Waiting for the reference's first few timeouts must not use up the campaign's time.
		if t.discarded != referenceTooSlow || len(r.eval.tooSlow) >= maxReferenceTimeouts {
			timeLeft -= took
		}
	}
	return nil
}

// attendTo investigates the case that stopped the pool, and counts it as it turns out.
func (r *run[I, O]) attendTo(ctx context.Context, t *trial[I, O], index uint64) error {
	err := t.broken
	if t.drawn {
		err = r.investigator.investigate(ctx, t, provenance{origin: new(r.options.caseAt(index))})
	}
	r.found.count(new(t.record()), t.appendCosts(nil), index, "")
	return err
}
