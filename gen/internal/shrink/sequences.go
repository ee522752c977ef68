package shrink

import (
	"cmp"
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// sequence is a guess that some children of a node are elements of a sequence.
// Wrong guesses cost little: what they propose is not valid, or not simpler.
type sequence struct {
	at     int   // the node
	start  int   // the child at which the first element begins
	length int   // in elements
	bounds []int // where each element begins, and the last ends, if they are not one child each
	count  int   // the leaf that gives the length: a position, none or unknown
	flat   bool  // the elements are bare draws, of a width still to be found
	blocks int   // if above 1, this many arrays of the same length follow one another
	weight int
}

const (
	none    = -1
	unknown = -2
)

// children returns the children that hold the given elements.
func (r sequence) children(elements span) span {
	if r.bounds != nil {
		return between(r.bounds[elements.From], r.bounds[elements.To])
	}
	return between(r.start+elements.From, r.start+elements.To)
}

// sequences lists the sequences of the current tree, heaviest first.
func (v *view) sequences() []sequence {
	if v.guessed != nil {
		return v.guessed
	}
	found := []sequence{}
	if v.format == ofText {
		found = append(found, lineSequences(v)...)
	}
	// In a large tree the light sequences can wait until it has shrunk.
	least := len(v.nodes) / 4096
	for at, n := range v.nodes {
		switch {
		case v.size(at) <= least:
		case isList(n) && len(n.Kids) > 0 && (at > 0 || v.format != ofText):
			found = append(found, sequence{at: at, length: len(n.Kids), count: unknown, weight: v.size(at)})
		case n.Kind == choice.Group && v.format == ofChoices && len(n.Kids) > 1:
			found = append(found, flatSequences(v, at)...)
		}
	}
	slices.SortStableFunc(found, func(a, b sequence) int { return cmp.Compare(b.weight, a.weight) })
	v.guessed = found
	return found
}

// flatSequences finds draws that may count the draws after them in the same scope,
// as in a generator that draws n and then loops n times.
func flatSequences(v *view, group int) (found []sequence) {
	kids := v.kids(group)
	for i, at := range kids {
		n, after := v.nodes[at], len(kids)-i-1
		if mayCount(n) && n.Value <= int64(after) {
			length := int(n.Value)
			if isCountWord(n) && length < after {
				length++ // a word holds the count less its lower bound, which is often 1
			}
			found = append(found, sequence{at: group, start: i + 1, length: length, count: at, flat: true, weight: after})
		}
	}
	return found
}

// readList is true of lists read from a value, whose true bounds are not known.
func readList(n *choice.Node) bool { return n.Lo == 0 && n.Hi == math.MaxInt64 }

// lengthMayBeSet is true of lists whose length may be set by something else.
func lengthMayBeSet(n *choice.Node) bool { return isList(n) && (n.Lo == n.Hi || readList(n)) }

// scalars lists the integers outside a list that may describe it, nearest first:
// counts, capacities, indices.
func (v *view) scalars(list int) []int {
	if v.format == ofText {
		return headerNumbers(v, list)
	}
	const most = 12
	var before, after []int
	for at := 0; at < len(v.nodes) && len(after) < most; at++ {
		switch parent := int(v.parent[at]); {
		case at > 0 && isList(v.nodes[parent]) && !v.holds(at, list), isList(v.nodes[at]) && (at == list || !v.holds(at, list)):
			at = int(v.end[at]) - 1
		case isInteger(v.nodes[at]) && at < list:
			before = append(before, at)
		case isInteger(v.nodes[at]):
			after = append(after, at)
		}
	}
	if len(before) > most { // the nearest, and the very first
		before = slices.Delete(before, most/3, len(before)-2*most/3)
	}
	slices.Reverse(before)
	return append(before, after...)
}

// counts lists the scalars that equal a list's length, then those that are one off.
func (v *view) counts(list int) (found []int) {
	scalars := v.scalars(list)
	for _, excess := range []int{0, 1, -1} {
		for _, at := range scalars {
			drawnLater := at > list && v.format == ofChoices
			if v.nodes[at].Value == int64(v.length(list)+excess) && !drawnLater && len(found) < 3 {
				found = append(found, at)
			}
		}
	}
	return found
}

// columns guesses which lists are parallel to a list. Each guess includes the list itself.
func (v *view) columns(list, count int) [][]int {
	n := v.length(list)
	var peers, same, square, near []int
	for at := max(count, 0); at < len(v.nodes); at++ {
		if node := v.nodes[at]; at == list || isList(node) && !v.holds(at, list) {
			if v.depth[at] == v.depth[list] {
				peers = append(peers, at)
			}
			switch excess := len(node.Kids) - n; {
			case at != list && !lengthMayBeSet(node) || excess < -1 || excess > 1:
			case excess != 0 && !v.holds(list, at):
				near = append(near, at)
			case excess == 0 && at != list && v.holds(list, at):
				square = append(square, at)
			case excess == 0:
				same = append(same, at)
			}
		}
	}
	if !slices.Contains(same, list) {
		return [][]int{{list}}
	}
	block := around(peers, list, func(at int) bool { _, ok := slices.BinarySearch(same, at); return ok })
	guesses := [][]int{block, same, slices.Concat(same, square), slices.Concat(same, near), {list}}
	return distinctGuesses(guesses)
}

// around returns the unbroken stretch of matching places that holds centre.
func around(places []int, centre int, match func(int) bool) []int {
	from := slices.Index(places, centre)
	to := from + 1
	for from > 0 && match(places[from-1]) {
		from--
	}
	for to < len(places) && match(places[to]) {
		to++
	}
	return places[from:to]
}

func distinctGuesses(guesses [][]int) (distinct [][]int) {
	for _, guess := range guesses {
		if len(guess) > 0 && !slices.ContainsFunc(distinct, func(other []int) bool { return slices.Equal(guess, other) }) {
			distinct = append(distinct, guess)
		}
	}
	return distinct
}
