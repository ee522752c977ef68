package gen

import (
	"fmt"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/shape"
)

// Edge goes from vertex U to vertex V.
type Edge struct{ U, V int }

// Network is a graph on the vertices 0..N-1.
type Network struct {
	N     int
	Edges []Edge
}

// Tree generates a [Network] that is a tree of minN..maxN vertices; minN must be
// at least 1. Its shapes include paths, stars, caterpillars and binary trees.
func Tree(minN, maxN int) gopter.Gen {
	return Graph(GraphOptions{MinN: minN, MaxN: maxN, Connected: true})
}

// GraphOptions describes the graphs that [Graph] generates.
type GraphOptions struct {
	MinN, MaxN int  // bounds on the number of vertices; MinN must be at least 1
	MaxEdges   int  // the most edges, except that a connected graph always has its N-1
	Simple     bool // no loops and no repeated edges
	Connected  bool // connected, if directions are ignored
	Directed   bool // (u, v) and (v, u) are different edges
	Acyclic    bool // directed, with no cycle
}

// Graph generates a [Network], sparse or dense.
func Graph(options GraphOptions) gopter.Gen {
	return Custom(func(s *Source) Network {
		if options.MinN < 1 {
			s.Fail(fmt.Errorf("a graph needs a vertex, but MinN is %d", options.MinN))
		}
		n := s.Size(options.MinN, options.MaxN)
		var edges []Edge
		if options.Connected {
			edges = s.spanningTree(n, !options.Acyclic)
			if options.Acyclic {
				s.unroot(edges)
			}
		}
		edges = append(edges, s.extraEdges(n, options.MaxEdges-len(edges), options)...)
		if options.Simple {
			edges = withoutRepeats(edges, options.Directed)
		}
		labels := s.Permutation(n)
		for i, e := range edges {
			edges[i] = Edge{labels[e.U], labels[e.V]}
		}
		return Network{n, edges}
	})
}

// spanningTree joins each vertex to an earlier one.
func (s *Source) spanningTree(n int, eitherWay bool) []Edge {
	tree := shape.Trees[s.upTo(15)]
	return List(s, n-1, n-1, func(last int) Edge {
		parent := int(tree.Parent(uint64(last), n, s.upTo))
		e := Edge{s.chooseInt(parent, 0, last), last + 1}
		if eitherWay && s.Chance(0.5) {
			e.U, e.V = e.V, e.U
		}
		return e
	})
}

// unroot renames the vertices of a tree and points each edge upward again, or one
// vertex would always reach all the others.
func (s *Source) unroot(edges []Edge) {
	names := s.Permutation(len(edges) + 1)
	for i, e := range edges {
		edges[i] = Edge{min(names[e.U], names[e.V]), max(names[e.U], names[e.V])}
	}
}

func (s *Source) extraEdges(n, most int, options GraphOptions) []Edge {
	loopless := options.Simple || options.Acyclic
	if most <= 0 || loopless && n == 1 {
		return nil
	}
	// MaxSize bounds the vertices; a dense graph has many more edges than that.
	if limit := s.current.MaxSize; limit > 0 {
		s.current.MaxSize = max(limit, 2*n*n)
		defer func() { s.current.MaxSize = limit }()
	}
	return List(s, 0, min(most, 2*n*n), func(int) Edge {
		u, v := s.vertex(n), s.vertex(n)
		if loopless && u == v {
			v = (u + 1) % n
		}
		if options.Acyclic && u > v {
			u, v = v, u
		}
		return Edge{u, v}
	})
}

// vertex is mostly uniform, since biased ends would make most edges repeats.
func (s *Source) vertex(n int) int {
	if s.upTo(3) == 0 {
		return s.Int(0, n-1)
	}
	return s.Uniform(0, n-1)
}

func withoutRepeats(edges []Edge, directed bool) []Edge {
	seen, kept := make(map[Edge]bool, len(edges)), edges[:0]
	for _, e := range edges {
		if !seen[e] && (directed || !seen[Edge{e.V, e.U}]) {
			seen[e], kept = true, append(kept, e)
		}
	}
	return kept
}
