package shrink

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// dial gives the tree for each distance from the goal; nil if there is none.
type dial func(distance uint64) *choice.Node

// away returns the value at a distance from the goal, on the side where the leaf is.
func away(n *choice.Node, distance uint64) int64 {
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

// firstOf tries distances below a limit in order, and returns the one accepted.
func (s *Search) firstOf(d dial, limit uint64, distances ...uint64) (uint64, bool) {
	i, found := s.firstAt(0, len(distances), func(i int, emit emit) {
		if distances[i] < limit {
			emit(d(distances[i]))
		}
	})
	return distances[i], found
}

// bisect finds the least failing distance above passes, given that fails does.
func (s *Search) bisect(d dial, passes, fails uint64) {
	for passes+1 < fails {
		// The probes of a search in which every one passes, so that they can run side by side.
		var probes []uint64
		for low := passes; low+1 < fails; probes = append(probes, low) {
			low = midpoint(low, fails)
		}
		accepted, found := s.firstOf(d, fails, probes...)
		if !found {
			return
		}
		if i := slices.Index(probes, accepted); i > 0 {
			passes = probes[i-1]
		}
		fails = accepted
	}
}

// midpoint halves the number of bits while the ends are far apart, and then the gap.
func midpoint(low, high uint64) uint64 {
	if a, b := bits.Len64(low), bits.Len64(high); b-a > 2 {
		return 1 << ((a + b) / 2)
	}
	return low + (high-low)/2
}

// descend searches below from, unless a small step shows that there is nothing to gain.
func (s *Search) descend(d dial, passes, from uint64) {
	if from <= passes+1 {
		return
	}
	if accepted, found := s.firstOf(d, from, from-1, max(from-2, passes+1)); found {
		s.bisect(d, passes, accepted)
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
func (s *Search) lower(v *view, leaves []int) {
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
	if s.try(func(emit emit) {
		for _, near := range append(nearGoal(n, reach), simplerChars(v, n)...) {
			emit(set(near))
		}
	}) {
		return
	}
	if above := n.Goal + int64(n.Distance()); n.Value < n.Goal && above > n.Goal && above <= n.Hi && s.try(func(emit emit) { emit(set(above)) }) {
		n = n.WithValue(above)
	}
	s.descend(func(distance uint64) *choice.Node { return set(away(n, distance)) }, reach, n.Distance())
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
	return slices.Sorted(maps.Keys(used))[:min(len(used), 4)]
}

// lowerFloat finds the fewest decimal places that still fail, and the least value with that many.
func (s *Search) lowerFloat(n *choice.Node, set func(int64) *choice.Node) {
	f := choice.FromOrdinal(n.Value)
	to := func(f float64) *choice.Node { return set(choice.Ordinal(f)) }
	if s.try(func(emit emit) { emit(set(n.Goal)); emit(to(1)); emit(to(math.Abs(f))) }) {
		return
	}
	for places := range min(value.Places(f), value.MaxPlaces) + 1 {
		unit := math.Pow10(int(places))
		scaled := math.Abs(f) * unit
		if scaled >= 1<<53 {
			break
		}
		d := func(steps uint64) *choice.Node { return to(math.Copysign(float64(steps)/unit, f)) }
		if places == value.Places(f) {
			s.descend(d, 0, uint64(math.Round(scaled)))
			return
		}
		if steps, found := s.firstOf(d, math.MaxUint64, uint64(scaled), uint64(scaled)+1); found {
			s.bisect(d, 0, steps)
			return
		}
	}
	s.descend(func(distance uint64) *choice.Node { return set(away(n, distance)) }, 0, n.Distance())
}

func (s *Search) lowerEach() {
	each(s, func(v *view) []int { return v.within(0, (*choice.Node).IsLeaf) }, func(v *view, at int) {
		if v.nodes[at].Distance() > 0 {
			s.lower(v, []int{at})
		}
	})
}

// equalLeaves groups the lowerable leaves by kind and value, in order of first appearance.
func equalLeaves(v *view) (groups [][]int) {
	type key struct {
		kind  choice.Kind
		value int64
	}
	index := map[key]int{}
	for _, at := range v.lowerable() {
		k := key{v.nodes[at].Kind, v.nodes[at].Value}
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], at)
	}
	return groups
}

// lowerEqual replaces the elements of lists by their ranks, for failures that depend
// only on order, and then lowers each set of equal values as one.
func (s *Search) lowerEqual() {
	sweep(s, func(v *view) []int { return v.heaviest(v.within(0, isList), coarse) }, func(v *view, list int, emit emit) {
		leaves := v.within(list, isInteger)
		values := make([]int64, len(leaves))
		for i, at := range leaves {
			values[i] = v.nodes[at].Value
		}
		slices.Sort(values)
		if values = slices.Compact(values); len(values) > 2 {
			for base := range int64(2) {
				emit(v.mapped(leaves, func(n *choice.Node) int64 {
					place, _ := slices.BinarySearch(values, n.Value)
					return n.Goal + base + int64(place)
				}))
			}
		}
	})
	each(s, equalLeaves, func(v *view, group []int) {
		if len(group) > 1 {
			s.lower(v, group)
		}
	})
}

// lowerThoroughly is for failures that come and go as a value falls, such as
// those that depend on a remainder, a digit or a bit.
func (s *Search) lowerThoroughly() {
	each(s, equalLeaves, func(v *view, group []int) {
		n := v.nodes[group[0]]
		if n.Kind == choice.Float {
			return
		}
		values := nearGoal(n, 8)
		distance := n.Distance()
		for _, smaller := range []uint64{distance / 10, distance / 2, distance % 1000, distance % 100, distance & (distance - 1),
			distance &^ (1 << (bits.Len64(distance) - 1)), distance - 10, distance - 4, distance - 3} {
			if smaller < distance {
				values = append(values, away(n, smaller))
			}
		}
		values = append(values, n.Goal-(away(n, distance-1)-n.Goal))
		slices.SortStableFunc(values, func(a, b int64) int { return compareLeaves(n.WithValue(a), n.WithValue(b)) })
		s.try(func(emit emit) {
			for _, to := range values {
				if len(group) > 1 {
					emit(v.mapped(group, func(*choice.Node) int64 { return to }))
				}
				for _, at := range group[:min(len(group), 2)] {
					emit(v.with(at, to))
				}
			}
		})
	})
}
