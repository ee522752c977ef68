package harness

import (
	"context"
	"time"

	"github.com/duipai/duipai/gen"
)

// findGenerated minimizes the original input again, through a generator program alone.
// A spec may allow more than the problem does, and then only the generator's input is legal.
func (d *descent[I, O]) findGenerated(ctx, budget context.Context, limit time.Duration) {
	f := d.failure
	if d.Grammar == nil || budget.Err() != nil || gen.Fingerprint(f.Input) == gen.Fingerprint(f.Original) {
		return
	}
	budget, cancel := context.WithCancel(budget)
	defer cancel()
	const redrawShare = 5 // a second input is worth less waiting than the first
	m := d.minimizer(cancel, limit, false)
	m.Redraws /= redrawShare
	m.Improved = func(I, int) {
		d.mu.Lock()
		defer d.mu.Unlock()
		clear(d.failing) // this search needs no trial kept
	}
	type result struct {
		input     I
		isProgram bool
	}
	found := make(chan result, 1)
	d.await(budget, func() {
		input, _, isProgram := m.MinimizeGenerated(budget, f.Original)
		found <- result{input, isProgram}
	})
	select {
	case best := <-found:
		if best.isProgram && gen.Fingerprint(best.input) != gen.Fingerprint(f.Input) {
			d.adoptGenerated(ctx, best.input)
		}
	default:
	}
}

func (d *descent[I, O]) adoptGenerated(ctx context.Context, input I) {
	if d.sameFailure(d.confirm(ctx, d.newTrial(input), d.candidate, provenance{})) {
		d.failure.Generated = &input
	}
}
