package harness

import (
	"cmp"
	"testing"
	"time"
)

// Fuzz lets go test -fuzz choose the cases of a problem, so that coverage
// guides which seeds and sizes are tried. A failure is minimized as by [Check],
// and Go's fuzzer keeps its seed and index.
func Fuzz[I, O any](f *testing.F, p Problem[I, O]) {
	f.Helper()
	if !p.isComplete(f) {
		return
	}
	for _, index := range []uint32{0, 10, 100, 1000} {
		f.Add(p.Options.Seed, index)
	}
	c := p.campaign()
	f.Fuzz(func(t *testing.T, seed uint64, index uint32) {
		o := p.Options
		o.Seed, o.Case, o.Jobs = seed, new(uint64(index)), 1
		o.ShrinkTime = cmp.Or(o.ShrinkTime, 3*time.Second) // the fuzzer kills a worker that spends 10 s on one input
		result, err := c.Run(t.Context(), o)
		if result.Discarded > 0 {
			t.Skip("discarded")
		}
		if result.Cases == 1 && len(result.Timings) > 0 && result.Unjudged == nil {
			err = nil // one case with empty outputs is no sign of a broken setup
		}
		// The fuzzer's own file repeats the case, and no variable is needed.
		for i := range result.Failures {
			result.Failures[i].Origin = nil
		}
		if result.Unjudged != nil {
			result.Unjudged.Origin = nil
		}
		tell(t, result, err, seed)
	})
}
