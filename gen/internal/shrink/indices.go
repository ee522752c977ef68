package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// indexGuesses guesses which leaves are indices into n things. Known bounds
// tell; otherwise any small number after the count may be one, or only those
// at certain places in their row, as in "u v weight" or "kind l r".
func (s *Search) indexGuesses(v *view, count, n int) [][]int {
	var bounded, small, leading, trailing []int
	column := 0
	for at := max(count+1, 1); at < len(v.nodes); at++ {
		if column++; v.parent[at] != v.parent[at-1] {
			column = 0
		}
		node, row := v.nodes[at], v.length(int(v.parent[at]))
		if !isInteger(node) || node.Value < 0 || node.Value > int64(n) || count > 0 && s.route.text && v.parent[at] == v.parent[count] {
			continue
		}
		small = append(small, at)
		if node.Hi <= int64(n) {
			bounded = append(bounded, at)
		}
		if row > 1 && row <= 4 && row != n || row == 2 || row == 3 {
			if column < 2 {
				leading = append(leading, at)
			}
			if column > 0 {
				trailing = append(trailing, at)
			}
		}
	}
	if s.route.read == nil {
		return distinctGuesses([][]int{bounded, small})
	}
	return distinctGuesses([][]int{leading, small, trailing})
}

// renumberingCuts lowers the indices that pointed past the deleted elements.
func renumberingCuts(s *Search, v *view, c cut, emit emit) {
	count := none
	for at := range c.values {
		count = at
	}
	if s.route.text && c.run.at == 0 && c.run.bounds == nil {
		s.contract(v, c, emit)
	}
	if count > c.run.at && c.run.at > 0 {
		count = none
	}
	guesses := s.indexGuesses(v, count, c.run.length+1)
	if len(guesses) > 0 && c.run.at > 0 {
		outside := slices.DeleteFunc(slices.Clone(slices.MaxFunc(guesses, func(a, b []int) int { return len(a) - len(b) })),
			func(at int) bool { return v.holds(c.run.at, at) })
		guesses = distinctGuesses(append(guesses, outside))
	}
	for _, indices := range guesses {
		for base := range 3 { // a list of parents from 1 starts at vertex 2
			if !emit(nil) {
				return
			}
			emit(c.renumbered(v, indices, base))
		}
	}
	if c.run.at > 0 {
		emit(c.reranked(v))
	}
}

// renumbered makes the cut, taking base as the index of the first element. It is nil if no index moves.
func (c cut) renumbered(v *view, indices []int, base int) *choice.Node {
	from, to := int64(c.elements.from+base), int64(c.elements.to+base)
	if !slices.ContainsFunc(indices, func(at int) bool { return v.nodes[at].Value >= from }) {
		return nil
	}
	heirs := c.heirs(v, from)
	return c.apply(v, func(at int, n *choice.Node) int64 {
		switch _, isIndex := slices.BinarySearch(indices, at); {
		case !isIndex || n.Value < from:
			return n.Value
		case n.Value < to:
			return heirs[n.Value-from]
		}
		return n.Value - (to - from)
	})
}

// heirs says where an index of each deleted element should point: at the
// element's own parent if it names one, or else at the element before the cut.
func (c cut) heirs(v *view, first int64) []int64 {
	heirs := make([]int64, c.elements.len())
	kids := v.nodes[c.run.at].Kids
	for i := range heirs {
		heirs[i] = max(first-1, 0)
		n := kids[min(c.spans[c.run.at].from+i, len(kids)-1)]
		for len(n.Kids) > 0 {
			n = n.Kids[0]
		}
		if parent := n.Value; parent >= first && parent < first+int64(i) {
			heirs[i] = heirs[parent-first]
		} else if parent >= 0 && parent < first {
			heirs[i] = parent
		}
	}
	return heirs
}

// reranked makes the cut in a permutation, closing the gaps. It is nil for any other list.
func (c cut) reranked(v *view) *choice.Node {
	kids := v.nodes[c.run.at].Kids
	values := make([]int64, len(kids))
	for i, kid := range kids {
		values[i] = kid.Value
	}
	gone := c.spans[c.run.at]
	lost := slices.Sorted(slices.Values(values[gone.from:gone.to]))
	slices.Sort(values)
	for i, value := range values {
		if value != values[0]+int64(i) {
			return nil
		}
	}
	return c.apply(v, func(at int, n *choice.Node) int64 {
		if _, parallel := c.spans[int(v.parent[at])]; !parallel {
			return n.Value
		}
		below, _ := slices.BinarySearch(lost, n.Value)
		return n.Value - int64(below)
	})
}
