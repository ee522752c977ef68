package runner

import (
	"context"
	"errors"
)

// HasInPlace reports whether the chain has an in-place server, without which there are no batches.
func (p *Pool) HasInPlace() bool { return p.inPlace != nil }

// TakesBatches reports whether RunBatch may do anything just now.
func (p *Pool) TakesBatches() bool {
	plan := p.Files.Plan()
	return p.inPlace != nil && p.inPlace.takes(Call{}) && plan.Learnt() && !plan.ProvidesFiles()
}

// RunBatch makes many calls for the price of one message, and reports those that passed and need no second look.
// The caller leaves the others to Run, which gives every verdict and error. Calls have only Args, Input and TimeLimit.
func (p *Pool) RunBatch(ctx context.Context, calls []Call, passed func(i int, end *Ending)) {
	if !p.TakesBatches() {
		return
	}
	_ = p.WithSlot(ctx, func(ctx context.Context, s *Slot) error {
		if _, err := s.followEdits(); err != nil {
			return err
		}
		ends := s.runBatch(ctx, calls)
		if moved, err := s.followEdits(); moved || err != nil || p.inPlace.givenUp.Load() {
			return err
		}
		for i := range ends {
			_, suspicious := p.symptomOf(ends[i])
			if ends[i].Verdict == "" && !suspicious {
				passed(i, &ends[i])
			}
		}
		return nil
	})
}

// runBatch returns the endings of the first calls.
func (s *Slot) runBatch(ctx context.Context, calls []Call) []Ending {
	m := s.pool.inPlace
	r := s.runnerOf(m).(*inPlaceRunner)
	s.plan = s.pool.Files.Plan()
	seen, err := r.runBatch(ctx, s, calls)
	if _, unfit := errors.AsType[unfitError](err); unfit {
		s.giveUp(ctx, m, err)
		return nil
	}
	ends := make([]Ending, 0, len(seen))
	for i := range seen {
		if len(seen[i].written.files) > 0 { // its output may be in one of them
			break
		}
		end, err := s.conclude(calls[i], seen[i])
		if err == nil && end.Verdict == "" && s.pool.wantsAudit(end) {
			end, err = s.audit(ctx, r, calls[i], end)
		}
		if err != nil {
			break
		}
		ends = append(ends, end)
	}
	return ends
}
