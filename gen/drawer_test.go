package gen_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/duipai/duipai/gen"
)

// sample draws the n cases that begin at c.
func sample[T any](t *testing.T, g gopter.Gen, c gen.Case, n int) []T {
	t.Helper()
	d := gen.NewDrawer[T](g)
	defer d.Close()
	values := make([]T, n)
	for i := range values {
		var err error
		if values[i], err = d.Draw(t.Context(), c); err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		c.Index++
	}
	return values
}

func TestACaseDependsOnlyOnItsSeedAndIndex(t *testing.T) {
	g := gopter.CombineGens(knapsacks(), stock.SliceOf(stock.Int()), gen.Float64(-1, 1), gen.Tree(1, 50))
	inOrder := sample[[]any](t, g, gen.Case{Seed: 7}, 200)
	for i, want := range inOrder {
		if got := sample[[]any](t, g, gen.Case{Seed: 7, Index: uint64(i)}, 1)[0]; gen.Fingerprint(got) != gen.Fingerprint(want) {
			t.Fatalf("case %d: %v alone, %v in order", i, got, want)
		}
	}
	if gen.Fingerprint(inOrder) == gen.Fingerprint(sample[[]any](t, g, gen.Case{Seed: 8}, 200)) {
		t.Error("another seed drew the same cases")
	}
}

func TestSizesRampUp(t *testing.T) {
	g := gen.Custom(func(s *gen.Source) int { return s.Size(1, mostElements) })
	for seed := range uint64(10) {
		sizes := sample[int](t, g, gen.Case{Seed: seed}, 2000)
		if first, early, late := slices.Max(sizes[:10]), slices.Max(sizes[:100]), slices.Max(sizes[:1100]); first > 2 || early < 9 || early > 11 || late != mostElements {
			t.Errorf("largest sizes: %d in 10 cases, %d in 100, %d in 1100", first, early, late)
		}
		if small := len(slices.DeleteFunc(sizes[1000:], func(n int) bool { return n > 11 })); small < 400 {
			t.Errorf("only %d of 1000 late cases are small", small)
		}
		if full := slices.Max(sample[int](t, g, gen.Case{Seed: seed, Full: true}, 120)); full != mostElements {
			t.Errorf("the full tier reached only %d", full)
		}
		if capped := slices.Max(sample[int](t, g, gen.Case{Seed: seed, MaxSize: 6}, 2000)); capped != 6 {
			t.Errorf("MaxSize 6 gave %d", capped)
		}
	}
}

func TestIntsKeepToTheirBoundsAndReachThem(t *testing.T) {
	for _, r := range [][2]int64{{math.MinInt64, math.MaxInt64}, {math.MinInt64, math.MinInt64 + 1}, {math.MaxInt64 - 2, math.MaxInt64}, {-5, 1e18}, {3, 3}} {
		all := slices.Concat(sample[[]int64](t, gen.SliceOf[int64](gen.Int64(r[0], r[1]), 1, 20), gen.Case{}, 500)...)
		if slices.Min(all) != r[0] || slices.Max(all) != r[1] {
			t.Errorf("%v gave %d..%d", r, slices.Min(all), slices.Max(all))
		}
	}
	floats := sample[float64](t, gen.Float64(-math.MaxFloat64, math.MaxFloat64), gen.Case{}, 500)
	if slices.Min(floats) != -math.MaxFloat64 || slices.Max(floats) != math.MaxFloat64 {
		t.Errorf("floats gave %v..%v", slices.Min(floats), slices.Max(floats))
	}
}

func TestListsVaryInShape(t *testing.T) {
	lists := sample[[]int](t, gen.SliceOf[int](gen.Int(1, 1e9), 20, 20), gen.Case{}, 200)
	for name, has := range map[string]func([]int) bool{
		"all equal": func(x []int) bool { return distinct(x) == 1 },
		"sorted":    func(x []int) bool { return distinct(x) > 10 && slices.IsSorted(x) },
		"narrow":    func(x []int) bool { return distinct(x) > 1 && slices.Max(x) < 10 },
		"huge":      func(x []int) bool { return slices.Min(x) > 1e9-10 },
		"scattered": func(x []int) bool { return distinct(x) == 20 && !slices.IsSorted(x) },
	} {
		if !slices.ContainsFunc(lists, has) {
			t.Errorf("no list was %s", name)
		}
	}
}

