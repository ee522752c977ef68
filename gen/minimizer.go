package gen

import (
	"context"
	"iter"

	"github.com/leanovate/gopter"
)

// Minimizer searches for the simplest input that still fails. Only Fails is required.
type Minimizer[T any] struct {
	// Gen is the generator. Its choices are edited and it is run again, so each
	// such candidate is a value that it can make.
	Gen gopter.Gen
	// Origin is the case that drew the input; nil for an input given by hand.
	Origin *Case
	// Fails reports whether an input still shows the same failure. It must not
	// modify the input. If Jobs is above 1 it is called concurrently, as are Gen and Admit.
	Fails func(context.Context, T) bool
	// Admit reports whether a candidate is valid, and returns its canonical form.
	// It guards every candidate. If it is set, the value itself is edited too,
	// after the choices; a string is edited as lines and tokens.
	Admit func(context.Context, T) (T, bool)
	// Smaller yields an input's strictly smaller neighbours. If it is set, it
	// replaces the general edits of the value.
	Smaller func(T) iter.Seq[T]
	// Redraws is how many further cases to draw in search of a smaller
	// failure. Only those smaller than the best so far are run.
	Redraws int
	// Jobs is how many candidates may be tried at once; 0 means 1.
	Jobs int
	// Improved, if set, is told of each new best input, in order, on the calling goroutine.
	Improved func(best T, runs int)
}

// Minimize returns the simplest failing input that it finds, and the number of runs.
// So far it only follows Smaller.
func (m Minimizer[T]) Minimize(ctx context.Context, input T) (best T, runs int) {
	best = input
	for again := m.Smaller != nil; again; {
		again = false
		for next := range m.Smaller(best) {
			ok := ctx.Err() == nil
			if ok && m.Admit != nil {
				next, ok = m.Admit(ctx, next)
			}
			if !ok {
				continue
			}
			if runs++; m.Fails(ctx, next) {
				best, again = next, true
				break
			}
		}
	}
	return best, runs
}
