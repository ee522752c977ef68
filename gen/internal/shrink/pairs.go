package shrink

import (
	"math"
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// pairs lists each lowerable leaf with the next few.
func pairs(v *view) (found [][2]int) {
	leaves := slices.DeleteFunc(v.lowerable(), func(at int) bool { return !isInteger(v.nodes[at]) })
	reach := 6
	if len(leaves) > medium {
		reach = 1
	}
	for i, first := range leaves {
		for _, second := range leaves[i+1 : min(len(leaves), i+1+reach)] {
			found = append(found, [2]int{first, second})
		}
	}
	return found
}

// slide moves the first of a pair toward its goal by up to most, and the second
// by as much in the given direction.
func (s *Search) slide(v *view, pair [2]int, most uint64, up bool) {
	a, b := v.nodes[pair[0]], v.nodes[pair[1]]
	d := func(left uint64) *choice.Node {
		step := most - left
		moved := b.Value - int64(step)
		if up {
			moved = b.Value + int64(step)
		}
		return v.apply(patch{pair[0]: a.WithValue(away(a, a.Distance()-step)), pair[1]: b.WithValue(wrap(b, moved))})
	}
	if left, found := s.firstOf(d, most, 0, most-1); found {
		s.bisect(d, 0, left)
	}
}

// lowerPairs lowers two values by the same amount, which keeps their difference.
func (s *Search) lowerPairs() {
	each(s, pairs, func(v *view, pair [2]int) {
		a, b := v.nodes[pair[0]], v.nodes[pair[1]]
		s.slide(v, pair, min(a.Distance(), b.Distance()), b.Value < b.Goal)
	})
}

// lowerTogether moves all the large values at once: by one amount, which keeps
// their differences, or by one factor, which keeps their ratios.
func (s *Search) lowerTogether() {
	for _, large := range []uint64{1 << 20, 1 << 4} {
		v := s.view
		least := uint64(math.MaxUint64)
		leaves := v.within(0, func(n *choice.Node) bool {
			if !isInteger(n) || n.Distance() < large {
				return false
			}
			least = min(least, n.Distance())
			return true
		})
		if len(leaves) < 2 {
			continue
		}
		shifted := func(left uint64) *choice.Node {
			return v.mapped(leaves, func(n *choice.Node) int64 { return away(n, n.Distance()-least+left) })
		}
		scaled := func(left uint64) *choice.Node {
			return v.mapped(leaves, func(n *choice.Node) int64 {
				high, low := bits.Mul64(n.Distance(), left)
				distance, _ := bits.Div64(high, low, least)
				return away(n, distance)
			})
		}
		if left, found := s.firstOf(shifted, least, 0, least-1); found {
			s.bisect(shifted, 0, left)
		} else if left, found := s.firstOf(scaled, least, 1, least/2); found {
			s.bisect(scaled, 0, left)
		}
	}
}

// shiftBetweenPairs moves an amount from one value to a later one, which keeps their sum.
func (s *Search) shiftBetweenPairs() {
	each(s, pairs, func(v *view, pair [2]int) {
		a, b := v.nodes[pair[0]], v.nodes[pair[1]]
		s.slide(v, pair, a.Distance(), b.Value > b.Goal)
	})
}

// swapValues exchanges two leaves, or two values wherever they occur, as in renaming vertices.
func (s *Search) swapValues() {
	leaves := func(v *view) []int { return v.within(0, (*choice.Node).IsLeaf) }
	sweep(s, func(v *view) []int { return v.lowerable() }, func(v *view, first int, emit emit) {
		a, tried := v.nodes[first], 0
		for second := first + 1; second < min(len(v.nodes), first+medium) && tried < 4 && emit(nil); second++ {
			b := v.nodes[second]
			if b.Kind != a.Kind || compareLeaves(a.WithValue(b.Value), a) >= 0 || b.WithValue(a.Value).Value != a.Value {
				continue
			}
			tried++
			emit(v.apply(patch{first: a.WithValue(b.Value), second: b.WithValue(a.Value)}))
			later := slices.DeleteFunc(leaves(v), func(at int) bool { return at < first || v.nodes[at].Kind != a.Kind })
			emit(v.mapped(later, func(n *choice.Node) int64 {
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
