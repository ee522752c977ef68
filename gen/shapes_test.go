package gen_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
)

type knapsack struct {
	N, Capacity     int
	Weights, Values []int
}

func knapsacks() gopter.Gen {
	return gen.Custom(func(s *gen.Source) knapsack {
		n := s.Size(1, 30)
		return knapsack{n, s.Int(1, 1000), counted(s, n, 1, 100), counted(s, n, 1, 100)}
	})
}

// heavyAndCheap needs two items, each picked out by both of its columns.
func heavyAndCheap(k knapsack) bool {
	var heavy, dear bool
	for i := range k.N {
		heavy = heavy || k.Weights[i] >= 50 && k.Values[i] < 20
		dear = dear || heavy && k.Weights[i] < 20 && k.Values[i] >= 70
	}
	return dear
}

func has231(p []int) bool {
	for i := range p {
		for j := i + 1; j < len(p); j++ {
			if p[i] < p[j] && slices.Min(p[j:]) < p[i] {
				return true
			}
		}
	}
	return false
}

func maxDegree(g gen.Network) int {
	degrees := make([]int, g.N)
	for _, e := range g.Edges {
		degrees[e.U]++
		degrees[e.V]++
	}
	return slices.Max(degrees)
}

func hasTriangle(g gen.Network) bool {
	joined := func(u, v int) bool {
		return slices.Contains(g.Edges, gen.Edge{U: u, V: v}) || slices.Contains(g.Edges, gen.Edge{U: v, V: u})
	}
	return slices.ContainsFunc(g.Edges, func(e gen.Edge) bool {
		for w := range g.N {
			if joined(e.U, w) && joined(e.V, w) {
				return true
			}
		}
		return false
	})
}

func sevenAboveZero(cells []int, columns int) bool {
	for i := columns; i < len(cells); i++ {
		if cells[i-columns] == 7 && cells[i] == 0 {
			return true
		}
	}
	return false
}

// sized judges a graph by its size alone, since many labellings are equally small.
func sized(c challenge) challenge {
	run := c.run
	c.run = func(t *testing.T, seed uint64, jobs int) (string, int) {
		got, runs := run(t, seed, jobs)
		return fmt.Sprintf("%s vertices, %d edges", strings.Fields(got[1:])[0], strings.Count(got, "{")-1), runs
	}
	return c
}

