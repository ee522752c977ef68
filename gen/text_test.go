package gen_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
)

// reader takes a text apart strictly, line by line, as a validator does.
type reader struct {
	lines []string
	bad   bool
}

func (r *reader) require(ok bool) { r.bad = r.bad || !ok }

func (r *reader) line() (line string) {
	if r.require(len(r.lines) > 0); !r.bad {
		line, r.lines = r.lines[0], r.lines[1:]
	}
	return line
}

func (r *reader) ints(n, lo, hi int) []int {
	fields := strings.Fields(r.line())
	r.require(len(fields) == n)
	values := slices.Repeat([]int{lo}, n)
	for i := 0; i < n && !r.bad; i++ {
		x, err := strconv.Atoi(fields[i])
		if r.require(err == nil && lo <= x && x <= hi); !r.bad {
			values[i] = x
		}
	}
	return values
}

func (r *reader) edges(n, m int) gen.Network {
	g := gen.Network{N: n}
	for i := 0; i < m && !r.bad; i++ {
		e := r.ints(2, 1, n)
		r.require(e[0] != e[1])
		g.Edges = append(g.Edges, gen.Edge{U: e[0] - 1, V: e[1] - 1})
	}
	return g
}

// format is an input format with a bug: read validates a text and says whether it shows the bug.
type format struct {
	name   string
	write  func(r *rand.Rand, n int) string
	read   func(*reader) bool
	tokens int // in the smallest failing text
}

func (f format) check(text string) (valid, fails bool) {
	r := &reader{lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
	fails = f.read(r)
	return !r.bad && len(r.lines) == 0, fails
}

func (f format) minimize(t testing.TB, text string, jobs int) (string, int) {
	return gen.Minimizer[string]{
		Jobs:  jobs,
		Admit: func(_ context.Context, text string) (string, bool) { valid, _ := f.check(text); return text, valid },
		Fails: paced(jobs, func(text string) bool {
			valid, fails := f.check(text)
			if !valid {
				t.Errorf("ran the invalid input %q", text)
			}
			return fails
		}),
	}.Minimize(t.Context(), text)
}

func (f format) failing(seed uint64, n int) string {
	for r := rand.New(rand.NewPCG(seed, 0)); ; {
		text := f.write(r, n)
		if valid, fails := f.check(text); valid && fails {
			return text
		}
	}
}

func row(values []int) string { return strings.Trim(fmt.Sprint(values), "[]") + "\n" }

func randomRow(r *rand.Rand, n, lo, hi int) string {
	values := make([]int, n)
	for i := range values {
		values[i] = lo + r.IntN(hi-lo+1)
	}
	return row(values)
}

func times(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i))
	}
	return text.String()
}

func gridFormat(name, alphabet string) format {
	return format{name, func(r *rand.Rand, n int) string {
		return row([]int{n, n + 3}) + times(n, func(int) string {
			return times(n+3, func(int) string { return string(alphabet[r.IntN(2)]) }) + "\n"
		})
	}, func(r *reader) (fails bool) {
		size, above := r.ints(2, 1, 1000), ""
		for range size[0] {
			line := r.line()
			r.require(len(line) == size[1] && strings.Trim(line, alphabet) == "")
			for x := 1; x < len(above) && !r.bad; x++ {
				fails = fails || above[x-1] == alphabet[1] && line[x] == alphabet[1]
			}
			above = line
		}
		return fails
	}, 4}
}

const mostElements = 200_000

