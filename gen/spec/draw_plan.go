package spec

// plan holds the values that a loop settles before its first repetition: the
// edges of a graph, or distinct combinations that fill most of their range.
type plan struct {
	graph *graph
	edges []edge
	taken map[edge]struct{} // of a simple graph, once an edge has been drawn freely
	free  bool              // this repetition is off the plan

	keys   []*field
	picked []int // numbers whose digits, in mixed radix, are the keys
}

func (d *drawer) plan(l *loop, count int) (p plan, ok bool) {
	if l.graph != nil {
		p.graph = l.graph
		p.edges, ok = d.edges(l, count)
		return p, ok
	}
	for _, fields := range l.distinct {
		if count == 0 || !independent(l, fields) {
			continue
		}
		room := 1.0
		for _, f := range fields {
			lo, hi, _ := d.bounds(f)
			room *= float64((uint64(hi)-uint64(lo))/uint64(f.step)) + 1
		}
		if room < float64(count) {
			return p, d.fail(l.place, "there are too few distinct values")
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
			e = edge{e.v, e.u}
		}
		p.free = retry >= maxRetries/2
		d.recheck = d.recheck || p.free || retry > 0 && g.directed
		d.planned[g.u.slot], d.planned[g.v.slot] = plannedValue{e.u, !p.free}, plannedValue{e.v, !p.free}
	}
	if p.keys == nil {
		return
	}
	digits := int64(p.picked[i])
	for _, f := range p.keys {
		lo, hi, _ := d.bounds(f)
		radix := (hi-lo)/f.step + 1
		d.planned[f.slot], digits = plannedValue{lo + digits%radix*f.step, retry < 2}, digits/radix
	}
}

// allows checks an edge that the block drew itself.
func (p *plan) allows(d *drawer) bool {
	if !p.free {
		return true
	}
	g := p.graph
	e := g.key(edge{d.values[g.u.slot], d.values[g.v.slot]})
	if g.simple && p.taken == nil {
		p.taken = make(map[edge]struct{}, len(p.edges))
		for _, planned := range p.edges {
			p.taken[g.key(planned)] = struct{}{}
		}
	}
	if _, taken := p.taken[e]; taken || e.u == e.v && (g.simple || g.dag) {
		return false
	}
	if g.simple {
		p.taken[e] = struct{}{}
	}
	return true
}

// accept ends a repetition.
func (p *plan) accept(d *drawer) {
	for _, f := range p.keys {
		d.planned[f.slot].set = false
	}
}

// parent picks from lo..hi, the earlier vertices, so as to grow a tree of some shape.
func (d *drawer) parent(shape int, lo, hi int64) int64 {
	span := uint64(hi) - uint64(lo)
	switch shape {
	case 0, 1: // a path
		return hi
	case 2: // a star
		return lo
	case 3: // a caterpillar
		return lo + int64(min(span, (max(span, 1)-1)|1))
	case 4: // a binary tree
		return lo + int64(span/2)
	case 5, 6: // deep, with short branches
		return hi - int64(min(span, d.random.Uint64N(3)))
	case 7: // a few hubs
		return d.anyMagnitude(lo, hi)
	}
	return d.uniform(lo, hi)
}

// edges builds a graph on 0..n-1, with every edge of a dag going up, and then relabels it.
func (d *drawer) edges(l *loop, count int) ([]edge, bool) {
	g := l.graph
	first, n := d.vertices(g)
	pairs := float64(n) * float64(n-1) / 2
	if g.directed && !g.dag {
		pairs *= 2
	}
	switch {
	case g.tree && count != n-1:
		return nil, d.fail(l.place, "a tree has one edge fewer than it has vertices")
	case g.connected && count < n-1:
		return nil, d.fail(l.place, "there are too few edges to connect the vertices")
	case count > 0 && (n == 0 || g.dag && n == 1) || g.simple && float64(count) > pairs:
		return nil, d.fail(l.place, "there are more edges than the graph can have")
	}
	edges := make([]edge, 0, count)
	if shape := d.random.IntN(16); g.connected || d.random.IntN(4) == 0 {
		for child := 1; child < n && len(edges) < count; child++ {
			edges = append(edges, edge{d.parent(shape, 0, int64(child-1)), int64(child)})
		}
		if g.directed && d.random.IntN(4) > 0 {
			d.unroot(g, edges)
		}
	}
	edges = d.moreEdges(g, edges, n, count, pairs)
	d.disguise(g, edges, first, n)
	return edges, true
}

// unroot gives the edges of a tree any directions, or one vertex would always reach
// all the others. It renames the vertices, so that those of a dag can still go up.
func (d *drawer) unroot(g *graph, edges []edge) {
	names := d.sample(len(edges)+1, len(edges)+1)
	for i, e := range edges {
		u, v := int64(names[e.u]), int64(names[e.v])
		edges[i] = edge{min(u, v), max(u, v)}
		if !g.dag && d.random.IntN(2) == 0 {
			edges[i] = edge{max(u, v), min(u, v)}
		}
	}
}

func (d *drawer) moreEdges(g *graph, edges []edge, n, count int, pairs float64) []edge {
	if len(edges) == count {
		return edges
	}
	var seen map[edge]struct{}
	if g.simple {
		seen = make(map[edge]struct{}, count)
		for _, e := range edges {
			seen[e] = struct{}{}
		}
	}
	add := func(u, v int64) {
		e := g.key(edge{u, v})
		if g.dag && u > v {
			e = edge{v, u}
		}
		if _, taken := seen[e]; !taken && len(edges) < count && (u != v || !g.simple && !g.dag) {
			if edges = append(edges, e); g.simple {
				seen[e] = struct{}{}
			}
		}
	}
	if g.simple && pairs < 2*float64(count) { // dense: go through all the pairs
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
func (d *drawer) disguise(g *graph, edges []edge, first int64, n int) {
	var labels []int
	if d.random.IntN(4) > 0 && n <= 4*len(edges)+64 && (!g.dag || !g.v.lo.uses(g.u)) {
		labels = d.sample(n, n)
	}
	turn := !g.dag && (!g.directed || !g.simple || g.tree) && d.random.IntN(4) > 0
	for i, e := range edges {
		if labels != nil {
			e = edge{int64(labels[e.u]), int64(labels[e.v])}
		}
		if turn && d.random.IntN(2) == 0 {
			e = edge{e.v, e.u}
		}
		edges[i] = edge{first + e.u, first + e.v}
	}
	if d.random.IntN(4) > 0 {
		d.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
}
