package draw

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// treeShape is that of the tree that a field or loop makes.
func (d *drawer) treeShape(slot int) shape.Tree {
	if r := d.style.recipe; r != nil {
		return r.tree
	}
	return oneOf(shape.Trees[:], d.roll(slot, graphRoll)>>32)
}

// parent picks from lo..hi, the earlier vertices, so as to grow a tree of n vertices.
func (d *drawer) parent(tree shape.Tree, n int, lo, hi int64) int64 {
	upTo := func(most uint64) uint64 { return shape.UpTo(d.random, most) }
	return lo + int64(tree.Parent(uint64(hi)-uint64(lo), n, upTo))
}

// weightOf returns the first value that comes with an edge, or nil.
func weightOf(l *syntax.Loop) *syntax.Field {
	for _, st := range l.Body.Statements {
		for _, it := range st.Items {
			if f := it.Field; f != nil && f.IsNumber() && f.Where == nil && !f.Size && f.Hi.Op == syntax.OpConstant && f != l.Graph.U && f != l.Graph.V {
				return f
			}
		}
	}
	return nil
}

// impossibleGraph says why no graph has these counts, or is "".
func impossibleGraph(g *syntax.Graph, n, count int) string {
	pairs := float64(n) * float64(n-1) / 2
	if g.Bipartite {
		pairs = float64(n/2) * float64(n-n/2)
	}
	if g.Directed && !g.Dag {
		pairs *= 2
	}
	switch {
	case g.Tree && count != n-1:
		return "a tree has one edge fewer than it has vertices"
	case g.Connected && count < n-1:
		return "there are too few edges to connect the vertices"
	case count > 0 && (n == 0 || n == 1 && (g.Dag || g.Bipartite) || g.Forest && count >= n) || g.Simple && float64(count) > pairs:
		return "there are more edges than the graph can have"
	}
	return ""
}

// edges builds a graph on 0..n-1, and then relabels it.
func (d *drawer) edges(l *syntax.Loop, weight *syntax.Field, count int) ([]shape.Edge, bool) {
	g := l.Graph
	first, n := d.Vertices(g)
	if fault := impossibleGraph(g, n, count); fault != "" {
		return nil, d.fail(l.Place, fault)
	}
	roll := d.roll(g.U.Slot, graphRoll)
	graph := shape.Graph{
		Vertices: n, Count: count, Heaviest: 1,
		Simple: g.Simple, Connected: g.Connected, Directed: g.Directed, Acyclic: g.Dag, Forest: g.Forest, Bipartite: g.Bipartite && !g.Forest,
		Tree: d.treeShape(g.V.Slot), Edges: edgeShapes[roll%16], Spanning: roll>>4&3 == 0, Unrooted: roll>>6&3 > 0,
	}
	if weight != nil {
		_, hi := d.limited(weight, 1, weight.Least, weight.Hi.Value)
		graph.Heaviest = max(hi, 1)
	}
	how := anyLayout
	if r := d.style.recipe; r != nil {
		graph.Edges, how = r.edges, r.layout
		graph.Spanning, graph.Unrooted = r.tree != shape.Uniform, how == anyLayout
	}
	if g.Forest || count < n && g.Connected { // there is only the tree
		graph.Edges = shape.Anywhere
	}
	edges := graph.Build(d.random)
	d.disguise(g, edges, n, how, roll>>8)
	for i := range edges {
		edges[i].U += first
		edges[i].V += first
	}
	return edges, true
}

// disguise mostly hides how a graph was built, by shuffling labels, ends and lines.
func (d *drawer) disguise(g *syntax.Graph, edges []shape.Edge, n int, how layout, roll uint64) {
	relabel, keepEnds, turn, shuffle := roll&3 > 0, roll>>2&3 == 0, roll>>4&3 > 0, roll>>6&3 > 0
	if how != anyLayout {
		relabel, keepEnds, turn, shuffle = how == endsKept, true, how == endsKept && !g.Directed, how == endsKept
	}
	var labels []int
	if relabel && n <= 4*len(edges)+64 && (!g.Dag || !g.V.Lo.Uses(g.U)) {
		labels = d.random.Perm(n)
		for _, end := range []int{0, n - 1} {
			if at := slices.Index(labels, end); keepEnds && n > 2 {
				labels[at], labels[end] = labels[end], end
			}
		}
	}
	turn = turn && !g.Dag && (!g.Directed || !g.Simple || g.Tree)
	for i := range edges {
		e := &edges[i]
		if labels != nil {
			e.U, e.V = int64(labels[e.U]), int64(labels[e.V])
		}
		if turn && d.random.IntN(2) == 0 || how == turned && !g.Dag {
			e.U, e.V = e.V, e.U
		}
	}
	if shuffle {
		d.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
}
