package gen

import (
	"context"
	"sync"
	"time"

	"github.com/duipai/duipai/gen/internal/invariant"
	"github.com/duipai/duipai/gen/internal/value"
)

// The sample of a generator's ordinary cases ends at the first of these limits.
// A smaller sample errs on the safe side: it refutes fewer invariants.
const (
	mostSamples     = 200
	mostSampleBytes = 8 << 20
	sampleTimeShare = 4 // it may take a quarter of the time that is left
)

// likeOrdinaryCases returns a test of whether a candidate keeps what both the drawn text and
// the generator's ordinary cases have.
func (m Minimizer[T]) likeOrdinaryCases(ctx context.Context, c Case, drawn string) func(any) bool {
	invariants := sync.OnceValue(func() *invariant.Set { return invariant.Learn(drawn, m.sampler(ctx, c)) })
	return func(candidate any) bool { return invariants().Holds(as[string](candidate)) }
}

// sampler returns a function that draws the next ordinary case, or reports that the sample is over.
func (m Minimizer[T]) sampler(ctx context.Context, c Case) func() (string, bool) {
	deadline, limited := ctx.Deadline()
	timeLeft, bytesLeft := time.Until(deadline)/sampleTimeShare, mostSampleBytes
	c.Seed, c.Index = value.Mix(c.Seed, c.Index), 0
	return func() (string, bool) {
		d := NewDrawer[string](m.Gen)
		defer d.Close()
		for c.Index < mostSamples && bytesLeft > 0 && (!limited || timeLeft > 0) && ctx.Err() == nil {
			start := time.Now()
			text, err := d.Draw(ctx, c)
			c.Index++
			timeLeft -= time.Since(start)
			bytesLeft -= len(text)
			if err == nil {
				return text, true
			}
		}
		return "", false
	}
}
