package shrink

import (
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// cutter proposes trees for a cut.
type cutter func(s *Search, v *view, c cut, emit emit)

func plainCuts(_ *Search, v *view, c cut, emit emit) { emit(c.apply(v, nil)) }

// deleteChunks deletes ever smaller chunks of each run.
func (s *Search) deleteChunks(pieces int, propose cutter) {
	for i := 0; i < min(len(s.sequences()), 2*pieces) && !s.stopped(); i++ {
		// The runs are found afresh after each success. Follow this one by its identity, not its rank.
		followed := s.sequences()[i]
		current := func() run {
			runs := s.sequences()
			if j := slices.IndexFunc(runs, followed.continuedBy); j >= 0 {
				return runs[j]
			}
			return run{}
		}
		seen := s.view
		refresh := func() run {
			if seen != s.view {
				seen, followed = s.view, current()
			}
			return followed
		}
		halving(func() int { return refresh().length }, pieces, func(width int) {
			sweep(s, func(*view) []span { return chunks(refresh().length, width) }, func(v *view, elements span, emit emit) {
				s.offerCuts(v, followed, elements, propose, emit)
			})
		})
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
func (s *Search) deleteAndCompensate() {
	s.deleteChunks(medium, func(s *Search, v *view, c cut, emit emit) {
		gone := c.spans[c.run.at]
		if c.elements.len() > 1 || gone.len() == 0 {
			return
		}
		kids := v.kids(c.run.at)
		var lost []int
		for at, r := range sortedSpans(c.spans) {
			for _, kid := range v.kids(at)[r.from:r.to] {
				lost = append(lost, v.within(kid, isInteger)...)
			}
		}
		lost = lost[:min(len(lost), 4)]
		add := func(at int, amount int64) {
			if _, taken := c.values[at]; !taken && amount != 0 {
				emit(c.setting(at, wrap(v.nodes[at], v.nodes[at].Value+amount)).apply(v, nil))
			}
		}
		for _, neighbour := range []int{gone.to, gone.from - gone.len()} {
			for _, from := range lost {
				if neighbour >= 0 && neighbour < len(kids) {
					if at := from + kids[neighbour] - kids[gone.from]; at >= 0 && at < len(v.nodes) && isInteger(v.nodes[at]) {
						add(at, v.nodes[from].Value-v.nodes[from].Goal)
						add(at, v.nodes[from].Value)
					}
				}
			}
		}
		for _, at := range s.scalars(v, c.run.at) {
			add(at, -1)
			for _, from := range lost {
				add(at, v.nodes[from].Goal-v.nodes[from].Value)
				add(at, -v.nodes[from].Value)
			}
		}
	})
}

func sortedSpans(spans map[int]span) func(func(int, span) bool) {
	return func(yield func(int, span) bool) {
		for _, at := range slices.Sorted(maps.Keys(spans)) {
			if !yield(at, spans[at]) {
				return
			}
		}
	}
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
