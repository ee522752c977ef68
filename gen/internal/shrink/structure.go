package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/value"
)

// alike guesses whether two scopes come from the same generator or type, by how they begin.
func alike(a, b *choice.Node) bool {
	switch {
	case a.Kind != b.Kind || a.Kind == choice.Opaque:
		return false
	case a.Kind != choice.Group:
		return a.Kind == choice.List || isWord(a) || a.Lo == b.Lo
	case a.Tag != nil || b.Tag != nil:
		return a.Tag == b.Tag || value.IsInterface(a) && value.IsInterface(b)
	}
	return len(a.Kids) > 0 && len(b.Kids) > 0 && alike(a.Kids[0], b.Kids[0])
}

// replaceByPart replaces a scope by a like one inside it, and then by its simplest form.
func replaceByPart(s *treeSearch, pieces int) {
	scopes := func(v *view) []int {
		return v.heaviest(v.all(func(n *choice.Node) bool {
			return n.Kind == choice.Group && slices.ContainsFunc(n.Kids, func(kid *choice.Node) bool { return !kid.IsLeaf() })
		}), pieces)
	}
	offerAtEach(s, scopes, func(v *view, at int, out *offers) {
		outer := v.nodes[at]
		var inner []int
		for i := at + 1; i < int(v.end[at]); i++ {
			if list := v.nodes[v.parent[i]]; v.nodes[i].Kind == choice.Group && alike(outer, v.nodes[i]) && (!isList(list) || outer.Tag != nil) {
				inner = append(inner, i)
			}
		}
		for _, i := range v.heaviest(inner, min(pieces, medium)) {
			out.add(v.apply(patch{at: v.nodes[i]}))
		}
		if at > 0 && v.format == ofChoices {
			out.add(v.apply(patch{at: outer.WithKids(nil)}))
		}
	})
}

// joinLists moves the elements of a list to the front of the next one at its depth.
func joinLists(s *treeSearch, pieces int) {
	lists := func(v *view) []int {
		return edit.First(v.all(func(n *choice.Node) bool { return isList(n) && len(n.Kids) > 0 }), pieces)
	}
	offerAtEach(s, lists, func(v *view, first int, out *offers) {
		second := int(v.end[first])
		for second < len(v.nodes) && (!isList(v.nodes[second]) || v.depth[second] != v.depth[first] || v.length(second) == 0) {
			second++
		}
		if second == len(v.nodes) {
			return
		}
		a, b := v.nodes[first], v.nodes[second]
		if a.Lo != b.Lo || a.Hi != b.Hi || a.Lo == a.Hi {
			return
		}
		moved := min(int64(len(a.Kids)), b.Hi-int64(len(b.Kids)))
		stay := int64(len(a.Kids)) - moved
		p := patch{first: a.WithKids(a.Kids[:stay]), second: b.WithKids(slices.Concat(a.Kids[stay:], b.Kids))}
		if element := v.elementOf(first); stay == 0 && element != none && !v.holds(element, second) {
			out.add(v.apply(patch{element: nil, second: p[second]}))
		}
		if moved > 0 {
			out.add(v.apply(p))
		}
	})
}

// elementOf returns the nearest list element that holds a node.
func (v *view) elementOf(at int) int {
	for ; at > 0; at = int(v.parent[at]) {
		if isList(v.nodes[v.parent[at]]) {
			return at
		}
	}
	return none
}

// zeroChunks sets ever smaller chunks of leaves to their goals.
func zeroChunks(s *treeSearch, pieces int) {
	edit.Halving(func() int { return len(s.view.lowerable()) }, pieces, func(width int) {
		if width == 1 { // lowerEach does this, and more
			return
		}
		var leaves []int
		offerAtEach(s, func(v *view) []span {
			leaves = v.lowerable()
			return edit.Chunks(len(leaves), width)
		}, func(v *view, chunk span, out *offers) {
			v.offerZeroed(leaves[chunk.From:chunk.To], out)
		})
	})
}

// offerZeroed offers the tree with some leaves at their goals.
func (v *view) offerZeroed(leaves []int, out *offers) {
	out.add(v.mapped(leaves, func(n *choice.Node) int64 { return n.Goal }))
	if v.format != ofChoices { // the true lower bound is often 1
		out.add(v.mapped(leaves, func(n *choice.Node) int64 { return min(n.Value, n.Goal+1) }))
	}
}

// sortLists sorts each list, or failing that swaps neighbours; parallel lists follow.
func sortLists(s *treeSearch) {
	lists := func(v *view) []int {
		return v.all(func(n *choice.Node) bool { return isList(n) && len(n.Kids) > 1 })
	}
	offerAtEach(s, lists, func(v *view, at int, out *offers) {
		keys := edit.Map(v.nodes[at].Kids, func(kid *choice.Node) []uint64 { return ranks(nil, kid) })
		sorted := edit.SortedOrder(keys, slices.Compare)
		if slices.IsSorted(sorted) {
			return
		}
		columns := v.columns(at, none)
		reorder := func(order []int) {
			for _, lists := range columns {
				out.add(v.reordered(lists, order))
			}
		}
		reorder(sorted)
		for i := 1; i < len(keys) && out.wanted; i++ {
			if slices.Compare(keys[i], keys[i-1]) < 0 {
				order := edit.Identity(len(keys))
				order[i-1], order[i] = i, i-1
				reorder(order)
			}
		}
	})
}

func (v *view) reordered(lists, order []int) *choice.Node {
	p := patch{}
	for _, at := range lists {
		if list := v.nodes[at]; len(list.Kids) == len(order) {
			p[at] = list.WithKids(edit.Map(order, func(from int) *choice.Node { return list.Kids[from] }))
		}
	}
	return v.apply(p)
}
