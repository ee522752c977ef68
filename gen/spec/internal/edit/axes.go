package edit

import (
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/shrink"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// axis is a count and what depends on it, or a list that sets its own length.
type axis struct {
	*Grammar
	record *choice.Node
	owner  *choice.Node // the group that holds target
	target *choice.Node
	field  *syntax.Field // nil for an until loop
	length int
	uses   *usage // found on first use
}

// axisKey is the nth place at which something gives an axis.
type axisKey struct {
	tag any
	nth int
}

// longestAxis leaves a huge range of vertices to the passes that lower numbers.
const longestAxis = 1 << 25

// Axes lists the directions in which a record can get shorter.
func (g *Grammar) Axes(record *choice.Node) (axes []shrink.Axis) {
	// In a large record the light axes can wait until it has shrunk.
	least, met := record.Size()/4096, map[any]int{}
	var walk func(owner *choice.Node) int
	walk = func(owner *choice.Node) int {
		size, first := 1, len(axes)
		var own []int
		for _, n := range owner.Kids {
			if n.Kids != nil {
				size += walk(n)
			} else {
				size++
			}
			if a, ok := g.axisAt(record, owner, n); ok {
				met[n.Tag]++
				own = append(own, len(axes))
				axes = append(axes, a.export(axisKey{n.Tag, met[n.Tag]}))
			}
		}
		for _, i := range own {
			axes[i].Weight = size + min(axes[i].Length, size)
		}
		if size <= least {
			axes = axes[:first]
		}
		return size
	}
	walk(record)
	return axes
}

func (g *Grammar) axisAt(record, owner, n *choice.Node) (axis, bool) {
	a := axis{Grammar: g, record: record, owner: owner, target: n, length: len(n.Kids)}
	switch tag := n.Tag.(type) {
	case *syntax.Field:
		if n.Kind != choice.Int || !tag.IsNumber() || !tag.Counts && !g.ranges[tag.Slot] || n.Value > longestAxis {
			return a, false
		}
		a.field, a.length = tag, int(max(n.Value, 0))
		// A lower bound such as n-1 falls too if the axis of n is cut, but not with this one.
		return a, n.Value > max(n.Lo, 0)
	case *read.Letters:
		a.field = (*syntax.Field)(tag)
		return a, int64(a.length) > n.Lo
	case *syntax.Loop:
		return a, tag.Count == nil && a.length > 0
	}
	return a, false
}

func (a axis) export(key axisKey) shrink.Axis {
	return shrink.Axis{Key: key, Length: a.length, Cuts: a.cuts, CutPair: a.cutPair, Unused: a.unused}
}

// fewest is how far the axis may shrink.
func (a *axis) fewest() int { return int(max(a.target.Lo, 0)) }

func (a *axis) cuts(from, to int, thorough bool) iter.Seq[*choice.Node] {
	return func(yield func(*choice.Node) bool) {
		if to-from == a.length && a.fewest() < a.length { // all, or as many as may go
			from = a.fewest()
		}
		a.removals(edit.Span{From: from, To: to}.Flags(a.length), thorough, yield)
	}
}

func (a *axis) cutPair(first, second int) iter.Seq[*choice.Node] {
	return func(yield func(*choice.Node) bool) {
		gone := make([]bool, a.length)
		gone[first], gone[second] = true, true
		a.removals(gone, false, yield)
	}
}

func (a *axis) removals(gone []bool, thorough bool, yield func(*choice.Node) bool) {
	deleted := edit.Count(gone)
	if a.length-deleted < a.fewest() {
		return
	}
	for _, how := range a.styles(gone, deleted == 1, thorough) {
		if !yield(a.remove(gone, how)) {
			return
		}
	}
}

func (a *axis) unused(yield func(*choice.Node) bool) {
	if u := a.usage(); !u.rows || u.connected {
		return
	}
	gone := make([]bool, a.length)
	for i, named := range a.usage().named {
		gone[i] = !named
	}
	for range 2 {
		if slices.Contains(gone, true) && slices.Contains(gone, false) && !yield(a.remove(gone, deletion{renumber: everywhere})) {
			return
		}
		if !gone[0] && !gone[a.length-1] {
			return
		}
		gone[0], gone[a.length-1] = false, false // often the source and the target
	}
}

// styles lists the ways to delete positions that make a difference here, likeliest first.
func (a *axis) styles(gone []bool, single, thorough bool) (styles []deletion) {
	u := a.usage()
	add := func(applies bool, how deletion) {
		if applies {
			styles = append(styles, how)
		}
	}
	add(true, deletion{renumber: everywhere, rerank: true})
	add(u.spare && (thorough || !u.connected), deletion{renumber: everywhere, rerank: true, dropRows: true})
	add(u.arrays && !u.permutation || u.scalars, deletion{renumber: inRows})
	if !thorough {
		return styles
	}
	add(u.rows, deletion{})
	add(u.scalars, deletion{renumber: inRows, subtract: true, rerank: true})
	add(u.permutation, deletion{renumber: everywhere})
	add(u.permutation, deletion{renumber: everywhere, dropRows: true, byValue: true})
	add(u.rows || u.arrays || u.scalars, deletion{renumber: everywhere, rerank: true, forward: true})
	add(u.layout, deletion{renumber: everywhere, rerank: true, otherLayout: true})
	const mostHeirs = 12
	for heir := range gone {
		add(single && (u.links != nil || u.rows && !u.ranges) && a.length <= mostHeirs && !gone[heir], deletion{renumber: everywhere, heir: heir + 1})
	}
	return styles
}