func shapes() []challenge {
	grid := gen.Custom(func(s *gen.Source) []string {
		rows, columns := s.Size(1, 12), s.Size(1, 12)
		return gen.List(s, rows, rows, func(int) string { return s.String(".#", columns, columns) })
	})
	loop := gen.Custom(func(s *gen.Source) (rows [][2]int) {
		for range s.Size(0, 40) {
			rows = append(rows, [2]int{s.Int(0, 99), s.Int(0, 99)})
		}
		return rows
	})
	endless := gen.Custom(func(s *gen.Source) (list []int) {
		for !s.Chance(0.2) { // the simplest choice goes on for ever
			list = append(list, s.Int(0, 9))
		}
		return list
	})
	return []challenge{
		claim("string", gen.String("abc", 0, 50), func(s string) bool { return strings.Contains(s, "cab") }, "cab"),
		claim("equal words", gen.SliceOf[string](gen.String("ab", 2, 8), 0, 20), func(x []string) bool { return len(x) > 1 && x[0] == x[1] }, "[aa aa]"),
		claim("flat grid", gen.Custom(func(s *gen.Source) []int {
			rows, columns := s.Size(1, 12), s.Size(1, 12)
			return append(gen.List(s, rows*columns, rows*columns, func(int) int { return s.Int(0, 9) }), columns)
		}), func(x []int) bool { return sevenAboveZero(x[:len(x)-1], x[len(x)-1]) }, "[7 0 1]"),
		claim("float", gen.Float64(-1e6, 1e6), func(f float64) bool { return f > 12.5 }, "13"),
		claim("fraction", gen.Float64(0, 1), func(f float64) bool { return f > 0.25 && f < 0.3 }, "0.26"),
		claim("rounding", gen.SliceOf[float64](gen.Float64(0, 10), 0, 20), func(x []float64) bool { return len(x) > 0 && x[0] != math.Floor(x[0]) }, "[0.1]"),
		claim("int64", gen.Int64(math.MinInt64, math.MaxInt64), func(x int64) bool { return x < -1<<62 }, "-4611686018427387905"),
		claim("uint64", gen.Uint64(0, math.MaxUint64), func(x uint64) bool { return x > 1<<63+5 }, "9223372036854775814"),
		claim("remainder", gen.Int(0, 1e9), func(x int) bool { return x%7 == 5 }, "5"),
		claim("overflow", gen.SliceOf[int](gen.Int(1, 1e9), 1, 1000), func(x []int) bool { return sum(x) > math.MaxInt32 },
			"[147483648 1000000000 1000000000]"),
		claim("chain", gen.SliceOf[int](gen.Int(0, 1e18), 3, 3), func(x []int) bool { return x[0] > 1000 && x[1] == x[0]+1 && x[2] == x[1]+1 },
			"[1001 1002 1003]"),
		claim("set", gen.Distinct[int](gen.Int(1, 100), 0, 50), func(x []int) bool { return len(x) >= 5 }, "[1 2 3 4 5]"),
		claim("permutation", gen.Permutation(0, 50), has231, "[1 2 0]"),
		claim("parallel", knapsacks(), heavyAndCheap, "{2 1 [50 1] [1 70]}"),
		claim("parallel loops", gen.Custom(func(s *gen.Source) knapsack {
			k := knapsack{N: s.Size(1, 30), Capacity: s.Int(1, 1000)}
			for range 2 * k.N {
				k.Values = append(k.Values, s.Int(1, 100))
			}
			k.Weights, k.Values = k.Values[:k.N], k.Values[k.N:]
			return k
		}), heavyAndCheap, "{2 1 [50 1] [1 70]}"),
		claim("grid", grid, func(g []string) bool {
			return len(g) > 1 && slices.ContainsFunc(g[1:], func(row string) bool { return strings.Contains(row, "#.") })
		}, "[.. #.]"),
		claim("loop", loop, func(rows [][2]int) bool {
			return slices.ContainsFunc(rows, func(r [2]int) bool { return r[0] > 90 && r[1] == 7 })
		}, "[[91 7]]"),
		claim("endless", endless, func(x []int) bool { return slices.Contains(x, 7) }, "[7]"),
		claim("one of", gen.SliceOf[any](gen.OneOf[any](gen.Bool(), gen.Element("x", "y")), 0, 9),
			func(x []any) bool { return slices.Contains(x, "y") }, "[y]"),
		sized(claim("tree", gen.Tree(8, 8), func(g gen.Network) bool { return maxDegree(g) > 2 }, "8 vertices, 7 edges")),
		sized(claim("star", gen.Tree(1, 60), func(g gen.Network) bool { return maxDegree(g) > 3 }, "5 vertices, 4 edges")),
		sized(claim("triangle", gen.Graph(gen.GraphOptions{MinN: 1, MaxN: 30, MaxEdges: 40, Simple: true}), hasTriangle, "3 vertices, 3 edges")),
		sized(claim("connected", gen.Graph(gen.GraphOptions{MinN: 1, MaxN: 30, MaxEdges: 40, Simple: true, Connected: true}),
			hasTriangle, "3 vertices, 3 edges")),
		sized(claim("two sources", gen.Graph(gen.GraphOptions{MinN: 1, MaxN: 9, Connected: true, Acyclic: true}), func(g gen.Network) bool {
			entered := map[int]bool{}
			for _, e := range g.Edges {
				entered[e.V] = true
			}
			return len(entered) < g.N-1
		}, "3 vertices, 2 edges")),
	}
}

type order struct {
	Name  string
	Count int
}

