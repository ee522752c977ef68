package shape

import (
	"math"
	"math/rand/v2"
	"sort"

	"github.com/duipai/duipai/gen/internal/edit"
)

// Edges is a shape of the edges that a graph has besides a spanning tree.
type Edges uint8

// The shapes of edges. Those from Shortcuts on bring their own spanning tree.
const (
	Anywhere Edges = iota
	Short          // they keep distances long
	ToHubs
	Corner   // they crowd into half of the vertices
	Clusters // many small parts
	Clique
	Shortcuts // a light chain, and ever heavier edges to it from the first vertex
	ThinGrid  // with light rungs; like Shortcuts, it makes Bellman–Ford with a queue slow
	Diamonds  // exponentially many shortest paths
	Funnel    // ever shorter ways to one vertex that has many edges, which punish Dijkstra's algorithm for taking it again
	Ring
)

// Edge joins two vertices. A Weight that is not 0 is part of the shape.
type Edge struct{ U, V, Weight int64 }

// Graph describes a graph on the vertices 0..Vertices-1. It must be possible.
type Graph struct {
	Vertices, Count int
	Heaviest        int64 // weights are in 1..Heaviest

	Simple, Connected, Directed, Acyclic, Forest, Bipartite bool

	Tree     Tree
	Edges    Edges
	Spanning bool // it starts from a tree even if it need not be connected
	Unrooted bool // the tree's edges point either way
}

type builder struct {
	Graph
	random *rand.Rand
	edges  []Edge
	seen   map[[2]int64]struct{}
	left   int64 // of a bipartite graph: the even vertices below twice this are one side
}

// gridHeight is the number of rows in a ThinGrid.
const gridHeight = 8

// Build returns the edges. Those of an acyclic graph all go up.
func (g Graph) Build(r *rand.Rand) []Edge {
	b := &builder{Graph: g, random: r, edges: make([]Edge, 0, g.Count)}
	if g.Count == 0 {
		return nil
	}
	if g.Bipartite {
		b.chooseSides()
	}
	if g.Forest {
		b.forest()
		return b.edges
	}
	if g.Connected || g.Spanning || g.Edges >= Shortcuts {
		b.spanningTree(min(g.Vertices, g.Count+1))
	}
	if len(b.edges) < g.Count {
		b.moreEdges()
	}
	return b.edges
}

func (b *builder) upTo(most int64) int64 { return b.random.Int64N(most + 1) }

func (b *builder) chooseSides() {
	n := int64(b.Vertices)
	fewest, ways := int64(1), 1.0
	if b.Directed && !b.Acyclic {
		ways = 2
	}
	if b.Simple {
		fewest += int64(sort.Search(b.Vertices/2, func(i int) bool { return ways*float64(i+1)*float64(n-int64(i)-1) >= float64(b.Count) }))
	}
	b.left = max(n/2-b.upTo(1)*b.upTo(max(n/2-fewest, 0)), 1)
}

func (b *builder) onLeft(v int64) bool { return v%2 == 0 && v < 2*b.left }

// across returns a vertex near v, and not above it if that can be, on the other side from u.
func (b *builder) across(u, v int64) int64 {
	switch {
	case !b.Bipartite || b.onLeft(u) != b.onLeft(v):
		return v
	case b.onLeft(u):
		return max(v-1, 1)
	}
	return v &^ 1 % (2 * b.left)
}

func (b *builder) spanningTree(n int) {
	upTo := func(most uint64) uint64 { return UpTo(b.random, most) }
	for child := int64(1); child < int64(n); child++ {
		e := Edge{U: child - 1, V: child}
		switch {
		case b.Edges < Shortcuts:
			e.U = int64(b.Tree.Parent(uint64(child-1), n, upTo))
		case b.Edges == ThinGrid && child%gridHeight == 0:
			e = Edge{child - gridHeight, child, 1 + b.upTo(b.Heaviest-1)}
		case b.Edges == Funnel && child > 1 && child < int64(n/2):
			e = Edge{0, child, min(child, b.Heaviest)}
		case b.Edges == Funnel:
			e = Edge{min(child-1, 1), child, b.Heaviest}
		case b.Edges != Ring:
			e.Weight = 1
		}
		e.U = b.across(child, e.U)
		b.edges = append(b.edges, e)
	}
	if b.Directed && b.Unrooted && b.Edges < Shortcuts && !b.Bipartite {
		b.unroot()
	}
}

// unroot gives the edges of a tree any directions, or one vertex would always reach
// all the others. It renames the vertices, so that those of a dag can still go up.
func (b *builder) unroot() {
	names := b.random.Perm(len(b.edges) + 1)
	for i, e := range b.edges {
		u, v := int64(names[e.U]), int64(names[e.V])
		if u > v == (b.Acyclic || b.random.IntN(2) == 0) {
			u, v = v, u
		}
		b.edges[i] = Edge{U: u, V: v}
	}
}

