package gen_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

// challenge is a false claim with known smallest counterexamples.
type challenge struct {
	name string
	want []string
	run  func(t *testing.T, seed uint64, jobs int) (got string, runs int)
}

// firstFailure draws cases in order, as a campaign does.
func firstFailure[T any](t *testing.T, g gopter.Gen, seed uint64, fails func(T) bool) (T, *gen.Case) {
	t.Helper()
	d := gen.NewDrawer[T](g)
	defer d.Close()
	for index := range uint64(200_000) {
		c := gen.Case{Seed: seed, Index: index}
		input, err := d.Draw(t.Context(), c)
		if err != nil && !errors.Is(err, gen.ErrDiscard) {
			t.Fatal(err)
		}
		if err == nil && fails(input) {
			return input, &c
		}
	}
	t.Fatalf("seed %d: no failure was drawn", seed)
	return *new(T), nil //nolint:revive // Fatalf does not return, but the compiler cannot know
}

func claim[T any](name string, g gopter.Gen, fails func(T) bool, want ...string) challenge {
	return challenge{name, want, func(t *testing.T, seed uint64, jobs int) (string, int) {
		input, origin := firstFailure(t, g, seed, fails)
		m := gen.Minimizer[T]{Gen: g, Origin: origin, Jobs: jobs, Fails: paced(jobs, fails)}
		best, runs := m.Minimize(t.Context(), input)
		if !fails(best) {
			t.Errorf("seed %d: %v does not fail", seed, best)
		}
		return fmt.Sprint(best), runs
	}}
}

// paced makes calls slow enough to be run side by side, if there are several jobs.
func paced[T any](jobs int, fails func(T) bool) func(context.Context, T) bool {
	return func(_ context.Context, input T) bool {
		if jobs > 1 {
			pause()
		}
		return fails(input)
	}
}

// solve requires every seed to reach a minimum, and returns the sum of the mean calls.
func solve(t *testing.T, challenges []challenge, seeds uint64) (total float64) {
	for _, c := range challenges {
		t.Run(c.name, func(t *testing.T) {
			calls, misses := 0, 0
			for seed := range seeds {
				got, runs := c.run(t, seed, 1)
				calls += runs
				if !slices.Contains(c.want, got) {
					if misses++; misses <= 3 {
						t.Errorf("seed %d: got %q, want one of %q", seed, got, c.want)
					}
				}
			}
			mean := float64(calls) / float64(seeds)
			total += mean
			t.Logf("%d of %d seeds, %.1f calls", int(seeds)-misses, seeds, mean)
		})
	}
	return total
}

func distinct(lists ...[]int) int {
	return len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...)))))
}

func notPalindrome(list []int) bool {
	reversed := slices.Clone(list)
	slices.Reverse(reversed)
	return !slices.Equal(list, reversed)
}

func sum[T int | int16 | int64 | float64](list []T) (total T) {
	for _, x := range list {
		total += x
	}
	return total
}

func counted(s *gen.Source, n, lo, hi int) []int {
	return gen.List(s, n, n, func(int) int { return s.Int(lo, hi) })
}

type expr struct {
	op          byte
	value       int
	left, right *expr
}

func (e *expr) String() string {
	if e.op == 0 {
		return fmt.Sprint(e.value)
	}
	return fmt.Sprintf("(%v%c%v)", e.left, e.op, e.right)
}

func (e *expr) eval() (value int, ok bool) {
	if e.op == 0 {
		return e.value, true
	}
	a, okLeft := e.left.eval()
	b, okRight := e.right.eval()
	switch {
	case !okLeft || !okRight || e.op == '/' && b == 0:
		return 0, false
	case e.op == '+':
		return a + b, true
	}
	return a / b, true
}

