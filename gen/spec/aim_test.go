package spec_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

// lowerLimits makes a sample quick to draw at its limits.
var lowerLimits = strings.NewReplacer("2e5", "600", "1e5", "500", "1e4", "200", "1000", "60", "..16", "..9", "..300", "..30")

func aimed(t testing.TB, s *spec.Spec, aim gen.Aim, count int) []string {
	t.Helper()
	return draws(t, s, gen.Case{Seed: 1, Index: aim.Index()}, count)
}

func TestAimedDrawsAreLegal(t *testing.T) {
	for i, sample := range samples {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			s := mustParse(t, lowerLimits.Replace(sample))
			s = s.WithHints(spec.Hints{Sources: []string{`M = 10**9+7; B = 20; "ab" '01'`}, Samples: draws(t, s, gen.Case{Index: 60}, 2)})
			space := s.Space()
			texts := slices.Concat(draws(t, s, gen.Case{}, 60),
				aimed(t, s, gen.Aim{Purpose: gen.AtLimits}, space.WorstCases+4),
				aimed(t, s, gen.Aim{Purpose: gen.Sized, Level: 9}, 80),
				aimed(t, s, gen.Aim{Purpose: gen.SmallValues, Level: 3, Nth: 20}, 30),
				aimed(t, s, gen.Aim{Purpose: gen.NearSample}, 10))
			for axis := range space.Axes {
				texts = append(texts, aimed(t, s, gen.Aim{Purpose: gen.Sized, Axis: axis + 1, Level: 12}, 4)...)
			}
			for _, text := range texts {
				mustBeLegal(t, s, text)
			}
		})
	}
}

func TestSizesFollowTheAim(t *testing.T) {
	const (
		queries = "n:1..1e4 q:1..2e4\na[n]:1..1e9\nrepeat q\n  l:1..n r:l..n"
		tests   = "t:1..1e3\nrepeat t\n  n:1..1e4\n  a[n]:0..1\nrequire sum(n) <= 1e4"
		graph   = "n:2..1e3 m:0..1e4\nrepeat m graph(u,v) simple\n  u:1..n v:1..n"
		grid    = "n:1..1e9 m:1..1e9\nrepeat n\n  s:[.#]{m}\nrequire n*m <= 1e4"
	)
	for _, test := range []struct {
		spec string
		aim  gen.Aim
		want []int64 // 0 for a small size
	}{
		{queries, gen.Aim{Purpose: gen.Sized, Level: 40}, []int64{128, 128}},
		{queries, gen.Aim{Purpose: gen.Sized, Level: 40, Axis: 2}, []int64{0, 128}},
		{queries, gen.Aim{Purpose: gen.Sized, Level: 40, Axis: 3}, []int64{0, 0, 128}},
		{queries, gen.Aim{Purpose: gen.SmallValues, Level: 40, Nth: 1}, []int64{128, 128, 128}},
		{queries, gen.Aim{Purpose: gen.AtLimits, Nth: 1}, []int64{1e4, 2e4, 1e9}},
		{tests, gen.Aim{Purpose: gen.Sized, Level: 40}, []int64{1, 128}},
		{tests, gen.Aim{Purpose: gen.AtLimits}, []int64{1, 1e4}},
		{tests, gen.Aim{Purpose: gen.AtLimits, Nth: 2}, []int64{1e3, 10}},
		{graph, gen.Aim{Purpose: gen.AtLimits, Axis: 2}, []int64{142, 1e4}},
		{grid, gen.Aim{Purpose: gen.AtLimits}, []int64{100, 100}},
		{grid, gen.Aim{Purpose: gen.AtLimits, Axis: 2}, []int64{1, 1e4}},
		{"t:1..10\nrepeat t\n  n:1..1e3\n  a[n]:0..1", gen.Aim{Purpose: gen.AtLimits}, []int64{10, 1e3}},
		{"n:1..1e3\nrepeat n\n  s:[ab]{1..10}", gen.Aim{Purpose: gen.Sized, Level: 40}, []int64{128, 10}},
		{"n:1..1e6", gen.Aim{Purpose: gen.SmallValues, Level: 7, Axis: 1}, []int64{7}},
		{"until eof\n  x:0..9", gen.Aim{Purpose: gen.Sized, Level: 40}, []int64{128}},
	} {
		s := mustParse(t, test.spec)
		got := s.Space().Measure(aimed(t, s, test.aim, 1)[0])
		for i, want := range test.want {
			if got[i] != want && (want != 0 || got[i] > 5) {
				t.Errorf("%q, %+v: got %v, want %v", test.spec, test.aim, got, test.want)
			}
		}
	}
}

func TestTestsDoNotMultiplyTheSize(t *testing.T) {
	s := mustParse(t, "t:1..1e4\nrepeat t\n  n:1..1e5\n  a[n]:0..1")
	aim := gen.Aim{Purpose: gen.Sized, Level: 52}
	for _, text := range aimed(t, s, aim, 80) {
		if tokens := int64(len(strings.Fields(text))); tokens < aim.Size()/2 || tokens > 6*aim.Size() {
			t.Errorf("%d tokens for the size %d", tokens, aim.Size())
		}
	}
}

