package spec_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
)

// planted are the three values that make a large input fail.
var planted = [3]int{1_000_000_001, 1_000_000_002, 1_000_000_003}

func hasPlanted(_ context.Context, input string) bool {
	for _, value := range planted {
		if !strings.Contains(input, strconv.Itoa(value)) {
			return false
		}
	}
	return true
}

// largeShapes each print an input of size n, given its values.
var largeShapes = []struct {
	name, spec string
	print      func(r *rand.Rand, values []int) string
	tokens     int
}{
	{"array", "n:1..2e5\na[n]:1..2e9", func(_ *rand.Rand, values []int) string {
		return fmt.Sprintf("%d\n%s\n", len(values), strings.Trim(fmt.Sprint(values), "[]"))
	}, 4},
	{"tree", "n:1..3e5\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n w:1..2e9", func(r *rand.Rand, values []int) string {
		return fmt.Sprintln(len(values)+1) + edgeLines(r, len(values)+1, values)
	}, 10},
	{"graph", "n:1..2e5 m:n-1..2e5\nrepeat m graph(u,v) connected\n  u:1..n v:1..n w:1..2e9", func(r *rand.Rand, values []int) string {
		return fmt.Sprintln(len(values)/2, len(values)) + edgeLines(r, len(values)/2, values)
	}, 11},
	{"queries", "n:1..2e5 q:1..2e5\na[n]:1..1e9\nrepeat q\n  | \"!\" k:1..n x:1..2e9\n  | \"?\" l:1..n r:l..n", func(r *rand.Rand, values []int) string {
		var text strings.Builder
		n := len(values)
		fmt.Fprintf(&text, "%d %d\n%s\n", n, n, strings.Repeat(" 123456789", n)[1:])
		for _, value := range values {
			if l := 1 + r.IntN(n); value > 1e9 || value%2 == 0 {
				fmt.Fprintln(&text, "!", l, value)
			} else {
				fmt.Fprintln(&text, "?", l, l+r.IntN(n-l+1))
			}
		}
		return text.String()
	}, 12},
}

// edgeLines begins with a tree on n vertices.
func edgeLines(r *rand.Rand, n int, weights []int) string {
	var text strings.Builder
	labels := r.Perm(n)
	for i, weight := range weights {
		child := 1 + i%(n-1)
		fmt.Fprintln(&text, labels[r.IntN(child)]+1, labels[child]+1, weight)
	}
	return text.String()
}

func largeValues(n int) (*rand.Rand, []int) {
	r, values := rand.New(rand.NewPCG(1, 2)), make([]int, n)
	for i := range values {
		values[i] = 1 + r.IntN(1e9)
	}
	values[n/7], values[n/2+5], values[n-9] = planted[0], planted[1], planted[2]
	return r, values
}

func minimizeLarge(t testing.TB, description, input string, tokens int) (runs int) {
	best, runs := gen.Minimizer[string]{Grammar: mustParse(t, description), Fails: hasPlanted}.Minimize(t.Context(), input)
	if len(strings.Fields(best)) != tokens {
		t.Errorf("ended at %.200q, want %d tokens", best, tokens)
	}
	return runs
}

func TestLargeInputsReachTheirCause(t *testing.T) {
	for _, shape := range largeShapes {
		if runs := minimizeLarge(t, shape.spec, shape.print(largeValues(5000)), shape.tokens); runs > 600 {
			t.Errorf("%s took %d runs", shape.name, runs)
		}
	}
}

// BenchmarkLarge compares minimizing with validating the same input once.
func BenchmarkLarge(b *testing.B) {
	for _, shape := range largeShapes {
		input := shape.print(largeValues(200_000))
		b.Run(shape.name+"/validate", func(b *testing.B) {
			s := mustParse(b, shape.spec)
			for b.Loop() {
				mustBeLegal(b, s, input)
			}
		})
		b.Run(shape.name+"/minimize", func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(minimizeLarge(b, shape.spec, input, shape.tokens)), "runs")
			}
		})
	}
}

// BenchmarkDraw compares drawing with printing as many random numbers.
func BenchmarkDraw(b *testing.B) {
	for _, n := range []int{5, 20_000, 200_000} {
		b.Run(fmt.Sprint("baseline/", n), func(b *testing.B) {
			for b.Loop() {
				var text []byte
				for range n {
					text = append(strconv.AppendInt(text, rand.Int64N(1e9), 10), ' ')
				}
			}
		})
		for _, shape := range [][2]string{
			{"array", "n:%d..%[1]d\na[n]:1..1e9"},
			{"distinct", "n:%d..%[1]d\na[n]:1..1e9 distinct"},
			{"tree", "n:%d..%[1]d\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n"},
			{"graph", "n:%d..%[1]d m:n..n\nrepeat m graph(u,v) simple connected\n  u:1..n v:1..n w:1..1e9"},
		} {
			b.Run(fmt.Sprint(shape[0], "/", n), func(b *testing.B) {
				d := gen.NewDrawer[string](mustParse(b, fmt.Sprintf(shape[1], n)).Gen())
				defer d.Close()
				for index := uint64(0); b.Loop(); index++ {
					if _, err := d.Draw(b.Context(), gen.Case{Index: index, Full: true}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
