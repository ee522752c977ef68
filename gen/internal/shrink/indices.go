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
			from, to := int64(c.elements.from+base), int64(c.elements.to+base)
			heirs := c.heirs(v, from)
			changed := false
			tree := c.apply(v, func(at int, n *choice.Node) int64 {
				if _, isIndex := slices.BinarySearch(indices, at); !isIndex || n.Value < from {
					return n.Value
				}
				changed = true
				if n.Value < to {
					return heirs[n.Value-from]
				}
				return n.Value - (to - from)
			})
			if changed {
				emit(tree)
			}
		}
	}
	if c.run.at > 0 {
		emit(c.reranked(v))
	}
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

// labels is a guess that some leaves are vertices or positions, of which the leaf count says how many there are.
type labels struct {
	count   int
	indices []int
	base    int64
}

func (s *Search) labelGuesses(v *view, count int) (guesses []labels) {
	n := v.nodes[count].Value
	if n < 2 || n > 1<<24 {
		return nil
	}
	for _, indices := range s.indexGuesses(v, count, int(n)) {
		for _, base := range []int64{1, 0} {
			if !slices.ContainsFunc(indices, func(at int) bool { return v.nodes[at].Value == (1-base)*n }) {
				guesses = append(guesses, labels{count, indices, base})
			}
		}
	}
	return guesses
}

// merged makes the cut, and merges each label x into into[x], which is x itself
// for a label that stays and otherwise a lower one. Lists with an element for
// each label lose those that go.
func (l labels) merged(v *view, c cut, into []int) *choice.Node {
	renamed, kept := make([]int64, len(into)), int64(0)
	for x, target := range into {
		if target == x {
			renamed[x] = kept
			kept++
		} else {
			renamed[x] = renamed[max(target, 0)]
		}
	}
	if int(kept) == len(into) {
		return nil
	}
	p := patch{l.count: v.nodes[l.count].WithValue(kept)}
	for at, value := range c.values {
		if at != l.count {
			p[at] = v.nodes[at].WithValue(value)
		}
	}
	for _, at := range l.indices {
		if _, taken := p[at]; !taken {
			p[at] = v.nodes[at].WithValue(l.base + renamed[v.nodes[at].Value-l.base])
		}
	}
	for at := l.count; at < len(v.nodes); at++ {
		if linked(v.nodes[at]) && v.length(at) == len(into) && !l.isRow(v, at) {
			for x, kid := range v.kids(at) {
				if into[x] != x {
					p[kid] = nil
				}
			}
		}
	}
	if gone, ok := c.spans[c.run.at]; ok {
		for _, kid := range v.kids(c.run.at)[gone.from:gone.to] {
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

func identity(n int) []int {
	into := make([]int, n)
	for x := range into {
		into[x] = x
	}
	return into
}

// dropIndices lowers a count of vertices or positions by removing those that
// nothing names, and then, if they are few, by merging each into a lower one.
func (s *Search) dropIndices(pieces int) {
	counts := func(v *view) []int {
		found := s.scalars(v, len(v.nodes)-1)
		if s.route.text {
			found = headerNumbers(v, 0)
		}
		return found
	}
	sweep(s, counts, func(v *view, count int, emit emit) {
		for _, l := range s.labelGuesses(v, count) {
			n := int(v.nodes[count].Value)
			named := slices.Repeat([]int{none}, n)
			for _, at := range l.indices {
				x := int(v.nodes[at].Value - l.base)
				named[x] = x
			}
			emit(l.merged(v, cut{}, named))
			named[0], named[n-1] = 0, n-1 // often the source and the target
			emit(l.merged(v, cut{}, named))
			for x := 1; x < n && n <= min(pieces, medium) && emit(nil); x++ {
				into := identity(n)
				into[x] = x - 1
				emit(l.merged(v, cut{}, into))
			}
		}
	})
}

// contract deletes lines that are edges, and merges the two ends of each.
func (s *Search) contract(v *view, c cut, emit emit) {
	if c.run.count == none || len(c.spans) > 1 {
		return
	}
	gone := c.spans[0]
	for _, count := range numbersOn(v, int(v.parent[c.run.count])) {
		for _, l := range s.labelGuesses(v, count) {
			if into, ok := l.joined(v.root().Kids[gone.from:gone.to], int(v.nodes[count].Value)); ok && emit(nil) {
				emit(l.merged(v, c, into))
			}
		}
	}
}

// joined returns the lowest vertex that the edges join each vertex to.
func (l labels) joined(edges []*choice.Node, n int) ([]int, bool) {
	into := identity(n)
	find := func(x int) int {
		for into[x] != x {
			into[x] = into[into[x]]
			x = into[x]
		}
		return x
	}
	for _, edge := range edges {
		if len(edge.Kids) < 2 {
			return nil, false
		}
		a, b := edge.Kids[0].Value-l.base, edge.Kids[1].Value-l.base
		if min(a, b) < 0 || max(a, b) >= int64(n) {
			return nil, false
		}
		x, y := find(int(a)), find(int(b))
		into[max(x, y)] = min(x, y)
	}
	return into, true
}
