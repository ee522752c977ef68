package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// Some elements can go only together: a bracket with its partner, or the same
// letter of two words that must stay equal.

// longestPaired is the longest sequence of which every two elements are tried.
const longestPaired = 16

// eachPair visits every two positions of a short sequence, while emit wants more.
func eachPair(length int, emit emit, visit func(first, second int)) {
	if length < 4 || length > longestPaired {
		return
	}
	for first := range length {
		for second := first + 1; second < length && emit(nil); second++ {
			visit(first, second)
		}
	}
}

// deletePairs moves one element next to another, and deletes both.
func (s *Search) deletePairs() {
	heaviest := func(*view) []run { return s.sequences()[:min(len(s.sequences()), coarse)] }
	sweep(s, heaviest, func(v *view, r run, emit emit) {
		if r.count != unknown || len(v.nodes) > changeNodes {
			return
		}
		parallel := v.columns(r.at, none)[0]
		eachPair(r.length, emit, func(first, second int) {
			order := slices.Insert(slices.Delete(identity(r.length), second, second+1), first+1, second)
			moved := newView(v.reordered(parallel, order))
			for _, c := range s.listCuts(moved, r, span{first, first + 2}) {
				emit(c.apply(moved, nil))
			}
		})
	})
}

func (s *Search) cutPairs() {
	heaviest := func(v *view) []placedAxis { return v.allAxes()[:min(len(v.allAxes()), coarse)] }
	sweep(s, heaviest, func(v *view, axis placedAxis, emit emit) {
		if v.size(axis.at) <= changeNodes {
			eachPair(axis.Length, emit, func(first, second int) { v.offerRecords(axis.at, axis.CutPair(first, second), emit) })
		}
	})
}

// shortenTwins deletes the same element from lists that are equal.
func (s *Search) shortenTwins() {
	lists := func(v *view) []int {
		if len(v.nodes) > changeNodes {
			return nil
		}
		return v.within(0, func(n *choice.Node) bool { return isList(n) && int64(len(n.Kids)) > n.Lo })
	}
	sweep(s, lists, func(v *view, first int, emit emit) {
		list := v.nodes[first]
		twins := slices.DeleteFunc(lists(v), func(at int) bool { return !equal(v.nodes[at], list) })
		for i := 0; len(twins) > 1 && twins[0] == first && i < len(list.Kids); i++ {
			c := cut{spans: map[int]span{}}
			for _, at := range twins {
				c.spans[at] = span{i, i + 1}
			}
			emit(c.apply(v, nil))
		}
	})
}