func formats() []format {
	return []format{
		{"array", func(r *rand.Rand, n int) string { return row([]int{n}) + randomRow(r, n, 1, 1e9) },
			func(r *reader) bool { return has231(r.ints(r.ints(1, 1, mostElements)[0], 1, 1e9)) }, 4},
		{"parallel", func(r *rand.Rand, n int) string {
			return row([]int{n, 500}) + randomRow(r, n, 1, 100) + randomRow(r, n, 1, 100)
		}, func(r *reader) bool {
			head := r.ints(2, 1, 1000)
			return heavyAndCheap(knapsack{head[0], head[1], r.ints(head[0], 1, 100), r.ints(head[0], 1, 100)})
		}, 6},
		{"permutation", func(r *rand.Rand, n int) string { return row([]int{n}) + row(r.Perm(n)) }, func(r *reader) bool {
			n := r.ints(1, 1, mostElements)[0]
			p := r.ints(n, 0, n-1)
			r.require(distinct(p) == n)
			return has231(p)
		}, 4},
		{"tree", func(r *rand.Rand, n int) string {
			label := r.Perm(n)
			return row([]int{n}) + times(n-1, func(i int) string { return row([]int{label[r.IntN(i+1)] + 1, label[i+1] + 1}) })
		}, func(r *reader) bool {
			n := r.ints(1, 1, mostElements)[0]
			g := r.edges(n, n-1)
			r.require(connected(g))
			return !r.bad && maxDegree(g) > 2
		}, 7},
		{"graph", func(r *rand.Rand, n int) string {
			return row([]int{n, 2 * n}) + times(2*n, func(int) string { u := r.IntN(n); return row([]int{u + 1, (u+1+r.IntN(n-1))%n + 1}) })
		}, func(r *reader) bool {
			head := r.ints(2, 1, 1000)
			g := r.edges(head[0], head[1])
			return !r.bad && hasTriangle(g)
		}, 8},
		{"queries", func(r *rand.Rand, n int) string {
			return row([]int{n, n}) + randomRow(r, n, 1, 100) + times(n, func(int) string { l := 1 + r.IntN(n); return row([]int{l, min(n, l+r.IntN(4))}) })
		}, func(r *reader) (fails bool) {
			head := r.ints(2, 1, mostElements)
			a := r.ints(head[0], 1, 100)
			for i := 0; i < head[1] && !r.bad; i++ {
				q := r.ints(2, 1, head[0])
				r.require(q[0] <= q[1])
				fails = fails || a[q[0]-1] > 80 && a[q[1]-1] < 30
			}
			return fails
		}, 6},
		{"tests", func(r *rand.Rand, n int) string {
			return row([]int{n}) + times(n, func(int) string {
				k := 1 + r.IntN(5)
				return row([]int{k}) + times(k, func(int) string { return randomRow(r, 2, 0, 20) })
			})
		}, func(r *reader) (fails bool) {
			for range r.ints(1, 1, 1000)[0] {
				for range r.ints(1, 1, 5)[0] {
					fails = sum(r.ints(2, 0, 20)) == 37 || fails
				}
			}
			return fails
		}, 4},
		{"sentinel", func(r *rand.Rand, n int) string {
			return times(n, func(int) string {
				k := 2 + r.IntN(4)
				return row([]int{k}) + times(k, func(int) string { return randomRow(r, k, 0, 5) })
			}) + "0\n"
		}, func(r *reader) (fails bool) {
			for k := r.ints(1, 0, 8)[0]; k > 0 && !r.bad; k = r.ints(1, 0, 8)[0] {
				r.require(k > 1)
				for range k {
					fails = strings.Contains(row(r.ints(k, 0, 5)), "5 4") || fails
				}
			}
			return fails
		}, 6},
		{"start cell", func(r *rand.Rand, n int) string {
			return row([]int{n + 2, n, 1 + r.IntN(n+2), 1 + r.IntN(n)}) + times(n, func(int) string {
				return times(n+2, func(int) string { return string("..*"[r.IntN(3)]) }) + "\n"
			})
		}, func(r *reader) (fails bool) {
			head := r.ints(4, 1, 100) // width, height, then a column and a row counted from the bottom
			r.require(head[2] <= head[0] && head[3] <= head[1])
			for y := head[1]; y > 0; y-- {
				line := r.line()
				if r.require(len(line) == head[0] && strings.Trim(line, ".*") == ""); y == head[3] && !r.bad {
					fails = strings.HasPrefix(line[head[2]-1:], ".**")
				}
			}
			return fails
		}, 5},
		{"counted rows", func(r *rand.Rand, n int) string {
			return row([]int{n}) + times(n, func(int) string { k := 1 + r.IntN(9); return fmt.Sprint(k, " ") + randomRow(r, k, 1, 60) })
		}, func(r *reader) (fails bool) {
			for range r.ints(1, 1, 100)[0] {
				if r.require(len(r.lines) > 0); !r.bad {
					values := r.ints(max(1, len(strings.Fields(r.lines[0]))), 1, 60)
					r.require(values[0] == len(values)-1)
					fails = fails || has231(values[1:])
				}
			}
			return fails
		}, 5},
		{"flat grid", func(r *rand.Rand, n int) string { return row([]int{n / 2, 7}) + randomRow(r, n/2*7, 0, 9) }, func(r *reader) bool {
			size := r.ints(2, 1, 100)
			return sevenAboveZero(r.ints(size[0]*size[1], 0, 9), size[1])
		}, 4},
		{"flat square", func(r *rand.Rand, n int) string { return row([]int{n / 2}) + randomRow(r, n/2*(n/2), 0, 9) }, func(r *reader) bool {
			n := r.ints(1, 1, 100)[0]
			return sevenAboveZero(r.ints(n*n, 0, 9), n)
		}, 5},
		{"twice n", func(r *rand.Rand, n int) string { return row([]int{n}) + randomRow(r, 2*n, 1, 99) },
			func(r *reader) bool { return has231(r.ints(2*r.ints(1, 1, 100)[0], 1, 99)) }, 5},
		{"two matrices", func(r *rand.Rand, _ int) string {
			return "2 3 3\n" + times(5, func(int) string { return randomRow(r, 3, 0, 9) })
		}, func(r *reader) (fails bool) {
			size := r.ints(3, 1, 100)
			for range size[0] {
				r.ints(size[1], 0, 9)
			}
			for range size[1] {
				fails = slices.Contains(r.ints(size[2], 0, 9), 7) || fails
			}
			return fails && size[1] == 3
		}, 9},
		gridFormat("grid", ".#"),
		gridFormat("bit grid", "01"),
	}
}

