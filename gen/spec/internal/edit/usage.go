package edit

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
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
func (a *axis) survey(n *choice.Node, row *syntax.Loop) {
	u := a.uses
	if count := countOf(n); count != nil && len(n.Kids) != a.length && (count.Uses(a.field) || a.growsWithRow(count)) {
		u.layout = true
	}
	switch tag := n.Tag.(type) {
	case *read.Letters:
		return
	case *syntax.Loop:
		row = tag
		a.surveyEdges(tag, n)
	case *syntax.Field:
		if !a.pointsAt(tag, a.field) && !tag.IsString() {
			return
		}
		if n.Kind == choice.List && !tag.IsString() {
			a.surveyArray(tag, n)
		}
		if position, ok := a.position(n, false); ok {
			u.named[position], u.ranges = true, u.ranges || tag.Opens
			u.rows, u.scalars = u.rows || row != nil, u.scalars || row == nil && tag.Count == nil
			u.layout, u.spare = u.layout || tag.Least == 0, u.spare || row != nil && (row.Count == nil || !row.Count.Uses(a.field))
		}
		if row == nil && tag.Count != nil && tag.Count.Uses(a.field) {
			return
		}
		if tag.Count != nil && !tag.IsString() {
			u.rows, u.spare = true, true
		}
	}
	for _, kid := range n.Kids {
		a.survey(kid, row)
	}
}

func (a *axis) surveyArray(f *syntax.Field, list *choice.Node) {
	if !f.Count.Uses(a.field) {
		return
	}
	u := a.uses
	u.arrays, u.permutation, u.layout = true, u.permutation || f.Distinct, u.layout || f.Least == 0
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

func (a *axis) surveyEdges(l *syntax.Loop, list *choice.Node) {
	if l.Graph == nil {
		if l.Count != nil && l.Count.Uses(a.field) { // a line for each vertex
			for i, row := range list.Kids {
				a.link(row, i+a.length-len(list.Kids))
			}
		}
		return
	}
	a.uses.connected = a.uses.connected || l.Graph.Connected && a.pointsAt(l.Graph.U, a.field)
	for _, row := range list.Kids {
		u, uFits := a.position(member(row, l.Graph.U), false)
		v, vFits := a.position(member(row, l.Graph.V), false)
		if uFits && vFits {
			a.uses.links = append(a.uses.links, [2]int{u, v}, [2]int{v, u})
		}
	}
}

// member returns the node of a field in a group.
func member(group *choice.Node, f *syntax.Field) *choice.Node {
	return group.Kids[slices.IndexFunc(group.Kids, func(n *choice.Node) bool { return n.Tag == f })]
}

// countOf returns the expression that gives a list's length, if it has one.
func countOf(n *choice.Node) *syntax.Expr {
	switch tag := n.Tag.(type) {
	case *syntax.Loop:
		return tag.Count
	case *read.Letters:
		if tag.Lo == tag.Hi {
			return tag.Lo
		}
	case *syntax.Field:
		if n.Kind == choice.List {
			return tag.Count
		}
	}
	return nil
}

// position returns the position that a leaf points at, if it is an index into the axis.
func (a *axis) position(n *choice.Node, otherBase bool) (int, bool) {
	f, _ := n.Tag.(*syntax.Field)
	if n.Kind != choice.Int || !a.pointsAt(f, a.field) || n.Hi > int64(a.length)+1 {
		return 0, false
	}
	base := int64(1)
	if f.Least == 0 && n.Hi < int64(a.length) != otherBase {
		base = 0
	}
	return int(n.Value - base), base <= n.Value && n.Value-base < int64(a.length)
}
