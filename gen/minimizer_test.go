package gen_test

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
)

func pause() { time.Sleep(250 * time.Microsecond) }

func admitAll[T any](_ context.Context, input T) (T, bool) { return input, true }

func TestJobsChangeNothing(t *testing.T) {
	for _, c := range slices.Concat(table(), shapes(), stockShapes()[:8]) {
		one, runsOne := c.run(t, 1, 1)
		if eight, runsEight := c.run(t, 1, 8); one != eight || runsOne != runsEight {
			t.Errorf("%s: %s in %d runs with one job, %s in %d with eight", c.name, one, runsOne, eight, runsEight)
		}
	}
	for _, f := range formats() {
		text := f.failing(1, 10)
		one, runsOne := f.minimize(t, text, 1)
		if eight, runsEight := f.minimize(t, text, 8); one != eight || runsOne != runsEight {
			t.Errorf("%s: %q in %d runs with one job, %q in %d with eight", f.name, one, runsOne, eight, runsEight)
		}
	}
}

func TestSlowCallsOverlap(t *testing.T) {
	var running, overlaps atomic.Int32
	gen.Minimizer[[]int]{Jobs: 4, Admit: admitAll[[]int], Fails: func(_ context.Context, x []int) bool {
		if running.Add(1) > 1 {
			overlaps.Add(1)
		}
		defer running.Add(-1)
		time.Sleep(time.Millisecond)
		return distinct(x) > 3
	}}.Minimize(t.Context(), []int{9, 8, 7, 6, 5})
	if overlaps.Load() == 0 {
		t.Error("no two calls ran at once")
	}
}

// arbitrary fails on a pseudo-random share of inputs, which leads the passes down odd paths.
func arbitrary(input any, salt uint64) bool { return (gen.Fingerprint(input)^salt)%7 < 1+salt%3 }

func checkArbitrary[T any](t *testing.T, g gopter.Gen, valid func(T) bool) {
	t.Helper()
	d := gen.NewDrawer[T](g)
	defer d.Close()
	for seed := range uint64(fuzzRounds) {
		c := gen.Case{Seed: seed, Index: 30 + seed%200}
		input, err := d.Draw(t.Context(), c)
		if err != nil {
			continue
		}
		size := len(fmt.Sprint(input))
		fails := func(x T) bool { return arbitrary(x, seed) && len(fmt.Sprint(x)) > min(size/2, 40) }
		calls := 0
		m := gen.Minimizer[T]{Gen: g, Origin: &c, Fails: func(_ context.Context, x T) bool {
			if calls++; !valid(x) {
				t.Fatalf("seed %d: ran the invalid input %v", seed, x)
			}
			return fails(x)
		}}
		if seed%2 == 0 {
			m.Admit = func(_ context.Context, x T) (T, bool) { return x, valid(x) }
		}
		best, runs := m.Minimize(t.Context(), input)
		if runs != calls || !fails(best) && gen.Fingerprint(best) != gen.Fingerprint(input) {
			t.Fatalf("seed %d: ended at %v, counting %d of %d calls", seed, best, runs, calls)
		}
	}
}

const fuzzRounds = 24

func within(lo, hi int, list ...int) bool {
	return len(list) == 0 || slices.Min(list) >= lo && slices.Max(list) <= hi
}

func validGraph(g gen.Network, o gen.GraphOptions) bool {
	if g.N < o.MinN || g.N > o.MaxN || len(g.Edges) > max(o.MaxEdges, g.N-1) {
		return false
	}
	seen := map[gen.Edge]bool{}
	for _, e := range g.Edges {
		if !within(0, g.N-1, e.U, e.V) || o.Simple && (e.U == e.V || seen[e] || !o.Directed && seen[gen.Edge{U: e.V, V: e.U}]) {
			return false
		}
		seen[e] = true
	}
	return (!o.Connected || connected(g)) && (!o.Acyclic || acyclic(g))
}

