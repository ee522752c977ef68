package suite

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// solution is both solvers of a problem; they part where the bug is.
type solution func(in *tokens, buggy bool) any

func solved(solve solution, b bug) bug {
	side := func(buggy bool) func(string) string {
		return func(input string) string {
			in := tokens(strings.Fields(input))
			return fmt.Sprintln(solve(&in, buggy))
		}
	}
	b.reference, b.buggy = side(false), side(true)
	return b
}

const arraySpec = "n:1..2e5\na[n]:1..1e9\n"

func arrayFormat(in *lines) { in.numbers(in.number(1, 200_000), 1, billion) }

var arrayBugs = []bug{
	solved(longestIncreasing, bug{name: "increasing", spec: arraySpec, format: arrayFormat, smallest: "2\n1 1\n"}),
	solved(bestNonAdjacent, bug{name: "nonadjacent", spec: arraySpec, format: arrayFormat, smallest: "4\n2 1 1 2\n"}),
	solved(total, bug{name: "overflow", spec: arraySpec, format: arrayFormat, smallest: "3\n147483648 1000000000 1000000000\n"}),
	solved(knapsack, bug{
		name: "knapsack", smallest: "2 2\n1 2\n2 3\n",
		spec: "n:1..100 c:1..1e5\nw[n]:1..c\nv[n]:1..1e9\n",
		format: func(in *lines) {
			head := in.words(2)
			n := within(head[0], 1, 100)
			in.numbers(n, 1, within(head[1], 1, 100_000))
			in.numbers(n, 1, billion)
		},
	}),
	solved(swapsToSort, bug{
		name: "permutation", smallest: "4\n2 3 4 1\n",
		spec: "n:1..2e5\np[n]:1..n distinct\n",
		format: func(in *lines) {
			n := in.number(1, 200_000)
			must(len(slices.Compact(slices.Sorted(slices.Values(in.numbers(n, 1, n))))) == n)
		},
	}),
	solved(coveredPoints, bug{
		name: "intervals", smallest: "2\n1 3\n2 2\n",
		spec: "n:1..2e5\nrepeat n\n  l:1..1e9 r:l..1e9\n",
		format: func(in *lines) {
			for range in.number(1, 200_000) {
				must(slices.IsSorted(in.numbers(2, 1, billion)))
			}
		},
	}),
	solved(totalCents, bug{
		name: "floats", smallest: "1\n0.29\n",
		spec: "n:1..1e5\np[n]:0.00..100.00\n",
		format: func(in *lines) {
			for _, price := range in.words(in.number(1, 100_000)) {
				whole, cents, _ := strings.Cut(price, ".")
				must(100*within(whole, 0, 100)+within("1"+cents, 100, 199)-100 <= 10_000)
			}
		},
	}),
}

// The bug lets equal values extend a strictly increasing subsequence.
func longestIncreasing(in *tokens, buggy bool) any {
	var tails []int
	for _, a := range in.array() {
		at := sort.Search(len(tails), func(i int) bool { return tails[i] > a || tails[i] == a && !buggy })
		if at == len(tails) {
			tails = append(tails, a)
		}
		tails[at] = a
	}
	return len(tails)
}

// The bug takes either all the odd places or all the even ones.
func bestNonAdjacent(in *tokens, buggy bool) any {
	var byParity [2]int
	taken, skipped := 0, 0
	for i, a := range in.array() {
		byParity[i%2] += a
		taken, skipped = skipped+a, max(taken, skipped)
	}
	if buggy {
		return max(byParity[0], byParity[1])
	}
	return max(taken, skipped)
}

// The bug adds in 32 bits.
func total(in *tokens, buggy bool) any {
	var sum int64
	for _, a := range in.array() {
		sum += int64(a)
	}
	if buggy {
		return int32(sum)
	}
	return sum
}

// The bug is greedy by value per weight.
func knapsack(in *tokens, buggy bool) any {
	n, capacity := in.number(), in.number()
	weights, values := in.numbers(n), in.numbers(n)
	if !buggy {
		return exactKnapsack(weights, values, capacity)
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b]*weights[a], values[a]*weights[b]) })
	sum := 0
	for _, i := range order {
		if weights[i] <= capacity {
			capacity, sum = capacity-weights[i], sum+values[i]
		}
	}
	return sum
}

// exactKnapsack keeps only the loads that no lighter one beats.
func exactKnapsack(weights, values []int, capacity int) int {
	type load struct{ weight, value int }
	loads := []load{{}}
	for i, weight := range weights {
		all := slices.Clone(loads)
		for _, l := range loads {
			if l.weight+weight <= capacity {
				all = append(all, load{l.weight + weight, l.value + values[i]})
			}
		}
		slices.SortFunc(all, func(a, b load) int { return cmp.Or(a.weight-b.weight, b.value-a.value) })
		loads = loads[:1]
		for _, l := range all {
			if l.value > loads[len(loads)-1].value {
				loads = append(loads, l)
			}
		}
	}
	return loads[len(loads)-1].value
}

// The bug assumes that every swap can put two values in place.
func swapsToSort(in *tokens, buggy bool) any {
	p := in.array()
	misplaced, swaps := 0, 0
	for i, value := range p {
		if value != i+1 {
			misplaced++
		}
	}
	if buggy {
		return (misplaced + 1) / 2
	}
	for i := range p {
		for ; p[i] != i+1; swaps++ {
			j := p[i] - 1
			p[i], p[j] = p[j], p[i]
		}
	}
	return swaps
}

// The bug lets a nested interval pull the right end back.
func coveredPoints(in *tokens, buggy bool) any {
	intervals := make([][]int, in.number())
	for i := range intervals {
		intervals[i] = in.numbers(2)
	}
	slices.SortFunc(intervals, slices.Compare)
	covered, end := 0, 0
	for _, interval := range intervals {
		if interval[1] > end || buggy {
			covered, end = covered+interval[1]-max(end, interval[0]-1), interval[1]
		}
	}
	return covered
}

// The bug truncates price*100.
func totalCents(in *tokens, buggy bool) any {
	sum := 0
	for range in.number() {
		price, _ := strconv.ParseFloat(in.word(), 64)
		if !buggy {
			price += 0.005
		}
		sum += int(price * 100)
	}
	return sum
}