func TestRejectionLoopsAndTightSetsEnd(t *testing.T) {
	wait := gen.Custom(func(s *gen.Source) int {
		drawn := 0
		for drawn != 57 {
			drawn = s.Int(0, 100)
		}
		return drawn
	})
	sample[int](t, wait, gen.Case{}, 200)
	for _, set := range sample[[]int](t, gen.Distinct[int](gen.Int(1, 30), 30, 40), gen.Case{Index: 900}, 200) {
		if len(set) != 30 || distinct(set) != 30 {
			t.Fatalf("got %v", set)
		}
	}
}

func TestDrawErrors(t *testing.T) {
	var bottomless gopter.Gen
	bottomless = gen.Custom(func(s *gen.Source) int { return gen.Draw[int](s, bottomless) })
	for _, test := range []struct {
		g    gopter.Gen
		want string
	}{
		{gen.Int(0, 9).SuchThat(func(int) bool { return false }), gen.ErrDiscard.Error()},
		{bottomless, gen.ErrDiscard.Error()},
		{gen.Int(2, 1), "empty range 2..1"},
		{gen.Bool(), "makes bool, but int is needed"},
		{gen.Custom(func(*gen.Source) int { panic("oops") }), "panicked: oops"},
		{gen.Custom(func(s *gen.Source) int { s.Fail(errors.New("broken")); return 0 }), "broken"},
		{gen.Custom(func(s *gen.Source) int { return s.Weighted(0, 0) }), "nothing to choose"},
	} {
		d := gen.NewDrawer[int](test.g)
		if _, err := d.Draw(t.Context(), gen.Case{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
		d.Close()
	}
}

func TestGeneratorsWorkUnderGopter(t *testing.T) {
	longest := 0
	lengths := gen.SliceOf[int](stock.IntRange(0, 9), 1, 50).Map(func(x []int) int { return len(x) })
	result := prop.ForAll(func(n int) bool { longest = max(longest, n); return n >= 1 && n <= 50 }, lengths).
		Check(gopter.DefaultTestParametersWithSeed(1))
	if !result.Passed() || longest < 10 {
		t.Errorf("%v, with lengths up to %d", result.Status, longest)
	}
}

func TestFingerprint(t *testing.T) {
	ring := func(name string) *record {
		r := &record{name: name, counts: map[string]uint64{"a": 1, "b": 2, "c": 3, "d": 4}}
		r.next = &record{next: r}
		return r
	}
	for range 20 {
		if one, other := ring("x"), ring("x"); gen.Fingerprint(one) != gen.Fingerprint(other) {
			t.Fatal("equal values differ")
		}
	}
	seen := map[uint64]any{}
	for _, v := range []any{ring("x"), ring("y"), []int{0, 1}, []int{1, 0}, []int{0}, []int{0, 0}, [][]int{{1}, {}}, [][]int{{}, {1}}, "", "0",
		1, true, strings.ToUpper, strings.ToLower, []any{int8(1)}, []any{true}, map[int]int{1: 2}, map[int]int{2: 1}} {
		if earlier, ok := seen[gen.Fingerprint(v)]; ok {
			t.Errorf("%v and %v collide", earlier, v)
		}
		seen[gen.Fingerprint(v)] = v
	}
}

var sink []int

func BenchmarkTwentyInts(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		r := rand.New(rand.NewPCG(1, 1))
		for b.Loop() {
			sink = make([]int, 20)
			for i := range sink {
				sink[i] = r.IntN(2001) - 1000
			}
		}
	})
	run := func(name string, g gopter.Gen) {
		b.Run(name, func(b *testing.B) {
			d := gen.NewDrawer[[]int](g)
			defer d.Close()
			ctx := b.Context()
			b.ReportAllocs()
			for c := (gen.Case{}); b.Loop(); c.Index++ {
				sink, _ = d.Draw(ctx, c)
			}
		})
	}
	run("List", gen.Custom(func(s *gen.Source) []int { return counted(s, 20, -1000, 1000) }))
	run("SliceOf", gen.SliceOf[int](gen.Int(-1000, 1000), 20, 20))
	run("stock", stock.SliceOfN(20, stock.IntRange(-1000, 1000)))
}
