package read

import (
	"fmt"
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// graphFault says which promise the edges break, and which edge is to blame;
// len(edges) if none is.
func (r *Reader) graphFault(g *syntax.Graph, edges []syntax.Edge) (culprit int, fault string) {
	first, n := r.Vertices(g)
	last, _ := r.Number(g.Hi)
	var seen map[syntax.Edge]struct{}
	if g.Simple {
		seen = make(map[syntax.Edge]struct{}, len(edges))
	}
	for i, e := range edges {
		if e.V < first || e.V > last {
			return i, fmt.Sprintf("%d is not one of the vertices %d..%d", e.V, first, last)
		}
		if e.U == e.V && (g.Simple || g.Dag || g.Forest || g.Bipartite) {
			return i, fmt.Sprintf("the edge %d %d is a loop", e.U, e.V)
		}
		if g.Simple {
			if seen[g.Key(e)] = struct{}{}; len(seen) <= i {
				return i, fmt.Sprintf("the edge %d %d is a repeat, but the graph must be simple", e.U, e.V)
			}
		}
	}
	switch {
	case g.Tree && len(edges) != n-1:
		return len(edges), fmt.Sprintf("a tree of %d vertices cannot have %d edges", n, len(edges))
	case g.Connected && len(edges) < n-1:
		return len(edges), fmt.Sprintf("%d edges cannot connect %d vertices", len(edges), n)
	case g.Connected:
		parts, sets := n, edit.NewSets(n)
		for i, e := range edges {
			if sets.Join(int(e.U-first), int(e.V-first)) {
				parts--
			} else if g.Tree {
				return i, fmt.Sprintf("the edge %d %d closes a cycle, but the edges must form a tree", e.U, e.V)
			}
		}
		if parts > 1 {
			return len(edges), fmt.Sprintf("the graph has %d components, but must be connected", parts)
		}
	}
	if g.Bipartite || g.Forest && !g.Tree {
		if culprit, fault = cycleFault(edges, g.Forest); fault != "" {
			return culprit, fault
		}
	}
	if g.Dag && hasCycle(edges) {
		return len(edges), "the graph has a cycle, but must be a dag"
	}
	return 0, ""
}

// numbering gives the vertices small numbers, since their range may be far larger than the graph.
type numbering map[int64]int

func (ids numbering) of(vertex int64) int {
	if _, known := ids[vertex]; !known {
		ids[vertex] = len(ids)
	}
	return ids[vertex]
}

// cycleFault finds the first edge that closes an odd cycle, or in a forest any cycle.
// Each vertex is in two sets: one for each side that it could be on.
func cycleFault(edges []syntax.Edge, forest bool) (culprit int, fault string) {
	ids, sides := make(numbering, len(edges)), edit.NewSets(4*len(edges))
	for i, e := range edges {
		u, v := 2*ids.of(e.U), 2*ids.of(e.V)
		odd, even := sides.Find(u) == sides.Find(v), sides.Find(u) == sides.Find(v+1)
		switch {
		case forest && (odd || even):
			return i, fmt.Sprintf("the edge %d %d closes a cycle, but the graph must be a forest", e.U, e.V)
		case odd:
			return i, fmt.Sprintf("the edge %d %d closes an odd cycle, but the graph must be bipartite", e.U, e.V)
		}
		sides.Join(u, v+1)
		sides.Join(u+1, v)
	}
	return 0, ""
}

// hasCycle peels off vertices that no edge enters.
func hasCycle(edges []syntax.Edge) bool {
	ids := make(numbering, len(edges))
	entering, head := make([]int, 2*len(edges)), slices.Repeat([]int{-1}, 2*len(edges))
	next, target := make([]int, len(edges)), make([]int, len(edges))
	for i, e := range edges {
		from := ids.of(e.U)
		target[i], next[i], head[from] = ids.of(e.V), head[from], i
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