// acyclic relaxes longest paths, which settle within N rounds only if there is no cycle.
func acyclic(g gen.Network) bool {
	longest := make([]int, g.N)
	for range g.N + 1 {
		for _, e := range g.Edges {
			longest[e.V] = max(longest[e.V], longest[e.U]+1)
		}
	}
	return slices.Max(longest) < g.N
}

func TestEveryCandidateIsValid(t *testing.T) {
	checkArbitrary(t, knapsacks(), func(k knapsack) bool {
		return k.N > 0 && len(k.Weights) == k.N && len(k.Values) == k.N && within(1, 100, slices.Concat(k.Weights, k.Values)...) && k.Capacity > 0
	})
	checkArbitrary(t, gen.Permutation(0, 20), func(p []int) bool { return distinct(p) == len(p) && within(0, len(p)-1, p...) })
	checkArbitrary(t, gen.Distinct[int](gen.Int(-9, 9), 2, 12), func(x []int) bool { return len(x) > 1 && distinct(x) == len(x) && within(-9, 9, x...) })
	checkArbitrary(t, gen.SliceOf[string](gen.String("xyé", 1, 4), 0, 6), func(x []string) bool {
		return !slices.ContainsFunc(x, func(s string) bool { return s == "" || strings.Trim(s, "xyé") != "" })
	})
	checkArbitrary(t, gen.SliceOf[float64](gen.Float64(0.5, 1e300), 1, 3), func(x []float64) bool { return len(x) > 0 && slices.Min(x) >= 0.5 })
	checkArbitrary(t, stock.SliceOf(stock.IntRange(3, 50)), func(x []int) bool { return within(3, 50, x...) })
	var whole func(*expr) bool
	whole = func(e *expr) bool {
		return e != nil && (e.op == 0 || (e.op == '+' || e.op == '/') && whole(e.left) && whole(e.right))
	}
	checkArbitrary(t, expressions(), whole)
	for _, o := range []gen.GraphOptions{
		{MinN: 1, MaxN: 9, Connected: true},
		{MinN: 2, MaxN: 6, MaxEdges: 9, Simple: true, Connected: true},
		{MinN: 1, MaxN: 6, MaxEdges: 9, Simple: true, Directed: true, Acyclic: true},
	} {
		checkArbitrary(t, gen.Graph(o), func(g gen.Network) bool { return validGraph(g, o) })
	}
}

func FuzzText(f *testing.F) {
	pieces := strings.Split("0,1,2,3,3,-1,9223372036854775807,-9223372036854775808,0.50,007,ab,#.,é,\xff,\n,\n,\n,\n", ",")
	for seed := range uint64(4 * fuzzRounds) {
		r := rand.New(rand.NewPCG(seed, 0))
		f.Add(times(r.IntN(20), func(int) string { return pieces[r.IntN(len(pieces))] + " " }), seed)
	}
	f.Fuzz(func(t *testing.T, text string, salt uint64) {
		fails := func(_ context.Context, s string) bool { return arbitrary(s, salt) && len(s) > len(text)/2 }
		best, _ := gen.Minimizer[string]{Admit: admitAll[string], Fails: fails}.Minimize(t.Context(), text)
		if best != text && !fails(t.Context(), best) || len(strings.Fields(best)) > len(strings.Fields(text)) {
			t.Errorf("%q became %q", text, best)
		}
	})
}

type record struct {
	when   time.Time
	name   string
	counts map[string]uint64
	next   *record
	extra  any
}

func TestValueGivenByHand(t *testing.T) {
	when := time.Unix(1e9, 0)
	input := &record{when, "first", map[string]uint64{"a": 1}, &record{when, "second", map[string]uint64{"k": 1 << 63, "l": 7}, nil, []float32{1.5}}, 3}
	before := gen.Fingerprint(input)
	best, _ := gen.Minimizer[*record]{Admit: admitAll[*record], Fails: func(_ context.Context, r *record) bool {
		for ; r != nil; r = r.next {
			if r.counts["k"] > 41 {
				return true
			}
		}
		return false
	}}.Minimize(t.Context(), input)
	if best.name != "" || best.next != nil || fmt.Sprint(best.counts) != "map[k:42]" || !best.when.Equal(when) {
		t.Errorf("got %+v", best)
	}
	if gen.Fingerprint(input) != before {
		t.Error("the input was modified")
	}
}

