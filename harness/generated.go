package harness

import (
	"context"
	"time"

	"github.com/duipai/duipai/gen"
)

// findGenerated minimizes the original input again, through a generator program alone.
// A spec may allow more than the problem does, and then only the generator's input is legal.
func (m *minimization[I, O]) findGenerated(ctx, budget context.Context, limit time.Duration) {
	f := m.failure
	if m.eval.Grammar == nil || budget.Err() != nil || gen.Fingerprint(f.Input) == gen.Fingerprint(f.Original) {
		return
	}
	budget, cancel := context.WithCancel(budget)
	defer cancel()
	const redrawShare = 5 // a second input is worth less waiting than the first
	minimizer := m.newMinimizer(cancel, limit, false)
	minimizer.Redraws /= redrawShare
	minimizer.Improved = func(I, int) {
		m.mu.Lock()
		defer m.mu.Unlock()
		clear(m.failing) // this search needs no trial kept
	}
	type result struct {
		input     I
		isProgram bool
	}
	found := make(chan result, 1)
	m.await(budget, func() {
		input, _, isProgram := minimizer.MinimizeGenerated(budget, f.Original)
		found <- result{input, isProgram}
	})
	select {
	case best := <-found:
		if best.isProgram && gen.Fingerprint(best.input) != gen.Fingerprint(f.Input) {
			m.adoptGenerated(ctx, best.input)
		}
	default:
	}
}

func (m *minimization[I, O]) adoptGenerated(ctx context.Context, input I) {
	if m.sameFailure(m.eval.confirm(ctx, m.newTrial(input), m.candidate, false)) {
		m.failure.Generated = &input
	}
}