func TestAxesKnowTheirLimits(t *testing.T) {
	s := mustParse(t, "t:1..10\nrepeat t\n  n:1..1e9 k:1..n\n  a[n]:-5e3..1e3 b:0..9\nrequire sum(n) <= 2e5")
	want := []gen.Axis{{Name: "t", Most: 10}, {Name: "n", Most: 2e5}, {Name: "a", Most: 5e3, IsValue: true}}
	if got := s.Space().Axes; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAShapeIsTheSameAtAnySize(t *testing.T) {
	s := mustParse(t, "n:1..1100\na[n]:1..1e9")
	kind := func(text string) [2]bool {
		a := numbers(text)[1:]
		return [2]bool{slices.IsSorted(a), slices.Min(a) == slices.Max(a)}
	}
	large, small := aimed(t, s, gen.Aim{Purpose: gen.AtLimits}, 100), aimed(t, s, gen.Aim{Purpose: gen.Sized, Level: 52}, 100)
	ordered, differ := 0, 0
	for nth := range large {
		if kind(large[nth])[0] {
			ordered++
		}
		if kind(large[nth]) != kind(small[nth]) { // by chance, a few long runs may be in order at one size only
			differ++
		}
	}
	if ordered < 15 || differ > 3 {
		t.Errorf("%d cases are in order, and %d differ", ordered, differ)
	}
}

func TestListing(t *testing.T) {
	for description, want := range map[string]uint64{
		"n:1..5\np[n]:1..n distinct":                       153,
		"n:4..4\nrepeat n-1 tree(u,v)\n u:1..n-1 v:u+1..n": 16 * 6,
		"s:[ab]{0..3}":                         15,
		"| x:1..5\n| x:3..9":                   9,
		"x:0..99 step 3 y:0..9\nrequire y < x": 3 + 6 + 9 + 300,
		"n:1..1e6":                             0,
		"n:1..1e5\na[n]:1..1":                  0,
		"until eof\n x:1..1":                   0,
	} {
		s := mustParse(t, description)
		all := aimed(t, s, gen.Aim{Purpose: gen.Listed}, int(want))
		for _, text := range all {
			mustBeLegal(t, s, text)
		}
		slices.Sort(all)
		if count := s.Space().Count; count != want || len(slices.Compact(all)) != int(want) {
			t.Errorf("%q: %d inputs, want %d", description, count, want)
		}
	}
}

func TestCasesNearASample(t *testing.T) {
	const sample = "4\n10 20 30 40\n"
	s := mustParse(t, "n:1..1e5\na[n]:1..1e9").WithHints(spec.Hints{Samples: []string{"1\n0\n", sample}})
	if s.Space().Samples != 1 {
		t.Error("an illegal sample counts")
	}
	for _, text := range aimed(t, s, gen.Aim{Purpose: gen.NearSample}, 100) {
		if text == sample || numbers(text)[0] > 10 {
			t.Errorf("got %q", text)
		}
	}
}

func TestWhatTheSourcesSpellIsDrawn(t *testing.T) {
	sum := func(text string) (total int) {
		for _, value := range numbers(text)[1:] {
			total += value
		}
		return total
	}
	const array = "n:2..1e5\na[n]:0..1e9"
	for _, test := range []struct {
		spec, source string
		found        func(string) bool
	}{
		{array, "const int P = 998'244'353;", func(text string) bool { return sum(text) == 998244353 }},
		{array, "M = 10**9 + 7", func(text string) bool { return sum(text) == 1e9+7 }},
		{array, "if (x == (1<<20)-77)", func(text string) bool { return slices.Contains(numbers(text), 1<<20-77) }},
		{"s:[a-z]{1..1e5}", `s.find("Quartz")`, func(text string) bool { return strings.Contains(text, "quartz") }},
	} {
		s := mustParse(t, test.spec)
		if slices.ContainsFunc(draws(t, s, gen.Case{}, 300), test.found) {
			t.Errorf("%q is drawn with no hint", test.source)
		}
		if !slices.ContainsFunc(draws(t, s.WithHints(spec.Hints{Sources: []string{test.source}}), gen.Case{}, 300), test.found) {
			t.Errorf("%q is never drawn", test.source)
		}
	}
}

func TestTheSourcesOrderTheWorstCases(t *testing.T) {
	s := mustParse(t, "n:1..6000\na[n]:1..1e18")
	collides := func(text string) bool {
		return !slices.ContainsFunc(numbers(text)[1:], func(value int) bool { return value%5087 != 0 })
	}
	first := func(s *spec.Spec) int {
		return slices.IndexFunc(aimed(t, s, gen.Aim{Purpose: gen.AtLimits}, s.Space().WorstCases), collides)
	}
	if plain, hinted := first(s), first(s.WithHints(spec.Hints{Sources: []string{"std::unordered_map<int,int> m;"}})); hinted != 2 || plain <= hinted {
		t.Errorf("colliding keys are case %d, and case %d with the hint", plain, hinted)
	}
}
