package gen_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

// outsideProgram stands in for a program that prints numbers and draws 31-bit words at numbered sites.
func outsideProgram(body func(word func(site int) int, emit func(int))) gopter.Gen {
	return gen.Custom(func(s *gen.Source) string {
		seed, tape := s.Outside()
		if tape == nil {
			tape = &gen.Tape{}
		}
		queues := map[uint64][]uint64{}
		for _, d := range tape.Draws {
			queues[d.Site] = append(queues[d.Site], d.Value)
		}
		tape.Draws = nil
		random := rand.New(rand.NewPCG(seed, 0))
		var text strings.Builder
		body(func(site int) int {
			d := struct{ Site, Value, Most, Kind uint64 }{Site: uint64(site), Value: random.Uint64() >> 33, Most: 1<<31 - 1}
			if queue := queues[d.Site]; len(queue) > 0 {
				d.Value, queues[d.Site] = min(queue[0], d.Most), queue[1:]
			}
			tape.Draws = append(tape.Draws, d)
			return int(d.Value)
		}, func(n int) { fmt.Fprint(&text, n, " ") })
		return text.String()
	})
}

// minimizeOutside minimizes the first failing case of a seed.
func minimizeOutside(t *testing.T, m gen.Minimizer[string], seed uint64) (best string, runs int) {
	t.Helper()
	drawer := gen.NewDrawer[string](m.Gen)
	defer drawer.Close()
	for m.Origin = (&gen.Case{Seed: seed}); ; m.Origin.Index++ {
		input, err := drawer.Draw(t.Context(), *m.Origin)
		if err != nil {
			t.Fatal(err)
		}
		if m.Fails(t.Context(), input) {
			return m.Minimize(t.Context(), input)
		}
	}
}

func TestTapeReachesScatteredElementsOfALongArray(t *testing.T) {
	for name, below := range map[string]func(word, n int) int{
		"remainder": func(word, n int) int { return word % n },
		"share":     func(word, n int) int { return int(int64(word) * int64(n) >> 31) },
	} {
		g := outsideProgram(func(word func(int) int, emit func(int)) {
			n := below(word(0), 5000) + 1
			emit(n)
			for range n {
				emit(below(word(1), 2001) - 1000)
			}
		})
		fails := func(_ context.Context, input string) bool {
			values := strings.Fields(input)[1:]
			return slices.Contains(values, "-777") && slices.Contains(values, "123") && len(values) > 2
		}
		for seed := range uint64(3) {
			if best, runs := minimizeOutside(t, gen.Minimizer[string]{Gen: g, Fails: fails}, seed); best != "3 0 123 -777 " || runs > 400 {
				t.Errorf("%s, seed %d: got %q after %d runs", name, seed, best, runs)
			}
		}
	}
}

func TestTapeShortensAPermutationDrawnByRejection(t *testing.T) {
	g := outsideProgram(func(word func(int) int, emit func(int)) {
		n := word(0)%100 + 1
		for seen := map[int]bool{}; len(seen) < n; {
			if value := word(1) % n; !seen[value] {
				seen[value] = true
				emit(value)
			}
		}
	})
	fallsFiveTimes := func(_ context.Context, input string) bool {
		last, falls := -1, 0
		for _, token := range strings.Fields(input) {
			value, _ := strconv.Atoi(token)
			if falls++; value > last {
				falls = 0
			}
			if last = value; falls == 5 {
				return true
			}
		}
		return false
	}
	for seed := range uint64(3) {
		if best, _ := minimizeOutside(t, gen.Minimizer[string]{Gen: g, Fails: fallsFiveTimes}, seed); best != "5 4 3 2 1 0 " {
			t.Errorf("seed %d: got %q", seed, best)
		}
	}
}

// The failures here are arbitrary, so the passes meet tapes that change in every way.
func TestTapePassesKeepTheFailureForAnyJobs(t *testing.T) {
	g := outsideProgram(func(word func(int) int, emit func(int)) {
		for range word(0) % 4 {
			n := word(1)%6 + 1
			for range n * (word(2) >> 29) {
				if word(3)%3 == 0 {
					emit(word(4)%n - word(4)%50)
				}
				for word(1)%4 == 1 {
					emit(word(5) * word(6) % 7)
				}
			}
		}
	})
	for seed := range uint64(25) {
		fails := func(_ context.Context, input string) bool {
			if seed == 5 {
				time.Sleep(300 * time.Microsecond) // slow enough to be run side by side
			}
			return len(input) > int(seed%30) && gen.Fingerprint(input)%(2+seed%9) == 0
		}
		m := gen.Minimizer[string]{Gen: g, Fails: fails}
		best, runs := minimizeOutside(t, m, seed)
		m.Jobs = 4
		if parallel, parallelRuns := minimizeOutside(t, m, seed); !fails(t.Context(), best) || parallel != best || parallelRuns != runs {
			t.Errorf("seed %d: one job ends at %q after %d runs, and four at %q after %d", seed, best, runs, parallel, parallelRuns)
		}
	}
}

func TestTapeKeepsWhatOrdinaryCasesHaveUnlessAdmitVouches(t *testing.T) {
	valuesBelow := func(limit int) gopter.Gen {
		return outsideProgram(func(word func(int) int, emit func(int)) {
			for range word(0)%30 + 1 {
				emit(word(1) % limit)
			}
		})
	}
	threeValues := func(_ context.Context, input string) bool { return len(strings.Fields(input)) >= 3 }
	admitAll := func(_ context.Context, input string) (string, bool) { return input, true }
	for _, c := range []struct {
		m    gen.Minimizer[string]
		want string
	}{
		{gen.Minimizer[string]{Gen: valuesBelow(1e9), Fails: threeValues}, "1 2 3"},
		{gen.Minimizer[string]{Gen: valuesBelow(100), Fails: threeValues}, "0 0 0"},
		{gen.Minimizer[string]{Gen: valuesBelow(1e9), Fails: threeValues, Admit: admitAll}, "0 0 0"},
	} {
		for seed := range uint64(5) {
			if best, _ := minimizeOutside(t, c.m, seed); strings.TrimSpace(best) != c.want {
				t.Errorf("seed %d: got %q, want %q", seed, best, c.want)
			}
		}
	}
}
