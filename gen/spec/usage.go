package spec

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// usage says what depends on an axis.
type usage struct {
	rows, arrays, scalars bool // where there are indices into it
	ranges                bool // some of them bound others, as in l..n
	spare                 bool // some are in rows that another name counts
	connected             bool
	permutation           bool
	layout                bool     // some list is not simply one element for each position
	named                 []bool   // the positions that rows and scalars point at
	links                 [][2]int // the second may merge into the first
}

func (a *axis) usage() *usage {
	if a.uses == nil {
		a.uses = &usage{}
		if a.field != nil {
			a.uses.named = make([]bool, a.length)
			a.survey(a.owner, nil)
		}
	}
	return a.uses
}

// survey looks at a node, which lies in the given loop below the axis, if any.
func (a *axis) survey(n *choice.Node, row *loop) {
	u := a.uses
	if count := countOf(n); count != nil && count.uses(a.field) && len(n.Kids) != a.length {
		u.layout = true
	}
	switch tag := n.Tag.(type) {
	case *letters:
		return
	case *loop:
		row = tag
		a.surveyEdges(tag, n)
	case *field:
		if !tag.pointsAt(a.field) && !tag.isString() {
			return
		}
		if n.Kind == choice.List && !tag.isString() {
			a.surveyArray(tag, n)
		}
		if position, ok := a.position(n, false); ok {
			u.named[position], u.ranges = true, u.ranges || tag.opens
			u.rows, u.scalars = u.rows || row != nil, u.scalars || row == nil && tag.count == nil
			u.layout, u.spare = u.layout || tag.least == 0, u.spare || row != nil && (row.count == nil || !row.count.uses(a.field))
		}
		if row == nil && tag.count != nil && tag.count.uses(a.field) {
			return
		}
		if tag.count != nil && !tag.isString() {
			u.rows, u.spare = true, true
		}
	}
	for _, kid := range n.Kids {
		a.survey(kid, row)
	}
}

func (a *axis) surveyArray(f *field, list *choice.Node) {
	if !f.count.uses(a.field) {
		return
	}
	u := a.uses
	u.arrays, u.permutation, u.layout = true, u.permutation || f.distinct, u.layout || f.least == 0
	for i, kid := range list.Kids {
		a.link(kid, i+a.length-len(list.Kids))
	}
}

// link lets a position merge into any that its element points at.
func (a *axis) link(element *choice.Node, own int) {
	if parent, ok := a.position(element, false); ok && own >= 0 {
		a.uses.links = append(a.uses.links, [2]int{parent, own})
	}
	for _, kid := range element.Kids {
		a.link(kid, own)
	}
}

func (a *axis) surveyEdges(l *loop, list *choice.Node) {
	if l.graph == nil {
		if l.count != nil && l.count.uses(a.field) { // a line for each vertex
			for i, row := range list.Kids {
				a.link(row, i+a.length-len(list.Kids))
			}
		}
		return
	}
	a.uses.connected = a.uses.connected || l.graph.connected && l.graph.u.pointsAt(a.field)
	for _, row := range list.Kids {
		u, uFits := a.position(member(row, l.graph.u), false)
		v, vFits := a.position(member(row, l.graph.v), false)
		if uFits && vFits {
			a.uses.links = append(a.uses.links, [2]int{u, v}, [2]int{v, u})
		}
	}
}

// member returns the node of a field in a group.
func member(group *choice.Node, f *field) *choice.Node {
	return group.Kids[slices.IndexFunc(group.Kids, func(n *choice.Node) bool { return n.Tag == f })]
}

// countOf returns the expression that gives a list's length, if it has one.
func countOf(n *choice.Node) *expr {
	switch tag := n.Tag.(type) {
	case *loop:
		return tag.count
	case *letters:
		if tag.lo == tag.hi {
			return tag.lo
		}
	case *field:
		if n.Kind == choice.List {
			return tag.count
		}
	}
	return nil
}

// position returns the position that a leaf points at, if it is an index into the axis.
func (a *axis) position(n *choice.Node, otherBase bool) (int, bool) {
	f, _ := n.Tag.(*field)
	if n.Kind != choice.Int || !f.pointsAt(a.field) || n.Hi > int64(a.length)+1 {
		return 0, false
	}
	base := int64(1)
	if f.least == 0 && n.Hi < int64(a.length) != otherBase {
		base = 0
	}
	return int(n.Value - base), base <= n.Value && n.Value-base < int64(a.length)
}
