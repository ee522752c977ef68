package draw

import (
	"math"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// plan holds the values that a loop settles before its first repetition: the
// edges of a graph, or distinct combinations that fill most of their range.
type plan struct {
	graph *syntax.Graph
	edges []syntax.Edge
	taken map[syntax.Edge]struct{} // of a simple graph, once an edge has been drawn freely
	free  bool                     // this repetition is off the plan

	keys   []*syntax.Field
	picked []int // numbers whose digits, in mixed radix, are the keys
}

func (d *drawer) plan(l *syntax.Loop, count int) (p plan, ok bool) {
	if l.Graph != nil {
		p.graph = l.Graph
		p.edges, ok = d.edges(l, count)
		return p, ok
	}
	for _, fields := range l.Distinct {
		if count == 0 || !syntax.Independent(l, fields) {
			continue
		}
		room := 1.0
		for _, f := range fields {
			lo, hi, _ := d.Bounds(f)
			room *= float64((uint64(hi)-uint64(lo))/uint64(f.Step)) + 1
		}
		if room < float64(count) {
			return p, d.fail(l.Place, "there are too few distinct values")
		}
		if room <= 4*float64(count) {
			return plan{keys: fields, picked: d.sample(int(room), count)}, true
		}
	}
	return p, true
}

// propose sets the planned values of repetition i. If the block refuses an edge,
// it is turned round; after that the block draws its own.
func (p *plan) propose(d *drawer, i, retry int) {
	if g := p.graph; g != nil {
		e := p.edges[i]
		if retry%2 == 1 {
			e = syntax.Edge{U: e.V, V: e.U}
		}
		p.free = retry >= maxRetries/2
		d.recheck = d.recheck || p.free || retry > 0 && g.Directed
		d.planned[g.U.Slot], d.planned[g.V.Slot] = plannedValue{e.U, !p.free}, plannedValue{e.V, !p.free}
	}
	if p.keys == nil {
		return
	}
	digits := int64(p.picked[i])
	for _, f := range p.keys {
		lo, hi, _ := d.Bounds(f)
		radix := (hi-lo)/f.Step + 1
		d.planned[f.Slot], digits = plannedValue{lo + digits%radix*f.Step, retry < 2}, digits/radix
	}
}

// allows checks an edge that the block drew itself.
func (p *plan) allows(d *drawer) bool {
	if !p.free {
		return true
	}
	g := p.graph
	e := g.Key(syntax.Edge{U: d.Values[g.U.Slot], V: d.Values[g.V.Slot]})
	if g.Simple && p.taken == nil {
		p.taken = make(map[syntax.Edge]struct{}, len(p.edges))
		for _, planned := range p.edges {
			p.taken[g.Key(planned)] = struct{}{}
		}
	}
	if _, taken := p.taken[e]; taken || e.U == e.V && (g.Simple || g.Dag) {
		return false
	}
	if g.Simple {
		p.taken[e] = struct{}{}
	}
	return true
}

// accept ends a repetition.
func (p *plan) accept(d *drawer) {
	for _, f := range p.keys {
		d.planned[f.Slot].set = false
	}
}

// parent picks from lo..hi, the earlier vertices, so as to grow a tree of the given shape.
func (d *drawer) parent(tree int, lo, hi int64) int64 {
	upTo := func(most uint64) uint64 { return uint64(d.uniform(0, int64(most))) }
	return lo + int64(shape.Trees[tree].Parent(min(uint64(hi)-uint64(lo), math.MaxInt64), upTo))
}

// edges builds a graph on 0..n-1, with every edge of a dag going up, and then relabels it.
func (d *drawer) edges(l *syntax.Loop, count int) ([]syntax.Edge, bool) {
	g := l.Graph
	first, n := d.Vertices(g)
	pairs := float64(n) * float64(n-1) / 2
	if g.Directed && !g.Dag {
		pairs *= 2
	}
	switch {
	case g.Tree && count != n-1:
		return nil, d.fail(l.Place, "a tree has one edge fewer than it has vertices")
	case g.Connected && count < n-1:
		return nil, d.fail(l.Place, "there are too few edges to connect the vertices")
	case count > 0 && (n == 0 || g.Dag && n == 1) || g.Simple && float64(count) > pairs:
		return nil, d.fail(l.Place, "there are more edges than the graph can have")
	}
	edges := make([]syntax.Edge, 0, count)
	if shape := d.random.IntN(16); g.Connected || d.random.IntN(4) == 0 {
		for child := 1; child < n && len(edges) < count; child++ {
			edges = append(edges, syntax.Edge{U: d.parent(shape, 0, int64(child-1)), V: int64(child)})
		}
		if g.Directed && d.random.IntN(4) > 0 {
			d.unroot(g, edges)
		}
	}
	edges = d.moreEdges(g, edges, n, count, pairs)
	d.disguise(g, edges, first, n)
	return edges, true
}

// unroot gives the edges of a tree any directions, or one vertex would always reach
// all the others. It renames the vertices, so that those of a dag can still go up.
func (d *drawer) unroot(g *syntax.Graph, edges []syntax.Edge) {
	names := d.sample(len(edges)+1, len(edges)+1)
	for i, e := range edges {
		u, v := int64(names[e.U]), int64(names[e.V])
		edges[i] = syntax.Edge{U: min(u, v), V: max(u, v)}
		if !g.Dag && d.random.IntN(2) == 0 {
			edges[i] = syntax.Edge{U: max(u, v), V: min(u, v)}
		}
	}
}

func (d *drawer) moreEdges(g *syntax.Graph, edges []syntax.Edge, n, count int, pairs float64) []syntax.Edge {
	if len(edges) == count {
		return edges
	}
	var seen map[syntax.Edge]struct{}
	if g.Simple {
		seen = make(map[syntax.Edge]struct{}, count)
		for _, e := range edges {
			seen[e] = struct{}{}
		}
	}
	add := func(u, v int64) {
		e := g.Key(syntax.Edge{U: u, V: v})
		if g.Dag && u > v {
			e = syntax.Edge{U: v, V: u}
		}
		if _, taken := seen[e]; !taken && len(edges) < count && (u != v || !g.Simple && !g.Dag) {
			if edges = append(edges, e); g.Simple {
				seen[e] = struct{}{}
			}
		}
	}
	if g.Simple && pairs < 2*float64(count) { // dense: go through all the pairs
		for _, pair := range d.sample(n*n, n*n) {
			add(int64(pair/n), int64(pair%n))
		}
	}
	shape, last := d.random.IntN(8), int64(n-1)
	for tries := 0; len(edges) < count; tries++ {
		u, v := d.uniform(0, last), d.uniform(0, last)
		switch {
		case tries > count:
		case shape == 0: // short edges, which keep distances long
			v = near(u, last, d.uniform(1, 3))
		case shape == 1: // hubs
			v = d.anyMagnitude(0, last)
		case shape == 2: // a crowded corner
			u, v = u/2, v/2
		}
		add(u, v)
	}
	return edges
}

// disguise mostly hides how a graph was built, by shuffling labels, ends and lines.
func (d *drawer) disguise(g *syntax.Graph, edges []syntax.Edge, first int64, n int) {
	var labels []int
	if d.random.IntN(4) > 0 && n <= 4*len(edges)+64 && (!g.Dag || !g.V.Lo.Uses(g.U)) {
		labels = d.sample(n, n)
	}
	turn := !g.Dag && (!g.Directed || !g.Simple || g.Tree) && d.random.IntN(4) > 0
	for i, e := range edges {
		if labels != nil {
			e = syntax.Edge{U: int64(labels[e.U]), V: int64(labels[e.V])}
		}
		if turn && d.random.IntN(2) == 0 {
			e = syntax.Edge{U: e.V, V: e.U}
		}
		edges[i] = syntax.Edge{U: first + e.U, V: first + e.V}
	}
	if d.random.IntN(4) > 0 {
		d.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
}
