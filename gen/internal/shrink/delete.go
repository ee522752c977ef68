package shrink

import (
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// deleteChunks deletes ever smaller chunks of the heaviest sequences.
func deleteChunks(s *treeSearch, pieces int) { offerChunkCuts(s, pieces, plainCuts) }

// deleteAndRenumber does so too, and repairs the indices that point into them.
func deleteAndRenumber(s *treeSearch, pieces int) { offerChunkCuts(s, pieces, renumberingCuts) }

// deleteAndCompensate deletes one element and makes up for it elsewhere: in a
// neighbour that takes over its value, or a capacity or coordinate that falls.
func deleteAndCompensate(s *treeSearch, pieces int) { offerChunkCuts(s, pieces, compensatingCuts) }

func plainCuts(v *view, c cut, out *offers) { out.add(c.apply(v, nil)) }

// offerChunkCuts lets offer make trees of each way to delete each chunk.
func offerChunkCuts(s *treeSearch, pieces int, offer func(*view, cut, *offers)) {
	for i := 0; i < min(len(s.view.sequences()), 2*pieces) && !s.Stopped(); i++ {
		offerChunks(s, (*view).sequences, s.view.sequences()[i], pieces, func(v *view, r sequence, elements span, out *offers) {
			if v.repeatsNextChunk(r, elements) {
				return
			}
			for _, c := range s.cuts(v, r, elements) {
				if out.wanted {
					offer(v, c, out)
				}
			}
		})
	}
}

// row is something that has positions, and can be recognized after an edit.
type row[R any] interface {
	len() int
	continuedBy(later R) bool
}

// offerChunks offers edits for ever smaller chunks of a row, which list finds again after each success.
func offerChunks[R row[R]](s *treeSearch, list func(*view) []R, r R, pieces int, edits func(v *view, r R, chunk span, out *offers)) {
	seen := s.view
	length := func() int {
		if seen != s.view {
			seen, r = s.view, findAgain(list(s.view), r)
		}
		return r.len()
	}
	edit.Halving(length, pieces, func(width int) {
		offerAtEach(s, func(*view) []span { return edit.Chunks(length(), width) }, func(v *view, chunk span, out *offers) {
			edits(v, r, chunk, out)
		})
	})
}

// findAgain returns what has become of a row, or an empty one.
func findAgain[R row[R]](rows []R, old R) (found R) {
	if i := slices.IndexFunc(rows, old.continuedBy); i >= 0 {
		return rows[i]
	}
	return found
}

func (r sequence) len() int { return r.length }

func (r sequence) continuedBy(later sequence) bool {
	sameRule := (r.bounds == nil) == (later.bounds == nil) && r.flat == later.flat
	return sameRule && r.at == later.at && r.start == later.start && r.count == later.count && later.length <= r.length
}

// repeatsNextChunk is true within a long list of equal elements, where one chunk stands for all.
func (v *view) repeatsNextChunk(r sequence, chunk span) bool {
	kids, k := v.nodes[r.at].Kids, chunk.Len()
	return r.count == unknown && r.length > medium*k && chunk.To+k <= len(kids) &&
		slices.EqualFunc(kids[chunk.From:chunk.To], kids[chunk.To:chunk.To+k], equal)
}

func compensatingCuts(v *view, c cut, out *offers) {
	gone := c.spans[c.sequence.at]
	if c.elements.Len() > 1 || gone.Len() == 0 {
		return
	}
	add := func(at int, amount int64) {
		if _, taken := c.values[at]; !taken && amount != 0 && at >= 0 && at < len(v.nodes) && isInteger(v.nodes[at]) {
			out.add(c.setting(at, wrap(v.nodes[at], v.nodes[at].Value+amount)).apply(v, nil))
		}
	}
	kids, scalars := v.kids(c.sequence.at), v.scalars(c.sequence.at)
	for _, lost := range c.lostIntegers(v, 4) {
		for _, amount := range slices.Compact([]int64{v.nodes[lost].Value, v.nodes[lost].Value - v.nodes[lost].Goal}) {
			for _, neighbour := range []int{gone.To, gone.From - gone.Len()} {
				if neighbour >= 0 && neighbour < len(kids) {
					add(lost+kids[neighbour]-kids[gone.From], amount)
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
		for _, kid := range v.kids(at)[c.spans[at].From:c.spans[at].To] {
			lost = append(lost, v.within(kid, isInteger)...)
		}
	}
	return edit.First(lost, few)
}

// deleteWindows deletes every short window of a small text or a scope of bare
// draws, alone or while lowering a count before it. It covers what no sequence describes.
func deleteWindows(s *treeSearch) {
	const widest = 12
	scopes := func(v *view) []int {
		switch {
		case v.format == ofText && v.length(0) <= smallText:
			return []int{0}
		case v.format != ofChoices:
			return nil
		}
		return v.all(func(n *choice.Node) bool { return n.Kind == choice.Group && len(n.Kids) > 2 && len(n.Kids) <= 4*medium })
	}
	offerAtEach(s, scopes, func(v *view, at int, out *offers) {
		kids := v.kids(at)
		for from := range kids {
			counts := v.windowCounts(kids[:from])
			for to := from + 1; to <= min(len(kids), from+widest) && out.wanted; to++ {
				c := cut{spans: map[int]span{at: between(from, to)}, values: map[int]int64{}}
				out.addIfExact(c.apply(v, nil))
				for _, count := range counts {
					out.addIfExact(c.setting(count, v.nodes[count].Value-1).apply(v, nil))
				}
			}
		}
	})
}

// windowCounts picks, from the nodes before a window, the first and the last few possible counts.
func (v *view) windowCounts(before []int) (counts []int) {
	for _, at := range before {
		if v.format == ofText && v.length(at) > 0 {
			at++
		}
		if n := v.nodes[at]; mayCount(n) && n.Value <= medium {
			counts = append(counts, at)
		}
	}
	if len(counts) > 3 {
		counts = slices.Delete(counts, 1, len(counts)-2)
	}
	return counts
}
