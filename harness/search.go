package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// search draws cases until one fails or the budget is spent.
func (r *run[I, O]) search(ctx context.Context) error {
	for round := range r.schedule(ctx) {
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

func (r *run[I, O]) schedule(ctx context.Context) schedule.Schedule {
	o, e := r.options, r.eval
	switch {
	case o.Case != nil && e.Space != nil && (o.Full || isAimed(new(o.caseAt(*o.Case)))):
		return schedule.OneAimed(*o.Case)
	case o.Case != nil:
		return schedule.One(*o.Case)
	case e.Space == nil:
		return schedule.InOrder(o.budget())
	}
	staged := &schedule.Staged{
		Budget: o.budget(), Space: *e.Space, MaxSize: int64(o.MaxSize), OnlyLimits: o.Full, SmallReference: r.smallOnly,
		Judges:    e.Reference.exists() || e.JudgesAlone,
		Sanitizes: slices.ContainsFunc(e.Candidates, func(s Solver[I, O]) bool { return s.Sanitized != nil }),
		Elapsed:   func() time.Duration { return r.found.Elapsed },
	}
	return func(yield func(schedule.Round) bool) {
		staged.Rounds(yield)
		r.found.coverage.Exhausted = staged.Exhausted
		if slowest := r.found.coverage.Slowest; slowest != nil && len(r.found.Failures) == 0 {
			if input, err := e.drawAgain(ctx, &slowest.Origin); err == nil {
				slowest.Sizes = r.investigator.sizesOf(input, slowest.Origin)
			}
		}
	}
}

// buildSanitized has the candidates' checked builds made, outside the time of the round that needs them.
func (r *run[I, O]) buildSanitized(ctx context.Context) {
	input, err := r.eval.drawAgain(ctx, &gen.Case{Seed: r.options.Seed})
	if err != nil {
		return
	}
	r.found.showProgress(Progress{Stage: string(schedule.Limits)})
	var builds sync.WaitGroup
	for i := range r.eval.Candidates {
		builds.Go(func() { r.eval.finding(ctx, input, i) })
	}
	builds.Wait()
}

// runRound starts the pool, and starts it again after each case that needs attention.
func (r *run[I, O]) runRound(ctx context.Context, round schedule.Round) error {
	passed := r.passed
	if round.Mode == schedule.Sanitized {
		passed = nil
		r.buildSanitized(ctx)
	}
	timeLeft, leads := round.Time, len(r.found.Leads)
	for position := uint64(0); !r.satisfied(); position++ {
		p := &pool[I, O]{options: r.options, eval: r.eval, found: r.found, round: round, passed: passed, counted: position, started: watchdog.Clock()}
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
		index := round.Index(position)
		err := r.attendTo(ctx, t, r.options.caseAt(index))
		goOn := r.found.hear(&round, new(t.report(index)), new(t.record()), t.appendCosts(nil))
		if err != nil {
			return fmt.Errorf("case %d: %w", index, err)
		}
		if !goOn || round.Stage == schedule.Narrowed && len(r.found.Leads) > leads {
			break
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

// attendTo investigates the case that stopped the pool.
func (r *run[I, O]) attendTo(ctx context.Context, t *trial[I, O], c gen.Case) error {
	if r.eval.excuse(t, c) {
		if !isAimed(&c) {
			r.found.warnf("on case %d the reference %s, so that case was not judged", c.Index, t.beyondReach)
		} else if t.mode != schedule.Compared {
			r.found.warnf("on case %d, at the limits, a program %s", c.Index, t.beyondReach)
		}
		return nil
	}
	if !t.drawn {
		return t.broken
	}
	from := provenance{origin: &c}
	if c.Aim().Purpose == gen.Narrowed && r.eval.Validate == nil {
		from.doubt = "the generator's draws were steered to make this input, and it may trust chance to avoid such; --spec or --validator can tell"
	}
	return r.investigator.investigate(ctx, t, from)
}
