package shrink

import (
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// pairs lists each lowerable leaf with the next few.
func pairs(v *view) (found [][2]int) {
	leaves := slices.DeleteFunc(v.lowerable(), func(at int) bool { return !isInteger(v.nodes[at]) })
	reach := 6
	if len(leaves) > medium {
		reach = 1
	}
	for i, first := range leaves {
		for _, second := range edit.First(leaves[i+1:], reach) {
			found = append(found, [2]int{first, second})
		}
	}
	return found
}

// movePair moves the first of a pair toward its goal by up to most, and the second
// by as much in the given direction.
func (s *treeSearch) movePair(v *view, pair [2]int, most uint64, up bool) {
	a, b := v.nodes[pair[0]], v.nodes[pair[1]]
	s.distances(func(left uint64) *choice.Node {
		step := most - left
		moved := b.Value - int64(step)
		if up {
			moved = b.Value + int64(step)
		}
		return v.apply(patch{pair[0]: a.WithValue(atDistance(a, a.Distance()-step)), pair[1]: b.WithValue(wrap(b, moved))})
	}).BisectFrom(0, 0, most-1)
}

// lowerPairs lowers two values by the same amount, which keeps their difference.
func lowerPairs(s *treeSearch) {
	visitEachPlace(s, pairs, func(v *view, pair [2]int) {
		a, b := v.nodes[pair[0]], v.nodes[pair[1]]
		s.movePair(v, pair, min(a.Distance(), b.Distance()), b.Value < b.Goal)
	})
}

// lowerTogether moves all the large values at once: by one amount, which keeps
// their differences, or by one factor, which keeps their ratios.
func lowerTogether(s *treeSearch) {
	for _, large := range []uint64{1 << 20, 1 << 4} {
		v := s.view
		leaves := v.all(func(n *choice.Node) bool { return isInteger(n) && n.Distance() >= large })
		if len(leaves) < 2 {
			continue
		}
		least := slices.Min(edit.Map(leaves, func(at int) uint64 { return v.nodes[at].Distance() }))
		shifted := func(left uint64) *choice.Node {
			return v.mapped(leaves, func(n *choice.Node) int64 { return atDistance(n, n.Distance()-least+left) })
		}
		scaled := func(left uint64) *choice.Node {
			return v.mapped(leaves, func(n *choice.Node) int64 {
				high, low := bits.Mul64(n.Distance(), left)
				distance, _ := bits.Div64(high, low, least)
				return atDistance(n, distance)
			})
		}
		if !s.distances(shifted).BisectFrom(0, 0, least-1) {
			s.distances(scaled).BisectFrom(0, 1, least/2)
		}
	}
}

// shiftBetweenPairs moves an amount from one value to a later one, which keeps their sum.
func shiftBetweenPairs(s *treeSearch) {
	visitEachPlace(s, pairs, func(v *view, pair [2]int) {
		a, b := v.nodes[pair[0]], v.nodes[pair[1]]
		s.movePair(v, pair, a.Distance(), b.Value > b.Goal)
	})
}

// swapValues exchanges two leaves, or two values wherever they occur, as in renaming vertices.
func swapValues(s *treeSearch) {
	offerAtEach(s, (*view).lowerable, func(v *view, first int, out *offers) {
		a, tried := v.nodes[first], 0
		for second := first + 1; second < min(len(v.nodes), first+medium) && tried < 4 && out.wanted; second++ {
			b := v.nodes[second]
			if b.Kind != a.Kind || compareLeaves(a.WithValue(b.Value), a) >= 0 || b.WithValue(a.Value).Value != a.Value {
				continue
			}
			tried++
			out.add(v.apply(patch{first: a.WithValue(b.Value), second: b.WithValue(a.Value)}))
			later := slices.DeleteFunc(edit.Identity(len(v.nodes))[first:], func(at int) bool { return v.nodes[at].Kind != a.Kind })
			out.add(v.mapped(later, func(n *choice.Node) int64 {
				switch n.Value {
				case a.Value:
					return b.Value
				case b.Value:
					return a.Value
				}
				return n.Value
			}))
		}
	})
}
