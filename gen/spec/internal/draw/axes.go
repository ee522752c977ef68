package draw

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

const (
	mostAxes = 99 // that a case's index can name
	// leastValueAxis is the range below which a value cannot slow a reference.
	leastValueAxis = 16
)

// Axis is a size or value that can grow alone. Alternatives may each have a field of its name.
type Axis struct {
	gen.Axis
	Fields   []*syntax.Field
	supports []*syntax.Field // the sizes that must grow for it to have room
}

// findAxes lists the sizes, and then the values.
func (g *Generator) findAxes() (axes []Axis) {
	for _, isValue := range []bool{false, true} {
		for _, f := range g.spec.Fields {
			if !varies(f) || isSize(f) == isValue || isValue && (f.Hi.Op != syntax.OpConstant || f.Words != nil || f.Members != nil || f.Chain != nil) {
				continue
			}
			at := slices.IndexFunc(axes, func(a Axis) bool { return a.Name == f.Name && a.IsValue == isValue })
			if at < 0 && len(axes) == mostAxes {
				continue
			}
			own := Axis{Axis: gen.Axis{Name: f.Name, IsValue: isValue}, Fields: []*syntax.Field{f}}
			if isValue {
				own.Most = max(f.Hi.Value, -max(f.Least, -math.MaxInt64)) / f.Unit()
			} else {
				own.supports = supportsOf(f, nil)
				own.Most = g.mostOf(&own)
			}
			switch {
			case at >= 0:
				axes[at].Fields, axes[at].Most = append(axes[at].Fields, f), max(axes[at].Most, own.Most)
			case !isValue || own.Most >= leastValueAxis:
				axes = append(axes, own)
			}
		}
	}
	return axes
}

// supportsOf adds the sizes on which the upper limit of a size depends.
func supportsOf(f *syntax.Field, supports []*syntax.Field) []*syntax.Field {
	for _, e := range append([]*syntax.Expr{f.Hi}, f.Checks...) {
		e.Names(func(other *syntax.Field) {
			if other.Slot < f.Slot && !slices.Contains(supports, other) {
				supports = supportsOf(other, append(supports, other))
			}
		})
	}
	return supports
}

// reachOf is how large an axis can be when its supports have the given size, and all others are small.
func (g *Generator) reachOf(a *Axis, support int64) int64 {
	return g.project(func(f *syntax.Field) int64 {
		switch {
		case f == a.Fields[0]:
			return math.MaxInt64
		case slices.Contains(a.supports, f):
			return support
		}
		return 1
	}).Values[a.Fields[0].Slot]
}

// mostOf tries both extremes, since a support may give room, as in k:1..n, or take it, as in n*k <= 1e6.
func (g *Generator) mostOf(a *Axis) int64 { return max(g.reachOf(a, 1), g.reachOf(a, math.MaxInt64)) }

// supportFor is the least size of its supports at which an axis has room for a size.
func (g *Generator) supportFor(a *Axis, size int64) int64 {
	size = min(size, a.Most)
	if a.supports == nil || g.reachOf(a, 1) >= size {
		return 1
	}
	return largestSize(math.MaxInt64-1, func(support int64) bool { return g.reachOf(a, support) < size }) + 1
}
