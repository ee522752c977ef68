package spec_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

func Example() {
	s, err := spec.Parse("sum.spec", "n:1..2e5\na[n]:1..1e9")
	if err != nil {
		panic(err)
	}
	_, complaint, _ := s.Validate(context.Background(), "2\n5 0\n")
	fmt.Println(complaint)

	hasSeven := func(_ context.Context, input string) bool { return strings.Contains(input, " 7 ") }
	best, _ := gen.Minimizer[string]{Grammar: s, Fails: hasSeven}.Minimize(context.Background(), "6\n40 12 7 99 3 8\n")
	fmt.Print(best)
	// Output:
	// line 2, column 3: a (value 2 of 2) is 0, outside 1..1000000000
	// 3
	// 1 7 1
}

// The failure is arbitrary, so that the passes meet records of all kinds.
func TestEveryCandidateIsLegalAndJobsDoNotMatter(t *testing.T) {
	for _, sample := range samples {
		s := mustParse(t, sample)
		for i, input := range draws(t, s, gen.Case{Index: 70}, 2) {
			m := gen.Minimizer[string]{Grammar: s.WithHints(spec.Hints{}), Fails: func(ctx context.Context, text string) bool {
				if canonical, complaint, err := s.Validate(ctx, text); err == nil && canonical != text {
					t.Errorf("%q: tried %q: %s", sample, text, complaint)
				}
				return len(text) > len(input)/4 && gen.Fingerprint(text)%3 == 0
			}}
			best, runs := m.Minimize(t.Context(), input)
			if i > 0 || len(input) > 40 {
				continue
			}
			fails, calls := m.Fails, make(chan struct{}, 40)
			m.Jobs, m.Fails = 3, func(ctx context.Context, text string) bool {
				select { // only slow candidates are tried side by side
				case calls <- struct{}{}:
					time.Sleep(250 * time.Microsecond)
				default:
				}
				return fails(ctx, text)
			}
			if again, runsAgain := m.Minimize(t.Context(), input); again != best || runsAgain != runs {
				t.Errorf("%q: %q in %d runs, but %q in %d with 3 jobs", sample, best, runs, again, runsAgain)
			}
		}
	}
}

func TestStructuralEdits(t *testing.T) {
	for _, test := range []struct {
		name, spec, input, want string
		fails                   func(v []int) bool
	}{
		{"renumber", "n:1..9\na[n]:0..99\nk:1..n", "5\n1 2 3 77 5\n4\n", "1\n77\n1\n", func(v []int) bool { return v[v[len(v)-1]] == 77 }},
		{"re-rank", "n:1..9\np[n]:1..n distinct", "6\n1 2 6 3 4 5\n", "2\n2 1\n", func(v []int) bool { return !slices.IsSorted(v[1:]) }},
		{"columns", "n:1..9 m:1..9\na[n*m]:0..99", "2 3\n1 2 3 4 77 6\n", "1 1\n77\n", func(v []int) bool { return slices.Contains(v, 77) }},
		{"contract", "n:2..9\nrepeat n-1 tree(u,v)\n u:1..n v:1..n w:0..99", "4\n1 3 5\n3 4 77\n4 2 5\n", "2\n1 2 77\n", func(v []int) bool { return slices.Contains(v, 77) }},
		{"equal words", "s:[1-2]{1..9}\nt:[1-2]{1..9}", "2121\n2121\n", "1\n1\n", func(v []int) bool { return v[0] == v[1] }},
		{"switch", "| \"a\" x:0..99 y:0..99\n| \"b\" x:0..99", "a 5 77\n", "b 77\n", func(v []int) bool { return slices.Contains(v, 77) }},
	} {
		m := gen.Minimizer[string]{Grammar: mustParse(t, test.spec), Fails: func(_ context.Context, text string) bool { return test.fails(numbers(text)) }}
		if best, _ := m.Minimize(t.Context(), test.input); best != test.want {
			t.Errorf("%s: got %q, want %q", test.name, best, test.want)
		}
	}
}

func TestAdmitFiltersFurther(t *testing.T) {
	m := gen.Minimizer[string]{
		Grammar: mustParse(t, "n:1..9\na[n]:1..99"),
		Admit:   func(_ context.Context, text string) (string, bool) { return text, numbers(text)[0] >= 2 },
		Fails:   func(context.Context, string) bool { return true },
	}
	if best, _ := m.Minimize(t.Context(), "5\n9 8 7 6 5\n"); best != "2\n1 1\n" {
		t.Errorf("got %q", best)
	}
}

func TestAMappedGeneratorMinimizesThroughTheRecord(t *testing.T) {
	g := mustParse(t, "n:1..1e5\np[n]:1..n distinct").Gen().Map(func(text string) []int { return numbers(text)[1:] })
	d := gen.NewDrawer[[]int](g)
	defer d.Close()
	c := gen.Case{Index: 1, MaxSize: 50, Full: true}
	drawn, err := d.Draw(t.Context(), c)
	if err != nil || slices.IsSorted(drawn) {
		t.Fatal(drawn, err)
	}
	m := gen.Minimizer[[]int]{Gen: g, Origin: &c, Fails: func(_ context.Context, p []int) bool { return !slices.IsSorted(p) }}
	if best, _ := m.Minimize(t.Context(), drawn); !slices.Equal(best, []int{2, 1}) {
		t.Errorf("got %v", best)
	}
}
