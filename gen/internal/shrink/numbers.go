package shrink

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/value"
)

// atDistance returns the value at a distance from the goal, on the side where the leaf is.
func atDistance(n *choice.Node, distance uint64) int64 {
	if n.Value < n.Goal {
		return n.Goal - int64(distance)
	}
	return n.Goal + int64(distance)
}

// wrap brings a sum back within a leaf's bounds, as overflow would if they are those of an integer type.
func wrap(n *choice.Node, sum int64) int64 {
	if mask := uint64(n.Hi) - uint64(n.Lo); mask >= math.MaxUint8 && mask&(mask+1) == 0 {
		return n.Lo + int64((uint64(sum)-uint64(n.Lo))&mask)
	}
	return sum
}

// distances lets the shared searches move a tree: at gives the tree for each distance from the goal.
func (s *treeSearch) distances(at func(distance uint64) *choice.Node) edit.Trial {
	return func(distances ...uint64) (uint64, bool) {
		i, found := s.firstAt(0, len(distances), func(i int, out *offers) { out.add(at(distances[i])) })
		return distances[i], found
	}
}

// nearGoal lists the first few values in order of simplicity that are simpler than the leaf's own.
func nearGoal(n *choice.Node, reach int64) (values []int64) {
	for step := range reach + 1 {
		for _, near := range slices.Compact([]int64{n.Goal + step, n.Goal - step}) {
			if other := n.WithValue(near); other.Value == near && compareLeaves(other, n) < 0 {
				values = append(values, near)
			}
		}
	}
	return values
}

// lower moves leaves that have the same value toward the goal of the first.
func (s *treeSearch) lower(v *view, leaves []int) {
	n := v.nodes[leaves[0]]
	set := func(to int64) *choice.Node {
		p := make(patch, len(leaves))
		for _, at := range leaves {
			p[at] = v.nodes[at].WithValue(to)
		}
		return v.apply(p)
	}
	if n.Kind == choice.Float {
		s.lowerFloat(n, set)
		return
	}
	const reach = 2
	if s.tryEach(edit.Map(append(nearGoal(n, reach), simplerChars(v, n)...), set)...) {
		return
	}
	above := n.Goal + int64(n.Distance())
	if n.Value < n.Goal && above > n.Goal && above <= n.Hi && s.tryEach(set(above)) {
		n = n.WithValue(above)
	}
	s.distances(func(distance uint64) *choice.Node { return set(atDistance(n, distance)) }).Lower(reach, n.Distance())
}

// simplerChars lists the characters in use that are simpler than n; they are likely to be valid.
func simplerChars(v *view, n *choice.Node) []int64 {
	if n.Kind != choice.Char {
		return nil
	}
	used := map[int64]bool{}
	for _, other := range v.nodes {
		if other.Kind == choice.Char && n.Lo <= other.Value && other.Value < n.Value {
			used[other.Value] = true
		}
	}
	return edit.First(slices.Sorted(maps.Keys(used)), 4)
}

// lowerFloat finds the fewest decimal places that still fail, and the least value with that many.
func (s *treeSearch) lowerFloat(n *choice.Node, set func(int64) *choice.Node) {
	f := choice.FromOrdinal(n.Value)
	to := func(f float64) *choice.Node { return set(choice.Ordinal(f)) }
	if s.tryEach(set(n.Goal), to(1), to(math.Abs(f))) {
		return
	}
	for places := range min(value.Places(f), value.MaxPlaces) + 1 {
		unit := math.Pow10(int(places))
		scaled := math.Abs(f) * unit
		if scaled >= 1<<53 {
			break
		}
		steps := s.distances(func(steps uint64) *choice.Node { return to(math.Copysign(float64(steps)/unit, f)) })
		if places == value.Places(f) {
			steps.Lower(0, uint64(math.Round(scaled)))
			return
		}
		if steps.BisectFrom(0, uint64(scaled), uint64(scaled)+1) {
			return
		}
	}
	s.distances(func(distance uint64) *choice.Node { return set(atDistance(n, distance)) }).Lower(0, n.Distance())
}

// lowerEach lowers one value at a time.
func lowerEach(s *treeSearch) {
	visitEachPlace(s, func(v *view) []int { return v.all((*choice.Node).IsLeaf) }, func(v *view, at int) {
		if v.nodes[at].Distance() > 0 {
			s.lower(v, []int{at})
		}
	})
}

// equalLeaves groups the lowerable leaves by kind and value, in order of first appearance.
func equalLeaves(v *view) [][]int {
	return edit.Group(v.lowerable(), func(at int) [2]int64 { return [2]int64{int64(v.nodes[at].Kind), v.nodes[at].Value} })
}

// rankValues replaces the elements of lists by their ranks, for failures that depend only on order.
func rankValues(s *treeSearch) {
	offerAtEach(s, func(v *view) []int { return v.heaviest(v.all(isList), coarse) }, func(v *view, list int, out *offers) {
		leaves := v.within(list, isInteger)
		ranking := edit.NewRanking(v.values(leaves))
		for base := int64(0); base < 2 && len(ranking) > 2; base++ {
			out.add(v.mapped(leaves, func(n *choice.Node) int64 { return n.Goal + base + ranking.Rank(n.Value) }))
		}
	})
}

// lowerEqual lowers each set of equal values as one.
func lowerEqual(s *treeSearch) {
	visitEachPlace(s, equalLeaves, func(v *view, group []int) {
		if len(group) > 1 {
			s.lower(v, group)
		}
	})
}

// lowerThoroughly is for failures that come and go as a value falls, such as
// those that depend on a remainder, a digit or a bit.
func lowerThoroughly(s *treeSearch) {
	visitEachPlace(s, equalLeaves, func(v *view, group []int) {
		n := v.nodes[group[0]]
		if n.Kind == choice.Float {
			return
		}
		values := nearGoal(n, 8)
		distance := n.Distance()
		for _, smaller := range []uint64{distance / 10, distance / 2, distance % 1000, distance % 100, distance & (distance - 1),
			distance &^ (1 << (bits.Len64(distance) - 1)), distance - 10, distance - 4, distance - 3} {
			if smaller < distance {
				values = append(values, atDistance(n, smaller))
			}
		}
		values = append(values, n.Goal-(atDistance(n, distance-1)-n.Goal))
		slices.SortStableFunc(values, func(a, b int64) int { return compareLeaves(n.WithValue(a), n.WithValue(b)) })
		s.try(func(out *offers) {
			for _, to := range values {
				if len(group) > 1 {
					out.add(v.mapped(group, func(*choice.Node) int64 { return to }))
				}
				for _, at := range edit.First(group, 2) {
					out.add(v.with(at, to))
				}
			}
		})
	})
}
