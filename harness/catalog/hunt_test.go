package catalog

import (
	"context"
	"fmt"
	"iter"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/reference"
)

// agrees checks that solve gives the naive solver's answer on so many cases.
func agrees[T fmt.Stringer](t *testing.T, problem string, cases uint64, solve func(T) string) {
	t.Helper()
	if found, origin := faultHunts[problem].(faultHunt[T]).first(t, 1, cases, solve); origin != nil {
		t.Errorf("the solvers disagree on %q", found)
	}
}

// catches checks that, on each of three seeds, faulty gives a wrong answer within
// 2,000 cases, and that the input minimizes to at most maxBytes. It returns the
// minimized inputs.
func catches[T fmt.Stringer](t *testing.T, problem string, maxBytes int, faulty func(T) string) (minimized []T) {
	t.Helper()
	h := faultHunts[problem].(faultHunt[T])
	for seed := range uint64(3) {
		found, origin := h.first(t, seed, 2000, faulty)
		if origin == nil {
			t.Fatalf("seed %d misses the fault", seed)
		}
		best := h.minimize(t.Context(), found, origin, faulty)
		t.Logf("seed %d: case %d minimizes to %d bytes", seed, origin.Index, len(best.String()))
		if text := best.String(); len(text) > maxBytes || !h.fair(best) || faulty(best) == h.naive(best) {
			t.Errorf("seed %d ends at %q, of %d bytes; want a fair failure of at most %d", seed, text, len(text), maxBytes)
		}
		minimized = append(minimized, best)
	}
	return minimized
}

// faultHunt draws inputs until one shows a fault, and minimizes it.
type faultHunt[T fmt.Stringer] struct {
	gen     gopter.Gen
	parse   func(string) (T, error)
	fair    func(T) bool // valid, and within reach of naive
	naive   func(T) string
	smaller func(T) iter.Seq[T]
}

// first returns the first of so many cases that solve gets wrong, or nil.
func (h faultHunt[T]) first(t *testing.T, seed, cases uint64, solve func(T) string) (T, *gen.Case) {
	t.Helper()
	drawer := gen.NewDrawer[T](h.gen)
	defer drawer.Close()
	var unfair uint64
	for index := range cases {
		origin := gen.Case{Seed: seed, Index: index}
		drawn, err := drawer.Draw(t.Context(), origin)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := h.parse(drawn.String()); err != nil {
			t.Fatalf("drew %q: %v", drawn, err)
		}
		if !h.fair(drawn) {
			unfair++
		} else if solve(drawn) != h.naive(drawn) {
			return drawn, &origin
		}
	}
	if unfair > cases/4 {
		t.Errorf("%d of %d cases are discarded", unfair, cases)
	}
	return *new(T), nil
}

func (h faultHunt[T]) minimize(ctx context.Context, found T, origin *gen.Case, faulty func(T) string) T {
	if h.smaller != nil {
		best, _ := gen.Minimizer[T]{
			Gen: h.gen, Origin: origin, Smaller: h.smaller,
			Fails: func(_ context.Context, v T) bool { return faulty(v) != h.naive(v) },
			Admit: func(_ context.Context, v T) (T, bool) { return v, h.fair(v) },
		}.Minimize(ctx, found)
		return best
	}
	text, _ := gen.Minimizer[string]{
		Gen:    gen.Custom(func(s *gen.Source) string { return gen.Draw[T](s, h.gen).String() }),
		Origin: origin,
		Fails: func(_ context.Context, text string) bool {
			v, _ := h.parse(text)
			return faulty(v) != h.naive(v)
		},
		Admit: func(_ context.Context, text string) (string, bool) {
			v, err := h.parse(text)
			return v.String(), err == nil && h.fair(v)
		},
	}.Minimize(ctx, found.String())
	best, _ := h.parse(text)
	return best
}

