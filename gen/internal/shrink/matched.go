package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// Some elements can go only together: a bracket with its partner, or the same
// letter of two words that must stay equal.

// longestPaired is the longest sequence of which every two elements are tried.
const longestPaired = 16

// eachPair visits every two positions of a short sequence, while more are wanted.
func eachPair(length int, out *offers, visit func(first, second int)) {
	if length < 4 || length > longestPaired {
		return
	}
	for first := range length {
		for second := first + 1; second < length && out.wanted; second++ {
			visit(first, second)
		}
	}
}

// deletePairs moves one element next to another, and deletes both.
func deletePairs(s *treeSearch) {
	heaviest := func(v *view) []sequence { return edit.First(v.sequences(), coarse) }
	offerAtEach(s, heaviest, func(v *view, r sequence, out *offers) {
		if r.count != unknown || len(v.nodes) > changeNodes {
			return
		}
		parallel := v.columns(r.at, none)[0]
		eachPair(r.length, out, func(first, second int) {
			order := slices.Insert(slices.Delete(edit.Identity(r.length), second, second+1), first+1, second)
			moved := newView(v.reordered(parallel, order), v.format)
			for _, c := range moved.listCuts(r, between(first, first+2)) {
				out.add(c.apply(moved, nil))
			}
		})
	})
}

func cutPairs(s *treeSearch) {
	heaviest := func(v *view) []placedAxis { return edit.First(v.allAxes(), coarse) }
	offerAtEach(s, heaviest, func(v *view, axis placedAxis, out *offers) {
		if v.size(axis.at) <= changeNodes {
			eachPair(axis.Length, out, func(first, second int) { v.offerRecords(axis.at, axis.CutPair(first, second), out) })
		}
	})
}

// shortenEqualLists deletes the same element from lists that are equal.
func shortenEqualLists(s *treeSearch) {
	lists := func(v *view) []int {
		if len(v.nodes) > changeNodes {
			return nil
		}
		return v.all(func(n *choice.Node) bool { return isList(n) && int64(len(n.Kids)) > n.Lo })
	}
	offerAtEach(s, lists, func(v *view, first int, out *offers) {
		list := v.nodes[first]
		equals := slices.DeleteFunc(lists(v), func(at int) bool { return !equal(v.nodes[at], list) })
		for i := 0; len(equals) > 1 && equals[0] == first && i < len(list.Kids); i++ {
			p := patch{}
			for _, at := range equals {
				p[v.kids(at)[i]] = nil
			}
			out.add(v.apply(p))
		}
	})
}
