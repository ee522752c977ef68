package read

import (
	"math"
	"strings"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/shape"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func (r *Reader) loop(l *syntax.Loop) bool {
	fewest, most, ok := r.repetitions(l)
	if !ok {
		return false
	}
	var keys syntax.KeySets
	var pairs []syntax.Edge // the edges or corners
	var starts []int
	first, second := pairOf(l)
	if first != nil {
		room := min(most, len(r.Text)/4)
		pairs, starts = make([]syntax.Edge, 0, room), make([]int, 0, room+1)
	}
	nodes, i := len(r.nodes), 0
	for ; l.Count == nil && !r.takeSentinel(l) || l.Count != nil && i < most; i++ {
		row := len(r.nodes)
		if !r.repetition(l, i, most, &keys) {
			return false
		}
		if first != nil {
			pairs, starts = append(pairs, syntax.Edge{U: r.Values[first.Slot], V: r.Values[second.Slot]}), append(starts, r.lineStart)
		}
		r.gather(row, choice.Node{Kind: choice.Group})
	}
	if i < fewest {
		return r.fail(r.lineStart, "the block from line %d of the spec comes %d times, but must come at least %d", l.Line, i, fewest)
	}
	if r.Largest != nil && l.Repeats != nil {
		r.Largest[l.Repeats.Slot] = max(r.Largest[l.Repeats.Slot], int64(i))
	}
	culprit, fault := 0, ""
	if l.Graph != nil {
		culprit, fault = r.graphFault(l.Graph, pairs)
	} else if l.Polygon != nil {
		culprit, fault = polygonFault(l.Polygon, edit.Map(pairs, func(e syntax.Edge) shape.Point { return shape.Point{X: e.U, Y: e.V} }))
	}
	if fault != "" {
		return r.fail(append(starts, r.lineStart)[culprit], "%s", fault)
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: int64(fewest), Hi: int64(most), Tag: l})
	return true
}

func (r *Reader) repetitions(l *syntax.Loop) (fewest, most int, ok bool) {
	switch {
	case l.Count != nil:
		most, ok = r.count(l.Count, l.Place)
		return most, most, ok
	case l.Bounded:
		lo, hi, _ := r.Bounds(l.Repeats)
		return int(min(lo, math.MaxInt)), int(min(hi, math.MaxInt)), true
	}
	return 0, syntax.MaxValues, true
}

// pairOf returns the fields that the repetitions of a loop make a graph or a polygon of, or nil.
func pairOf(l *syntax.Loop) (first, second *syntax.Field) {
	switch {
	case l.Graph != nil:
		return l.Graph.U, l.Graph.V
	case l.Polygon != nil:
		return l.Polygon.X, l.Polygon.Y
	}
	return nil, nil
}

func (r *Reader) repetition(l *syntax.Loop, i, most int, keys *syntax.KeySets) bool {
	start := r.at
	if l.Count == nil && r.at == len(r.Text) {
		return r.fail(r.at, "the input ends without the line %q", strings.Join(l.Sentinel, " "))
	}
	if l.Bounded && i >= most {
		r.skipBlankLines()
		return r.fail(r.at, "the block from line %d of the spec may come at most %d times", l.Line, most)
	}
	r.BeginRepetition(l, i)
	if !r.proceed() || !r.block(l.Body) {
		return false
	}
	if l.Count == nil && r.at == start {
		return r.fail(r.at, "unexpected %s", syntax.Quote(r.peek()))
	}
	if f := l.Symmetric; f != nil && r.RowLength(f) != most {
		return r.fail(r.lineStart, "a symmetric matrix of %d rows cannot have %d columns", most, r.RowLength(f))
	}
	if fields := r.AddKeys(l, keys); fields != nil {
		return r.fail(r.lineStart, "an earlier line has the same %s", joinNames(fields))
	}
	return true
}

func joinNames(fields []*syntax.Field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return strings.Join(names, ", ")
}

func (r *Reader) count(e *syntax.Expr, at syntax.Place) (int, bool) {
	count, ok := r.Length(e)
	switch {
	case !ok:
		return 0, r.fail(r.token, "the count on line %d of the spec is negative or has no value", at.Line)
	case count > syntax.MaxValues:
		return 0, r.fail(r.token, "the count on line %d of the spec is %d, but an input can hold at most %d values", at.Line, count, syntax.MaxValues)
	}
	return count, true
}

// takeSentinel reads the line that ends an until loop, if it comes next.
func (r *Reader) takeSentinel(l *syntax.Loop) bool {
	start := r.at
	r.skipBlankLines()
	matches := l.Sentinel != nil || r.at == len(r.Text)
	for _, token := range l.Sentinel {
		if matches = matches && r.peek() == token; matches {
			r.at += len(token)
		}
	}
	if !matches || r.peek() != "" {
		r.at = start
		return false
	}
	r.at = min(r.at+1, len(r.Text))
	r.AddSentinel(l)
	return true
}
