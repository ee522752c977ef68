package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// labels is a guess that some leaves are vertices or positions, of which the leaf count says how many there are.
type labels struct {
	count   int
	indices []int
	base    int64
}

func (s *Search) labelGuesses(v *view, count int) (guesses []labels) {
	n := v.nodes[count].Value
	if n < 2 || n > int64(max(1<<20, len(v.nodes))) { // a larger number is no count, and a table for it would be dear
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