func connected(g gen.Network) bool {
	neighbours := make([][]int, g.N)
	for _, e := range g.Edges {
		neighbours[e.U], neighbours[e.V] = append(neighbours[e.U], e.V), append(neighbours[e.V], e.U)
	}
	seen, queue := make([]bool, g.N), []int{0}
	seen[0] = true
	for i := 0; i < len(queue); i++ {
		for _, next := range neighbours[queue[i]] {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return len(queue) == g.N
}

func TestBracketsGoInPairs(t *testing.T) {
	balanced := func(text, open, closed string) bool { return strings.Count(text, open) == strings.Count(text, closed) }
	fails := func(_ context.Context, text string) bool {
		return balanced(text, "(", ")") && balanced(text, "[", "]") && strings.Contains(text, "([)]")
	}
	brackets, err := spec.Parse("in.spec", `s:[()[\]]{1..99}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []gen.Minimizer[string]{
		{Fails: fails, Grammar: brackets},
		{Fails: fails, Admit: func(_ context.Context, text string) (string, bool) { return text, true }},
	} {
		if best, _ := m.Minimize(t.Context(), "[(([)])]\n"); best != "([)]\n" {
			t.Errorf("got %q", best)
		}
	}
}

func TestTextReachesFewestTokens(t *testing.T) {
	for _, f := range formats() {
		t.Run(f.name, func(t *testing.T) {
			for seed := range uint64(8) {
				best, runs := f.minimize(t, f.failing(seed, 10+int(seed)*5), 1)
				if len(strings.Fields(best)) != f.tokens || len(best) > 3*f.tokens {
					t.Errorf("seed %d: %q after %d runs, want %d short tokens", seed, best, runs, f.tokens)
				}
			}
		})
	}
}