func stockShapes() []challenge {
	ints := stock.SliceOf(stock.IntRange(-1000, 1000))
	fixed := stock.IntRange(1, 100).FlatMap(func(n any) gopter.Gen { return stock.SliceOfN(n.(int), stock.IntRange(0, 1000)) }, reflect.TypeFor[[]int]())
	sorted := ints.Map(func(x []int) []int { return slices.Sorted(slices.Values(x)) })
	nonzero := gopter.Gen(func(p *gopter.GenParameters) *gopter.GenResult {
		for {
			if x := p.Rng.Intn(100); x != 0 {
				return gopter.NewGenResult(x, gopter.NoShrinker)
			}
		}
	})
	text := ints.Map(func(x []int) string { return fmt.Sprint(len(x), " ", strings.Trim(fmt.Sprint(x), "[]")) })
	return []challenge{
		claim("reverse", ints, notPalindrome, "[0 1]"),
		claim("any int", stock.SliceOf(stock.Int()), func(x []int) bool { return distinct(x) >= 3 }, "[0 1 -1]"),
		claim("int64", stock.SliceOf(stock.Int64()), notPalindrome64, "[0 1]"),
		claim("all negative", ints, func(x []int) bool { return len(x) > 0 && slices.Max(x) < 0 }, "[-1]"),
		claim("long", ints, func(x []int) bool { return len(x) > 20 }, fmt.Sprint(make([]int, 21))),
		claim("duplicate", ints, func(x []int) bool { return distinct(x) < len(x) }, "[0 0]"),
		claim("flat map", fixed, func(x []int) bool { return slices.Max(x) >= 900 }, "[900]"),
		claim("sorted", sorted, func(x []int) bool { return len(x) > 1 && x[len(x)-1]-x[0] > 5 }, "[0 6]"),
		claim("combined", gopter.CombineGens(ints, stock.IntRange(1, 50), stock.Bool()), func(x []any) bool {
			return sum(x[0].([]int)) > 100 && x[1].(int) > 6
		}, "[[101] 7 false]"),
		claim("struct", stock.Struct(reflect.TypeFor[order](), map[string]gopter.Gen{"Name": stock.AlphaString(), "Count": stock.IntRange(-50, 50)}),
			func(o order) bool { return len(o.Name) > 1 && o.Count < -3 }, "{aa -4}"),
		claim("alpha", stock.AlphaString(), func(s string) bool { return strings.Contains(s, "q") }, "q"),
		claim("nested", stock.SliceOf(ints), func(x [][]int) bool {
			return len(slices.DeleteFunc(slices.Clone(x), func(list []int) bool { return sum(list) < 700 })) > 1
		}, "[[700] [700]]"),
		claim("union", stock.SliceOf(ints), func(x [][]int) bool { return distinct(x...) > 4 }, "[[0 1 -1 2 -2]]"),
		claim("constants", stock.SliceOf(stock.OneConstOf("push", "pop", "top")), func(x []string) bool { return slices.Contains(x, "top") }, "[top]"),
		claim("float", stock.SliceOf(stock.Float64Range(-100, 100)).Map(func(x []float64) []float64 { return x }),
			func(x []float64) bool { return len(x) > 1 }, "[0 0]"),
		claim("round float", stock.SliceOf(stock.Float64Range(-100, 100)), func(x []float64) bool { return len(x) > 0 && slices.Min(x) < 0 }, "[-1]"),
		claim("rejection", stock.SliceOf(nonzero), func(x []int) bool { return sum(x) > 120 }, "[22 99]"),
		claim("sieve", stock.IntRange(0, 1000).SuchThat(func(x int) bool { return x%2 == 1 }), func(x int) bool { return x > 100 }, "101"),
		claim("printed", text, func(s string) bool { return strings.Count(s, "-") > 1 }, "2 -1 -1"),
		claim("mixed", gen.SliceOf[int](stock.IntRange(-1000, 1000), 0, 50), notPalindrome, "[0 1]"),
		claim("mixed the other way", stock.SliceOf(gen.Int(-1000, 1000)), notPalindrome, "[0 1]"),
	}
}

func notPalindrome64(x []int64) bool { return len(x) > 1 && x[0] != x[len(x)-1] }

func TestShapes(t *testing.T)          { solve(t, shapes(), 20) }
func TestStockGenerators(t *testing.T) { solve(t, stockShapes(), 4) }
