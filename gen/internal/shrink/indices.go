package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// indexGuesses guesses which leaves are indices into n things. Known bounds
// tell; otherwise any small number after the count may be one, or only those
// at certain places in their row, as in "u v weight" or "kind l r".
func (v *view) indexGuesses(count, n int) [][]int {
	var bounded, small, leading, trailing []int
	column := 0
	for at := max(count+1, 1); at < len(v.nodes); at++ {
		column++
		if v.parent[at] != v.parent[at-1] {
			column = 0
		}
		node, row := v.nodes[at], v.length(int(v.parent[at]))
		if !isInteger(node) || node.Value < 0 || node.Value > int64(n) || count > 0 && v.format == ofText && v.parent[at] == v.parent[count] {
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
	if v.format == ofChoices {
		return distinctGuesses([][]int{bounded, small})
	}
	return distinctGuesses([][]int{leading, small, trailing})
}

// renumberingCuts lowers the indices that pointed past the deleted elements.
func renumberingCuts(v *view, c cut, out *offers) {
	count := none
	for at := range c.values {
		count = at
	}
	if v.format == ofText && c.sequence.at == 0 && c.sequence.bounds == nil {
		v.contract(c, out)
	}
	if count > c.sequence.at && c.sequence.at > 0 {
		count = none
	}
	guesses := v.indexGuesses(count, c.sequence.length+1)
	if len(guesses) > 0 && c.sequence.at > 0 {
		outside := slices.DeleteFunc(slices.Clone(slices.MaxFunc(guesses, func(a, b []int) int { return len(a) - len(b) })),
			func(at int) bool { return v.holds(c.sequence.at, at) })
		guesses = distinctGuesses(append(guesses, outside))
	}
	for _, indices := range guesses {
		for base := range 3 { // a list of parents from 1 starts at vertex 2
			if out.wanted {
				out.add(c.renumbered(v, indices, base))
			}
		}
	}
	if c.sequence.at > 0 {
		out.add(c.reranked(v))
	}
}

// renumbered makes the cut, taking base as the index of the first element, unless no index would move.
func (c cut) renumbered(v *view, indices []int, base int) *choice.Node {
	gone := between(c.elements.From+base, c.elements.To+base)
	if slices.Max(v.values(indices)) < int64(gone.From) {
		return v.root()
	}
	newTargets := c.newTargets(v, int64(gone.From))
	return c.apply(v, func(at int, n *choice.Node) int64 {
		if _, isIndex := slices.BinarySearch(indices, at); !isIndex {
			return n.Value
		}
		return edit.RenumberIndex(n.Value, gone, func(place int) int64 { return newTargets[place] })
	})
}

// newTargets says where an index of each deleted element should point: at the
// element's own parent if it names one, or else at the element before the cut.
func (c cut) newTargets(v *view, first int64) []int64 {
	newTargets := make([]int64, c.elements.Len())
	kids := v.nodes[c.sequence.at].Kids
	for i := range newTargets {
		newTargets[i] = max(first-1, 0)
		n := kids[min(c.spans[c.sequence.at].From+i, len(kids)-1)]
		for len(n.Kids) > 0 {
			n = n.Kids[0]
		}
		if parent := n.Value; parent >= first && parent < first+int64(i) {
			newTargets[i] = newTargets[parent-first]
		} else if parent >= 0 && parent < first {
			newTargets[i] = parent
		}
	}
	return newTargets
}

// reranked makes the cut and closes the gaps, if the list is a permutation.
func (c cut) reranked(v *view) *choice.Node {
	values, gone := v.values(v.kids(c.sequence.at)), c.spans[c.sequence.at]
	all, lost := edit.NewRanking(values), edit.NewRanking(values[gone.From:gone.To])
	if len(all) != len(values) || all[len(all)-1]-all[0] != int64(len(all)-1) {
		return v.root()
	}
	return c.apply(v, func(at int, n *choice.Node) int64 {
		if _, parallel := c.spans[int(v.parent[at])]; !parallel {
			return n.Value
		}
		return lost.CloseGaps(n.Value)
	})
}