// forest is part of a tree.
func (b *builder) forest() {
	b.spanningTree(min(b.Vertices, b.Count+1+b.random.IntN(2*b.Count+1)))
	if len(b.edges) > b.Count {
		gone := make([]bool, len(b.edges))
		for _, i := range Sample(b.random, len(gone), len(gone)-b.Count) {
			gone[i] = true
		}
		b.edges = edit.Without(b.edges, gone)
	}
}

func (b *builder) key(e Edge) [2]int64 {
	if b.Directed {
		return [2]int64{e.U, e.V}
	}
	return [2]int64{min(e.U, e.V), max(e.U, e.V)}
}

// add keeps an edge if the graph may have it, and has room.
func (b *builder) add(e Edge) {
	e.V = b.across(e.U, e.V)
	if b.Acyclic && e.U > e.V {
		e.U, e.V = e.V, e.U
	}
	if len(b.edges) == b.Count || e.U == e.V && (b.Simple || b.Acyclic) {
		return
	}
	if b.Simple {
		if _, taken := b.seen[b.key(e)]; taken {
			return
		}
		b.seen[b.key(e)] = struct{}{}
	}
	b.edges = append(b.edges, e)
}

func (b *builder) moreEdges() {
	if b.Simple {
		b.seen = make(map[[2]int64]struct{}, b.Count)
		for _, e := range b.edges {
			b.seen[b.key(e)] = struct{}{}
		}
	}
	b.regularEdges()
	n := b.Vertices
	if b.Simple && b.Bipartite && float64(b.left)*float64(n) < 8*float64(b.Count) {
		for _, pair := range b.random.Perm(int(b.left) * n) {
			u, v := int64(pair/n*2), int64(pair%n)
			b.add(Edge{U: u, V: v})
			b.add(Edge{U: v, V: u})
		}
	} else if b.Simple && float64(n)*float64(n) < 8*float64(b.Count) { // dense: go through all the pairs
		for _, pair := range b.random.Perm(n * n) {
			b.add(Edge{U: int64(pair / n), V: int64(pair % n)})
		}
	}
	last := int64(n - 1)
	cluster := 3 + int64(AnyMagnitude(b.random, uint64(math.Sqrt(float64(n)))))
	for tries := 0; len(b.edges) < b.Count; tries++ {
		u, v := b.upTo(last), b.upTo(last)
		switch {
		case tries > b.Count:
		case b.Edges == Short || b.Edges == Ring:
			v = min(u+1+b.upTo(2), last)
		case b.Edges >= Shortcuts: // a long edge would spoil the shape
			v = min(u+1+b.upTo(gridHeight), last)
		case b.Edges == ToHubs:
			v = int64(AnyMagnitude(b.random, uint64(last)))
		case b.Edges == Corner:
			u, v = u/2, v/2
		case b.Edges == Clusters:
			v = min(u-u%cluster+v%cluster, last)
		}
		if b.Bipartite && tries > b.Count && b.onLeft(u) == b.onLeft(v) { // most pairs may lie on the larger side
			u = 2 * b.upTo(b.left-1)
		}
		e := Edge{U: u, V: v}
		if b.Edges >= Shortcuts && b.Edges != Ring { // and so would a light one
			e.Weight = b.Heaviest
		}
		b.add(e)
	}
}

// regularEdges adds the edges that a shape has in set places.
func (b *builder) regularEdges() {
	n := int64(b.Vertices)
	if b.Edges == Ring {
		b.add(Edge{U: n - 1, V: 0})
	}
	for v := int64(1); v < min(n, int64(b.Count)+2) && len(b.edges) < b.Count; v++ {
		switch {
		case b.Edges == Clique:
			for u := range v {
				b.add(Edge{U: u, V: v})
			}
		case b.Edges == Shortcuts && v > 1:
			b.add(Edge{0, v, min(3*v, b.Heaviest)})
		case b.Edges == Funnel && v > 1 && v < n/2:
			b.add(Edge{v, 1, max(min(2*n, b.Heaviest)-2*v, 1)})
		case b.Edges == Diamonds && v > 1:
			b.add(Edge{v - 2, v, min(2, b.Heaviest)})
		case b.Edges == ThinGrid && v%gridHeight > 0:
			if v > gridHeight {
				b.add(Edge{v - gridHeight, v, 1 + b.upTo(b.Heaviest-1)})
			}
			if b.Directed && !b.Acyclic {
				b.add(Edge{v, v - 1, 1})
			}
		}
	}
}