func expressions() (g gopter.Gen) {
	return gen.Custom(func(s *gen.Source) *expr {
		op := "\x00+/"[s.Weighted(6, 2, 2)]
		if op == 0 {
			return &expr{value: s.Int(math.MinInt, math.MaxInt)}
		}
		e := &expr{op: op, left: gen.Draw[*expr](s, g), right: gen.Draw[*expr](s, g)}
		if op == '/' && e.right.op == 0 && e.right.value == 0 {
			s.Discard()
		}
		return e
	})
}

func difference(name string, bad func(gap int) bool, want string) challenge {
	return claim(name, gen.SliceOf[int](gen.Int(1, 1000), 2, 2), func(x []int) bool {
		return x[0] >= 10 && bad(max(x[0]-x[1], x[1]-x[0]))
	}, want)
}

func bound5() challenge {
	list := gen.SliceOf[int16](gen.Custom(func(s *gen.Source) int16 { return int16(s.Int(math.MinInt16, math.MaxInt16)) }), 0, 10).
		SuchThat(func(list []int16) bool { return sum(list) < 256 })
	var want []string
	for i := range 25 {
		var lists [5][]int16
		if lists[i/5], lists[i%5] = []int16{-32768}, []int16{-1}; i/5 != i%5 {
			want = append(want, fmt.Sprint(lists))
		}
	}
	return claim("bound5", gen.SliceOf[[]int16](list, 5, 5), func(lists [][]int16) bool { return sum(slices.Concat(lists...)) >= 1280 }, want...)
}

type deletion struct {
	list  []int
	index int
}

// table holds the challenges of github.com/jlink/shrinking-challenge.
func table() []challenge {
	ints := gen.SliceOf[int](gen.Int(math.MinInt, math.MaxInt), 0, 100)
	return []challenge{
		claim("reverse", ints, notPalindrome, "[0 1]"),
		claim("lengthlist", gen.Custom(func(s *gen.Source) []int { return counted(s, s.Int(1, 100), 0, 1000) }),
			func(x []int) bool { return slices.Max(x) >= 900 }, "[900]"),
		claim("large union", gen.SliceOf[[]int](ints, 0, 100), func(x [][]int) bool { return distinct(x...) > 4 }, "[[0 1 -1 2 -2]]"),
		claim("nested lists", gen.SliceOf[[]int](ints, 0, 100), func(x [][]int) bool { return len(slices.Concat(x...)) > 10 },
			"[[0 0 0 0 0 0 0 0 0 0 0]]"),
		bound5(),
		claim("coupling", gen.SliceOf[int](gen.Int(0, 10), 0, 100).SuchThat(func(x []int) bool { return len(x) == 0 || slices.Max(x) < len(x) }),
			func(x []int) bool {
				for i, j := range x {
					if i != j && x[j] == i {
						return true
					}
				}
				return false
			}, "[1 0]"),
		claim("deletion", gen.Custom(func(s *gen.Source) deletion {
			list := gen.List(s, 1, 100, func(int) int { return s.Int(-1000, 1000) })
			return deletion{list, s.Int(0, len(list)-1)}
		}), func(d deletion) bool {
			x := d.list[d.index]
			return slices.Contains(d.list[slices.Index(d.list, x)+1:], x)
		}, "{[0 0] 0}"),
		claim("distinct", ints, func(x []int) bool { return distinct(x) >= 3 }, "[0 1 -1]", "[0 1 2]"),
		difference("difference zero", func(gap int) bool { return gap == 0 }, "[10 10]"),
		difference("difference small", func(gap int) bool { return gap >= 1 && gap <= 4 }, "[10 6]"),
		difference("difference one", func(gap int) bool { return gap == 1 }, "[10 9]"),
		claim("calculator", expressions(), func(e *expr) bool { _, ok := e.eval(); return !ok }, "(0/(0+0))"),
	}
}

func TestTable(t *testing.T) {
	const budget = 550
	total := solve(t, table(), 100)
	if t.Logf("%.1f calls in all", total); total > budget {
		t.Errorf("the mean calls total %.1f, over the budget of %d", total, budget)
	}
}
