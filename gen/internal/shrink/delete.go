package shrink

import (
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// cutter proposes trees for a cut.
type cutter func(s *Search, v *view, c cut, emit emit)

func plainCuts(_ *Search, v *view, c cut, emit emit) { emit(c.apply(v, nil)) }

// deleteChunks deletes ever smaller chunks of the heaviest runs.
func (s *Search) deleteChunks(pieces int, propose cutter) {
	for i := 0; i < min(len(s.sequences()), 2*pieces) && !s.stopped(); i++ {
		current := s.follow(s.sequences()[i])
		halving(func() int { return current().length }, pieces, func(width int) {
			sweep(s, func(*view) []span { return chunks(current().length, width) }, func(v *view, elements span, emit emit) {
				s.offerCuts(v, current(), elements, propose, emit)
			})
		})
	}
}

// follow returns a function that finds a run again in the current tree, or an empty run.
func (s *Search) follow(r run) func() run {
	seen := s.view
	return func() run {
		if seen != s.view {
			i := slices.IndexFunc(s.sequences(), r.continuedBy)
			if seen, r = s.view, (run{}); i >= 0 {
				r = s.sequences()[i]
			}
		}
		return r
	}
}

func (r run) continuedBy(later run) bool {
	sameRule := (r.bounds == nil) == (later.bounds == nil) && r.flat == later.flat
	return sameRule && r.at == later.at && r.start == later.start && r.count == later.count && later.length <= r.length
}

func (s *Search) offerCuts(v *view, r run, elements span, propose cutter, emit emit) {
	// In a long list of equal elements, one chunk stands for all.
	if kids, k := v.nodes[r.at].Kids, elements.len(); r.count == unknown && r.length > medium*k && elements.to+k <= len(kids) &&
		slices.EqualFunc(kids[elements.from:elements.to], kids[elements.to:elements.to+k], equal) {
		return
	}
	for _, c := range s.cuts(v, r, elements) {
		if !emit(nil) {
			return
		}
		propose(s, v, c, emit)
	}
}

// deleteAndCompensate deletes one element and makes up for it elsewhere: in a
// neighbour that takes over its value, or a capacity or coordinate that falls.
func (s *Search) deleteAndCompensate() { s.deleteChunks(medium, compensatingCuts) }

func compensatingCuts(s *Search, v *view, c cut, emit emit) {
	gone := c.spans[c.run.at]
	if c.elements.len() > 1 || gone.len() == 0 {
		return
	}
	add := func(at int, amount int64) {
		if _, taken := c.values[at]; !taken && amount != 0 && at >= 0 && at < len(v.nodes) && isInteger(v.nodes[at]) {
			emit(c.setting(at, wrap(v.nodes[at], v.nodes[at].Value+amount)).apply(v, nil))
		}
	}
	kids, scalars := v.kids(c.run.at), s.scalars(v, c.run.at)
	for _, lost := range c.lostIntegers(v, 4) {
		for _, amount := range slices.Compact([]int64{v.nodes[lost].Value, v.nodes[lost].Value - v.nodes[lost].Goal}) {
			for _, neighbour := range []int{gone.to, gone.from - gone.len()} {
				if neighbour >= 0 && neighbour < len(kids) {
					add(lost+kids[neighbour]-kids[gone.from], amount)
				}
			}
			for _, at := range scalars {
				add(at, -amount)
			}
		}
	}
	for _, at := range scalars {
		add(at, -1)
	}
}

// lostIntegers lists the first few integers that a cut deletes.
func (c cut) lostIntegers(v *view, few int) (lost []int) {
	for _, at := range slices.Sorted(maps.Keys(c.spans)) {
		for _, kid := range v.kids(at)[c.spans[at].from:c.spans[at].to] {
			lost = append(lost, v.within(kid, isInteger)...)
		}
	}
	return lost[:min(len(lost), few)]
}

// marker is a Tag that this package puts on a node.
type marker uint8

const (
	exactly     marker = iota + 1 // on a root: a replay must use all of the tree, and no more
	countWord                     // a word that decides how many others are drawn
	unknownWord                   // a word whose effect could not be learnt
)

// deleteWindows deletes every short window of a small text or a scope of bare
// draws, alone or while lowering a count before it. It covers what no run describes.
func (s *Search) deleteWindows() {
	const widest = 12
	scopes := func(v *view) []int {
		switch {
		case s.route.text && v.length(0) <= smallText:
			return []int{0}
		case s.route.read != nil:
			return nil
		}
		return v.within(0, func(n *choice.Node) bool { return n.Kind == choice.Group && len(n.Kids) > 2 && len(n.Kids) <= 4*medium })
	}
	sweep(s, scopes, func(v *view, at int, emit emit) {
		kids := v.kids(at)
		for from := range kids {
			counts := s.windowCounts(v, kids[:from])
			for to := from + 1; to <= min(len(kids), from+widest) && emit(nil); to++ {
				c := cut{spans: map[int]span{at: {from, to}}, values: map[int]int64{}}
				emit(s.aligned(c.apply(v, nil)))
				for _, count := range counts {
					emit(s.aligned(c.setting(count, v.nodes[count].Value-1).apply(v, nil)))
				}
			}
		}
	})
}

// windowCounts picks, from the nodes before a window, the first and the last few possible counts.
func (s *Search) windowCounts(v *view, before []int) (counts []int) {
	for _, at := range before {
		if s.route.text && v.length(at) > 0 {
			at++
		}
		if n := v.nodes[at]; (n.Kind == choice.Int || n.Tag == countWord) && n.Value > max(n.Lo, 0) && n.Value <= medium {
			counts = append(counts, at)
		}
	}
	if len(counts) > 3 {
		counts = slices.Delete(counts, 1, len(counts)-2)
	}
	return counts
}

// aligned marks a tree as worth running only if the generator uses exactly its draws.
func (s *Search) aligned(tree *choice.Node) *choice.Node {
	if s.route.read == nil {
		tree = tree.WithKids(tree.Kids)
		tree.Tag = exactly
	}
	return tree
}