var faultHunts = map[string]any{
	"alphametic": faultHunt[input.Alphametic]{
		gen: input.GenAlphametic(), parse: input.ParseAlphametic, smaller: alphameticSmaller,
		fair:  func(a input.Alphametic) bool { return alphameticPromise(a) == nil && !alphameticBeyondReference(a) },
		naive: func(a input.Alphametic) string { return alphameticAnswer(reference.Alphametic(a.X, a.Y, a.Z)) },
	},
	"bloxorz": faultHunt[input.Bloxorz]{
		gen: input.GenBloxorz(), parse: input.ParseBloxorz,
		fair:  func(input.Bloxorz) bool { return true },
		naive: func(b input.Bloxorz) string { return bloxorzAnswer(b, reference.Bloxorz) },
	},
	"buses": faultHunt[input.Buses]{
		gen: input.GenBuses(), parse: input.ParseBuses, smaller: busesSmaller,
		fair:  func(b input.Buses) bool { return busesPromise(b) == nil && !busesBeyondReference(b) },
		naive: func(b input.Buses) string { return fmt.Sprintln(reference.Buses(b.Arrivals)) },
	},
	"floodit": faultHunt[input.FloodIt]{
		gen: input.GenFloodIt(), parse: input.ParseFloodIt,
		fair:  func(f input.FloodIt) bool { return floodItFair(f) && !floodItBeyondReference(f) },
		naive: func(f input.FloodIt) string { return floodItAnswer(f, reference.FloodIt) },
	},
	"knight": faultHunt[input.Knight]{
		gen: input.GenKnight(), parse: input.ParseKnight,
		fair:  func(k input.Knight) bool { return knightPromise(k) == nil },
		naive: func(k input.Knight) string { return fmt.Sprintln(reference.Knight(k.Grid)) },
	},
	"mayan": faultHunt[input.Mayan]{
		gen: input.GenMayan(), parse: input.ParseMayan, fair: mayanFair,
		naive: func(m input.Mayan) string { return mayanAnswer(m, reference.Mayan) },
	},
	"milkweed": faultHunt[input.Milkweed]{
		gen: input.GenMilkweed(), parse: input.ParseMilkweed,
		fair:  func(m input.Milkweed) bool { return milkweedPromise(m) == nil },
		naive: func(m input.Milkweed) string { return fmt.Sprintln(reference.Milkweed(m.Field, m.X, m.Y)) },
	},
	"powercows": faultHunt[input.PowerCows]{
		gen: input.GenPowerCows(), parse: input.ParsePowerCows, smaller: powercowsSmaller,
		fair:  func(p input.PowerCows) bool { return !powercowsBeyondReference(p) },
		naive: func(p input.PowerCows) string { return fmt.Sprintln(reference.PowerCows(p.Power)) },
	},
	"rewrite": faultHunt[input.Rewrite]{
		gen: input.GenRewrite(), parse: input.ParseRewrite,
		fair: func(r input.Rewrite) bool {
			_, finished := reference.Rewrite(r.From, r.To, r.Rules)
			return finished && rewriteFair(r)
		},
		naive: func(r input.Rewrite) string {
			steps, _ := reference.Rewrite(r.From, r.To, r.Rules)
			return rewriteAnswer(steps)
		},
	},
	"squares": faultHunt[input.Squares]{
		gen: input.GenSquares(), parse: input.ParseSquares, smaller: squaresSmaller,
		fair:  func(q input.Squares) bool { return !squaresBeyondReference(q) },
		naive: func(q input.Squares) string { return squaresAnswer(q, reference.Squares) },
	},
	"sudoku": faultHunt[input.Sudoku]{
		gen: input.GenSudoku(), parse: input.ParseSudoku, smaller: sudokuSmaller,
		fair:  func(p input.Sudoku) bool { return sudokuFair(p) && !sudokuBeyondReference(p) },
		naive: func(p input.Sudoku) string { return fmt.Sprintln(reference.Sudoku(p.Grid)) },
	},
	"weather": faultHunt[input.Weather]{
		gen: input.GenWeather(), parse: input.ParseWeather, fair: weatherFair,
		naive: func(w input.Weather) string { return weatherAnswer(w, reference.Weather) },
	},
}
