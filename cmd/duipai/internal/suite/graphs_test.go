package suite

import (
	"math"
	"slices"
)

var graphBugs = []bug{
	solved(diameter, bug{
		name: "tree", smallest: "6\n1 2\n2 3\n3 4\n2 5\n5 6\n",
		spec: "n:2..2e5\nrepeat n-1 tree(u,v)\n  u:1..n v:1..n\n",
		format: func(in *lines) {
			n := in.number(2, 200_000)
			edges := make([][]int, n-1)
			for i := range edges {
				edges[i] = in.numbers(2, 1, n)
			}
			mustBeSimpleAndConnected(n, edges)
		},
	}),
	solved(subtreeSizes, bug{
		name: "parents", smallest: "3\n1 2\n",
		spec: "n:2..2e5\np[i=2..n]:1..i-1\n",
		format: func(in *lines) {
			for i, word := range in.words(in.number(2, 200_000) - 1) {
				within(word, 1, i+1)
			}
		},
	}),
	solved(distances, bug{
		name: "weighted", smallest: "3 3\n1 2 1\n2 3 1\n1 3 3\n",
		spec: "n:2..1e5 m:n-1..2e5\nrepeat m graph(u,v) simple connected\n  u:1..n v:1..n w:1..1e9\n",
		format: func(in *lines) {
			head := in.numbers(2, 1, 200_000)
			must(2 <= head[0] && head[0] <= 100_000)
			edges := make([][]int, head[1])
			for i := range edges {
				edges[i] = in.numbers(3, 1, billion)
			}
			mustBeSimpleAndConnected(head[0], edges)
		},
	}),
}

func mustBeSimpleAndConnected(n int, edges [][]int) {
	seen := map[[2]int]bool{}
	for _, e := range edges {
		ends := [2]int{min(e[0], e[1]), max(e[0], e[1])}
		must(ends[0] < ends[1] && ends[1] <= n && !seen[ends])
		seen[ends] = true
	}
	next, reached, queue := neighbours(n, edges), map[int]bool{1: true}, []int{1}
	for i := 0; i < len(queue); i++ {
		for _, a := range next[queue[i]] {
			if !reached[a.to] {
				reached[a.to], queue = true, append(queue, a.to)
			}
		}
	}
	must(len(queue) == n)
}

type arc struct{ to, weight int }

// neighbours takes the last number of an edge as its weight.
func neighbours(n int, edges [][]int) [][]arc {
	next := make([][]arc, n+1)
	for _, e := range edges {
		next[e[0]] = append(next[e[0]], arc{e[1], e[len(e)-1]})
		next[e[1]] = append(next[e[1]], arc{e[0], e[len(e)-1]})
	}
	return next
}

func (in *tokens) rows(count, width int) [][]int {
	return slices.Collect(slices.Chunk(in.numbers(count*width), width))
}

// The bug considers only the paths through vertex 1.
func diameter(in *tokens, buggy bool) any {
	n := in.number()
	next, longest := neighbours(n, in.rows(n-1, 2)), 0
	var height func(v, parent int) int
	height = func(v, parent int) (deepest int) {
		for _, a := range next[v] {
			if a.to == parent {
				continue
			}
			branch := 1 + height(a.to, v)
			if v == 1 || !buggy {
				longest = max(longest, deepest+branch)
			}
			deepest = max(deepest, branch)
		}
		return deepest
	}
	height(1, 0)
	return longest
}

// The bug adds a vertex to its parent before its own children are counted.
func subtreeSizes(in *tokens, buggy bool) any {
	n := in.number()
	parents, below, order := in.numbers(n-1), make([]int, n+1), slices.Backward[[]int]
	if buggy {
		order = slices.All[[]int]
	}
	for i, parent := range order(parents) {
		below[parent] += below[i+2] + 1
	}
	return below[1:]
}

// The bug settles a vertex when Dijkstra's algorithm first reaches it.
func distances(in *tokens, buggy bool) any {
	n, m := in.number(), in.number()
	next, distance := neighbours(n, in.rows(m, 3)), slices.Repeat([]int{math.MaxInt}, n+1)
	distance[1] = 0
	for open := []int{1}; len(open) > 0; {
		v := slices.MinFunc(open, func(a, b int) int { return distance[a] - distance[b] })
		open = slices.DeleteFunc(open, func(u int) bool { return u == v })
		for _, a := range next[v] {
			if distance[v]+a.weight < distance[a.to] && (!buggy || distance[a.to] == math.MaxInt) {
				distance[a.to], open = distance[v]+a.weight, append(open, a.to)
			}
		}
	}
	return distance[1:]
}