func TestWithoutAdmitAValueIsNotEdited(t *testing.T) {
	other := &gen.Case{Seed: 1, Index: 50}
	for _, m := range []gen.Minimizer[int]{{}, {Gen: gen.Int(0, 9), Origin: other}} {
		m.Fails = func(context.Context, int) bool { return true }
		if best, runs := m.Minimize(t.Context(), 77); best != 77 || runs != 0 {
			t.Errorf("got %d after %d runs", best, runs)
		}
	}
}

func TestSmallerAndCanonicalForms(t *testing.T) {
	var improved []int
	best, _ := gen.Minimizer[int]{
		Smaller:  func(x int) iter.Seq[int] { return slices.Values([]int{x, x / 2, x - 1}) },
		Admit:    func(_ context.Context, x int) (int, bool) { return x &^ 1, x != 12 },
		Fails:    func(_ context.Context, x int) bool { return x >= 20 },
		Improved: func(x, _ int) { improved = append(improved, x) },
	}.Minimize(t.Context(), 100)
	if best != 20 || improved[0] != 50 || improved[len(improved)-1] != 20 || slices.ContainsFunc(improved, func(x int) bool { return x%2 == 1 }) {
		t.Errorf("got %d by way of %v", best, improved)
	}
}

func TestRedrawsLeaveALocalMinimum(t *testing.T) {
	g := gen.Custom(func(s *gen.Source) int { return s.Uniform(0, 200) })
	fails := func(x int) bool { return x == 37 || x > 150 }
	input, origin := firstFailure(t, g, 1, fails)
	m := gen.Minimizer[int]{Gen: g, Origin: origin, Fails: paced(1, fails)}
	stuck, _ := m.Minimize(t.Context(), input)
	m.Redraws = 3000
	if best, runs := m.Minimize(t.Context(), input); stuck != 151 || best != 37 || runs > 250 {
		t.Errorf("got %d, and %d in %d runs with redraws", stuck, best, runs)
	}
}

func TestCancellationKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	best, _ := gen.Minimizer[[]int]{Admit: admitAll[[]int], Fails: func(_ context.Context, x []int) bool {
		if len(x) == 1 {
			cancel()
			return true // as a killed solver would
		}
		return len(x) > 1
	}}.Minimize(ctx, make([]int, 64))
	if len(best) != 2 {
		t.Errorf("got %v", best)
	}
}

const needleCount = 3

func hasNeedles(x []int) bool {
	found := 0
	for _, value := range x {
		if value > 1e9-needleCount {
			found++
		}
	}
	return found >= needleCount
}

func haystack(n int) []int {
	r := rand.New(rand.NewPCG(1, 1))
	x := make([]int, n)
	for i := range x {
		x[i] = 1 + r.IntN(1e8)
	}
	x[n/7], x[n/2], x[n-n/9] = 1e9, 1e9-1, 1e9-2
	return x
}

func needleFormat() format {
	return format{read: func(r *reader) bool { return hasNeedles(r.ints(r.ints(1, 1, mostElements)[0], 1, 1e9)) }}
}

func TestLargeInputWithASmallCause(t *testing.T) {
	const n = 20_000
	best, runs := needleFormat().minimize(t, row([]int{n})+row(haystack(n)), 1)
	if best != "3\n999999998 999999998 999999998\n" || runs > 400 {
		t.Errorf("got %q in %d runs", best, runs)
	}
}

func BenchmarkLargeText(b *testing.B) {
	text := row([]int{mostElements}) + row(haystack(mostElements))
	b.Run("one check", func(b *testing.B) {
		for b.Loop() {
			needleFormat().check(text)
		}
	})
	b.Run("minimize", func(b *testing.B) {
		for b.Loop() {
			_, runs := needleFormat().minimize(b, text, 1)
			b.ReportMetric(float64(runs), "runs")
		}
	})
}
