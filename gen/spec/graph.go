package spec

import (
	"fmt"
	"slices"
)

type edge struct{ u, v int64 }

// key is the same for two edges that a simple graph cannot both have.
func (g *graph) key(e edge) edge {
	if !g.directed && e.u > e.v {
		return edge{e.v, e.u}
	}
	return e
}

// vertices returns the first vertex and how many there are, up to the most that an int holds.
func (s *state) vertices(g *graph) (first int64, n int) {
	first, _ = s.number(g.lo)
	last, _ := s.number(g.hi)
	if last < first {
		return first, 0
	}
	return first, int(min(uint64(last)-uint64(first), uint64(^uint(0)>>2))) + 1
}

// graphFault says which promise the edges break, and which edge is to blame;
// len(edges) if none is.
func (s *state) graphFault(g *graph, edges []edge) (culprit int, fault string) {
	first, n := s.vertices(g)
	last, _ := s.number(g.hi)
	var seen map[edge]struct{}
	if g.simple {
		seen = make(map[edge]struct{}, len(edges))
	}
	for i, e := range edges {
		if e.v < first || e.v > last {
			return i, fmt.Sprintf("%d is not one of the vertices %d..%d", e.v, first, last)
		}
		if e.u == e.v && (g.simple || g.dag || g.tree) {
			return i, fmt.Sprintf("the edge %d %d is a loop", e.u, e.v)
		}
		if g.simple {
			if seen[g.key(e)] = struct{}{}; len(seen) <= i {
				return i, fmt.Sprintf("the edge %d %d is a repeat, but the graph must be simple", e.u, e.v)
			}
		}
	}
	switch {
	case g.tree && len(edges) != n-1:
		return len(edges), fmt.Sprintf("a tree of %d vertices cannot have %d edges", n, len(edges))
	case g.connected && len(edges) < n-1:
		return len(edges), fmt.Sprintf("%d edges cannot connect %d vertices", len(edges), n)
	case g.connected:
		parts, sets := n, newUnion(n)
		for i, e := range edges {
			if sets.join(int(e.u-first), int(e.v-first)) {
				parts--
			} else if g.tree {
				return i, fmt.Sprintf("the edge %d %d closes a cycle, but the edges must form a tree", e.u, e.v)
			}
		}
		if parts > 1 {
			return len(edges), fmt.Sprintf("the graph has %d components, but must be connected", parts)
		}
	}
	if g.dag && hasCycle(edges) {
		return len(edges), "the graph has a cycle, but must be a dag"
	}
	return 0, ""
}

// union holds disjoint sets.
type union []int

func newUnion(n int) union {
	sets := make(union, n)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (sets union) find(x int) int {
	for sets[x] != x {
		sets[x] = sets[sets[x]]
		x = sets[x]
	}
	return x
}

// join puts the set of a into that of b, and reports whether they were apart.
func (sets union) join(a, b int) bool {
	a, b = sets.find(a), sets.find(b)
	sets[a] = b
	return a != b
}

// hasCycle peels off vertices that no edge enters. It numbers the vertices
// itself, since their range may be far larger than the graph.
func hasCycle(edges []edge) bool {
	ids := make(map[int64]int, len(edges))
	id := func(vertex int64) int {
		if _, known := ids[vertex]; !known {
			ids[vertex] = len(ids)
		}
		return ids[vertex]
	}
	entering, head := make([]int, 2*len(edges)), slices.Repeat([]int{-1}, 2*len(edges))
	next, target := make([]int, len(edges)), make([]int, len(edges))
	for i, e := range edges {
		from := id(e.u)
		target[i], next[i], head[from] = id(e.v), head[from], i
		entering[target[i]]++
	}
	var peeled []int
	for vertex := range len(ids) {
		if entering[vertex] == 0 {
			peeled = append(peeled, vertex)
		}
	}
	for done := 0; done < len(peeled); done++ {
		for i := head[peeled[done]]; i >= 0; i = next[i] {
			if entering[target[i]]--; entering[target[i]] == 0 {
				peeled = append(peeled, target[i])
			}
		}
	}
	return len(peeled) < len(ids)
}
