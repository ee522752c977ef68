package draw

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// plan holds the values that a loop settles before its first repetition: the
// edges of a graph, or distinct combinations that fill most of their range.
type plan struct {
	graph  *syntax.Graph
	edges  []shape.Edge
	weight *syntax.Field
	taken  map[syntax.Edge]struct{} // of a simple graph, once an edge has been drawn freely
	free   bool                     // this repetition is off the plan

	polygon *syntax.Polygon
	corners []shape.Point

	keys   []*syntax.Field
	picked []int // numbers whose digits, in mixed radix, are the keys
}

func (d *drawer) plan(l *syntax.Loop, count int) (p plan, ok bool) {
	if l.Graph != nil {
		p.graph, p.weight = l.Graph, weightOf(l)
		p.edges, ok = d.edges(l, p.weight, count)
		return p, ok
	}
	if l.Polygon != nil {
		p.polygon = l.Polygon
		p.corners, ok = d.corners(l, count)
		return p, ok
	}
	for _, fields := range l.Distinct {
		if count == 0 || slices.ContainsFunc(fields, func(f *syntax.Field) bool { return !isPlain(f) }) || !syntax.Independent(l, fields) {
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
			return plan{keys: fields, picked: shape.Sample(d.random, int(room), count)}, true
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
			e.U, e.V = e.V, e.U
		}
		if p.weight != nil {
			d.planned[p.weight.Slot] = plannedValue{value: e.Weight, set: e.Weight != 0 && retry == 0 && d.style.recipe != nil, isWish: true}
		}
		p.free = retry >= maxRetries/2
		d.recheck = d.recheck || p.free || retry > 0 && g.Directed
		d.planned[g.U.Slot], d.planned[g.V.Slot] = plannedValue{value: e.U, set: !p.free}, plannedValue{value: e.V, set: !p.free}
	}
	if c := p.polygon; c != nil {
		d.planned[c.X.Slot], d.planned[c.Y.Slot] = plannedValue{value: p.corners[i].X, set: true}, plannedValue{value: p.corners[i].Y, set: true}
	}
	if p.keys == nil {
		return
	}
	digits := int64(p.picked[i])
	for _, f := range p.keys {
		lo, hi, _ := d.Bounds(f)
		radix := (hi-lo)/f.Step + 1
		d.planned[f.Slot], digits = plannedValue{value: lo + digits%radix*f.Step, set: retry < 2}, digits/radix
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
			p.taken[g.Key(syntax.Edge{U: planned.U, V: planned.V})] = struct{}{}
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
