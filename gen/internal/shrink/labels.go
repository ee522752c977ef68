package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// labels is a guess that some leaves are vertices or positions, of which the leaf count says how many there are.
type labels struct {
	count   int
	indices []int
	base    int64
}

func (v *view) labelGuesses(count int) (guesses []labels) {
	n := v.nodes[count].Value
	if n < 2 || n > int64(max(1<<20, len(v.nodes))) { // a larger number is no count, and a table for it would be dear
		return nil
	}
	for _, indices := range v.indexGuesses(count, int(n)) {
		for _, base := range []int64{1, 0} {
			if !slices.ContainsFunc(indices, func(at int) bool { return v.nodes[at].Value == (1-base)*n }) {
				guesses = append(guesses, labels{count, indices, base})
			}
		}
	}
	return guesses
}

// merged makes the cut, and merges each set of labels into its least. Lists with an
// element for each label lose those that go.
func (l labels) merged(v *view, c cut, sets edit.Sets) *choice.Node {
	gone := edit.Map(edit.Identity(len(sets)), func(x int) bool { return sets.Find(x) != x })
	return l.without(v, c, gone, sets.Find)
}

// without makes the cut and deletes some labels. Any index of one points at its heir instead.
func (l labels) without(v *view, c cut, gone []bool, newTarget func(int) int) *choice.Node {
	if !slices.Contains(gone, true) {
		return v.root()
	}
	numbers := edit.Renumber(gone)
	p := patch{l.count: v.nodes[l.count].WithValue(int64(len(gone) - edit.Count(gone)))}
	for at, value := range c.values {
		if at != l.count {
			p[at] = v.nodes[at].WithValue(value)
		}
	}
	for _, at := range l.indices {
		if _, taken := p[at]; !taken {
			p[at] = v.nodes[at].WithValue(l.base + int64(numbers[newTarget(int(v.nodes[at].Value-l.base))]))
		}
	}
	for at := l.count; at < len(v.nodes); at++ {
		if lengthMayBeSet(v.nodes[at]) && v.length(at) == len(gone) && !l.isRow(v, at) {
			for x, kid := range v.kids(at) {
				if gone[x] {
					p[kid] = nil
				}
			}
		}
	}
	if rows, ok := c.spans[c.sequence.at]; ok {
		for _, kid := range v.kids(c.sequence.at)[rows.From:rows.To] {
			p[kid] = nil
		}
	}
	return v.apply(p)
}

// isRow is true of a list that holds labels, such as an edge.
func (l labels) isRow(v *view, list int) bool {
	i, _ := slices.BinarySearch(l.indices, list)
	return i < len(l.indices) && v.holds(list, l.indices[i]) && (v.length(list) <= 4 || v.size(list) > 1+2*v.length(list))
}

// dropIndices lowers a count of vertices or positions by removing those that
// nothing names, and then, if they are few, by merging each into a lower one.
func dropIndices(s *treeSearch, pieces int) {
	counts := func(v *view) []int {
		if v.format == ofText {
			return headerNumbers(v, 0)
		}
		return v.scalars(len(v.nodes) - 1)
	}
	offerAtEach(s, counts, func(v *view, count int, out *offers) {
		for _, l := range v.labelGuesses(count) {
			n := int(v.nodes[count].Value)
			unnamed, itself := slices.Repeat([]bool{true}, n), func(x int) int { return x }
			for _, label := range v.values(l.indices) {
				unnamed[label-l.base] = false
			}
			out.add(l.without(v, cut{}, unnamed, itself))
			unnamed[0], unnamed[n-1] = false, false // often the source and the target
			out.add(l.without(v, cut{}, unnamed, itself))
			for x := 1; x < n && n <= min(pieces, medium) && out.wanted; x++ {
				sets := edit.NewSets(n)
				sets.Join(x-1, x)
				out.add(l.merged(v, cut{}, sets))
			}
		}
	})
}

// contract deletes lines that are edges, and merges the two ends of each.
func (v *view) contract(c cut, out *offers) {
	if c.sequence.count == none || len(c.spans) > 1 {
		return
	}
	gone := c.spans[0]
	for _, count := range numbersOn(v, int(v.parent[c.sequence.count])) {
		for _, l := range v.labelGuesses(count) {
			if sets, ok := l.joined(v.root().Kids[gone.From:gone.To], int(v.nodes[count].Value)); ok && out.wanted {
				out.add(l.merged(v, c, sets))
			}
		}
	}
}

// joined returns the sets of vertices that the edges join, unless a line is no edge.
func (l labels) joined(edges []*choice.Node, n int) (edit.Sets, bool) {
	sets := edit.NewSets(n)
	for _, edge := range edges {
		if len(edge.Kids) < 2 {
			return nil, false
		}
		a, b := edge.Kids[0].Value-l.base, edge.Kids[1].Value-l.base
		if min(a, b) < 0 || max(a, b) >= int64(n) {
			return nil, false
		}
		sets.Join(int(a), int(b))
	}
	return sets, true
}
