package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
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

// hoist replaces a scope by a like one inside it, and then by its simplest form.
func (s *Search) hoist(pieces int) {
	scopes := func(v *view) []int {
		return v.heaviest(v.within(0, func(n *choice.Node) bool {
			return n.Kind == choice.Group && slices.ContainsFunc(n.Kids, func(kid *choice.Node) bool { return !kid.IsLeaf() })
		}), pieces)
	}
	sweep(s, scopes, func(v *view, at int, emit emit) {
		outer := v.nodes[at]
		var inner []int
		for i := at + 1; i < int(v.end[at]); i++ {
			if list := v.nodes[v.parent[i]]; v.nodes[i].Kind == choice.Group && alike(outer, v.nodes[i]) && (!isList(list) || outer.Tag != nil) {
				inner = append(inner, i)
			}
		}
		for _, i := range v.heaviest(inner, min(pieces, medium)) {
			emit(v.apply(patch{at: v.nodes[i]}))
		}
		if at > 0 && s.route.read == nil {
			emit(v.apply(patch{at: outer.WithKids(nil)}))
		}
	})
}

// joinLists moves the elements of a list to the front of the next one at its depth.
func (s *Search) joinLists(pieces int) {
	if s.route.text {
		return
	}
	lists := func(v *view) []int {
		found := v.within(0, func(n *choice.Node) bool { return isList(n) && len(n.Kids) > 0 })
		return found[:min(len(found), pieces)]
	}
	sweep(s, lists, func(v *view, first int, emit emit) {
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
			emit(v.apply(patch{element: nil, second: p[second]}))
		}
		if moved > 0 {
			emit(v.apply(p))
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
func (s *Search) zeroChunks(pieces int) {
	halving(func() int { return len(s.view.lowerable()) }, pieces, func(width int) {
		if width == 1 { // lowerEach does this, and more
			return
		}
		var leaves []int
		sweep(s, func(v *view) []span {
			leaves = v.lowerable()
			return chunks(len(leaves), width)
		}, func(v *view, chunk span, emit emit) {
			emit(v.mapped(leaves[chunk.from:chunk.to], func(n *choice.Node) int64 { return n.Goal }))
			if s.route.read != nil { // the true lower bound is often 1
				emit(v.mapped(leaves[chunk.from:chunk.to], func(n *choice.Node) int64 { return min(n.Value, n.Goal+1) }))
			}
		})
	})
}

// sortLists sorts each list, or failing that swaps neighbours; parallel lists follow.
func (s *Search) sortLists() {
	lists := func(v *view) []int {
		return v.within(0, func(n *choice.Node) bool { return isList(n) && len(n.Kids) > 1 })
	}
	sweep(s, lists, func(v *view, at int, emit emit) {
		keys := make([][]uint64, v.length(at))
		for i, kid := range v.nodes[at].Kids {
			keys[i] = ranks(nil, kid)
		}
		sorted := identity(len(keys))
		slices.SortStableFunc(sorted, func(a, b int) int { return slices.Compare(keys[a], keys[b]) })
		if slices.IsSorted(sorted) {
			return
		}
		columns := v.columns(at, none)
		reorder := func(order []int) {
			for _, lists := range columns {
				emit(v.reordered(lists, order))
			}
		}
		reorder(sorted)
		for i := 1; i < len(keys) && emit(nil); i++ {
			if slices.Compare(keys[i], keys[i-1]) < 0 {
				order := identity(len(keys))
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
			kids := make([]*choice.Node, len(order))
			for i, from := range order {
				kids[i] = list.Kids[from]
			}
			p[at] = list.WithKids(kids)
		}
	}
	return v.apply(p)
}
