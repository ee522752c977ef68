package catalog

import (
	"context"
	"fmt"
	"iter"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

// faultHunt draws inputs until one shows a fault, and minimizes its text.
type faultHunt[T fmt.Stringer] struct {
	gen     gopter.Gen
	parse   func(string) (T, error)
	fair    func(T) bool
	smaller func(T) iter.Seq[T]
}

// first returns the first of so many cases that fails, or nil.
func (h faultHunt[T]) first(t *testing.T, seed, cases uint64, fails func(T) bool) (T, *gen.Case) {
	t.Helper()
	drawer := gen.NewDrawer[T](h.gen)
	defer drawer.Close()
	for index := range cases {
		origin := gen.Case{Seed: seed, Index: index}
		drawn, err := drawer.Draw(t.Context(), origin)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := h.parse(drawn.String()); err != nil {
			t.Fatalf("drew %q: %v", drawn, err)
		}
		if fails(drawn) && h.fair(drawn) {
			return drawn, &origin
		}
	}
	return *new(T), nil
}

func (h faultHunt[T]) catches(t *testing.T, maxBytes int, fails func(T) bool) {
	t.Helper()
	for seed := range uint64(3) {
		found, origin := h.first(t, seed, 2000, fails)
		if origin == nil {
			t.Fatalf("seed %d misses the fault", seed)
		}
		best := h.minimize(t.Context(), found, origin, fails)
		if text := best.String(); len(text) > maxBytes || !fails(best) || !h.fair(best) {
			t.Errorf("seed %d ends at %q, of %d bytes; want a fair failure of at most %d", seed, text, len(text), maxBytes)
		}
	}
}

func (h faultHunt[T]) minimize(ctx context.Context, found T, origin *gen.Case, fails func(T) bool) T {
	if h.smaller != nil {
		best, _ := gen.Minimizer[T]{
			Gen: h.gen, Origin: origin, Smaller: h.smaller,
			Fails: func(_ context.Context, v T) bool { return fails(v) },
			Admit: func(_ context.Context, v T) (T, bool) { return v, h.fair(v) },
		}.Minimize(ctx, found)
		return best
	}
	text, _ := gen.Minimizer[string]{
		Gen:    gen.Custom(func(s *gen.Source) string { return gen.Draw[T](s, h.gen).String() }),
		Origin: origin,
		Fails: func(_ context.Context, text string) bool {
			v, _ := h.parse(text)
			return fails(v)
		},
		Admit: func(_ context.Context, text string) (string, bool) {
			v, err := h.parse(text)
			return v.String(), err == nil && h.fair(v)
		},
	}.Minimize(ctx, found.String())
	best, _ := h.parse(text)
	return best
}

var powercowsHunt = faultHunt[input.PowerCows]{
	gen: input.GenPowerCows(), parse: input.ParsePowerCows, smaller: powercowsSmaller,
	fair: func(p input.PowerCows) bool { return !powercowsBeyondReference(p) },
}

func TestPowerCowsSolversAgree(t *testing.T) {
	if p, origin := powercowsHunt.first(t, 1, 300, func(p input.PowerCows) bool {
		want := reference.PowerCows(p.Power)
		return optimized.PowerCowsAStar(p.Power) != want || optimized.PowerCowsIDAStar(p.Power) != want
	}); origin != nil {
		t.Errorf("the solvers disagree on %q", p)
	}
}

// powercowsFlawed deepens a search that makes the given results of a pair, and
// adds excess to its bound on the doublings still needed.
func powercowsFlawed(power, excess int, results func(a, b int) []int) int {
	var reaches func(a, b, steps int) bool
	reaches = func(a, b, steps int) bool {
		a, b = max(a, b), min(a, b)
		if a == power || b == power {
			return true
		}
		if steps == 0 || a<<steps < power+excess {
			return false
		}
		for _, result := range results(a, b) {
			if reaches(result, a, steps-1) || reaches(result, b, steps-1) {
				return true
			}
		}
		return false
	}
	steps := 0
	for !reaches(1, 0, steps) {
		steps++
	}
	return steps
}

func TestPowerCowsFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		excess   int
		results  func(a, b int) []int
		maxBytes int
	}{
		"never divides":    {0, func(a, b int) []int { return []int{2 * a, a + b, 2 * b} }, 3},
		"bound off by one": {1, func(a, b int) []int { return []int{2 * a, a + b, 2 * b, a - b} }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			powercowsHunt.catches(t, fault.maxBytes, func(p input.PowerCows) bool {
				return powercowsFlawed(p.Power, fault.excess, fault.results) != optimized.PowerCowsIDAStar(p.Power)
			})
		})
	}
}
