package shrink

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// Grammar knows how the legal texts of a problem are built, so the passes need
// not guess. The record of a text is a tree whose root has the Grammar as its Tag.
type Grammar interface {
	// Read returns the record of a text, or nil if the text is not legal.
	Read(ctx context.Context, text string) *choice.Node
	// Write mends an edited record and prints it, unless the result is not legal.
	Write(ctx context.Context, record *choice.Node) (string, bool)
	// Axes lists the directions in which a record can get shorter.
	Axes(record *choice.Node) []Axis
	// Variants yields the record with one alternative switched for another.
	Variants(record *choice.Node) iter.Seq[*choice.Node]
}

// Axis is a row of positions, such as the vertices of a graph or the columns of
// a grid, together with everything that has an element for each or points at one.
type Axis struct {
	Key    any // the same for this axis in an edited record
	Length int
	Weight int // about how many nodes depend on it
	// Cuts yields the record without the positions from..to-1: in the likeliest
	// ways or, if thorough, in all.
	Cuts func(from, to int, thorough bool) iter.Seq[*choice.Node]
	// CutPair yields the record without two positions, in the likeliest ways.
	CutPair func(first, second int) iter.Seq[*choice.Node]
	// Unused yields the record without the positions that nothing points at.
	Unused iter.Seq[*choice.Node]
}

// Through minimizes the best value, a string, through its record. It reports
// whether that was possible, which it is if the text is legal.
func (s *Search) Through(g Grammar) bool {
	text, _ := s.best.(string)
	// A cancelled read would leave the search with no tree.
	read := func(v any) *choice.Node { return g.Read(context.WithoutCancel(s.ctx), v.(string)) }
	record := g.Read(s.ctx, text)
	if record == nil {
		return false
	}
	s.route = route{grammar: true, read: read, build: func(ctx context.Context, tree *choice.Node) (any, *choice.Node, bool) {
		text, ok := g.Write(ctx, tree)
		return text, tree, ok
	}}
	s.settleOn(record)
	s.runPasses()
	return true
}

// grammarTiers are the passes for a tree that is or holds a record.
func (s *Search) grammarTiers() [][]func() {
	cut := func(pieces int, thorough bool) []func() { return []func(){func() { s.cutAxes(pieces, thorough) }} }
	return [][]func(){
		cut(halves, false), cut(coarse, false), cut(coarse, true), cut(medium, false), cut(medium, true),
		{func() { s.whenLarge(medium, s.zeroChunks) }},
		cut(fine, false),
		{s.switchAlternatives},
		{s.cutBeforeLowering},
		{func() { s.zeroChunks(coarse) }, s.lowerEqual, s.lowerEach, s.lowerTogether, s.lowerPairs, s.sortLists},
		cut(fine, true),
		{s.shortenTwins, s.cutPairs},
		{s.shiftBetweenPairs, s.swapValues},
		{func() { s.cutAndChange(100) }},
		{s.lowerThoroughly},
	}
}

// cutBeforeLowering makes a short try while values are large, since bisecting
// them is dear, and would have to be done again after a deletion.
func (s *Search) cutBeforeLowering() {
	large := s.view.within(0, func(n *choice.Node) bool { return n.IsLeaf() && n.Distance() > 1<<16 })
	if size := len(s.view.nodes); len(large) > 1 && size != s.triedAt {
		s.triedAt = size
		s.cutAndChange(2 * coarse)
	}
}

func isRecord(n *choice.Node) bool {
	_, ok := n.Tag.(Grammar)
	return ok
}

// records lists the records in a tree.
func (v *view) records() []int {
	if isRecord(v.root()) {
		return []int{0}
	}
	return v.within(0, isRecord)
}

// placedAxis is an axis of the record at some position in the tree.
type placedAxis struct {
	Axis
	at, record int
}

// allAxes lists the axes of the tree's records, heaviest first.
func (v *view) allAxes() []placedAxis {
	if v.axes == nil {
		v.axes = []placedAxis{}
		for i, at := range v.records() {
			for _, axis := range v.nodes[at].Tag.(Grammar).Axes(v.nodes[at]) {
				v.axes = append(v.axes, placedAxis{axis, at, i})
			}
		}
		slices.SortStableFunc(v.axes, func(a, b placedAxis) int { return cmp.Compare(b.Weight, a.Weight) })
	}
	return v.axes
}

// offerRecords emits the tree with each of the records put at a position.
func (v *view) offerRecords(at int, records iter.Seq[*choice.Node], emit emit) {
	if !emit(nil) || records == nil {
		return
	}
	for record := range records {
		if !emit(v.apply(patch{at: record})) {
			return
		}
	}
}

// triedCut is a cut that was offered on a tree. Finer tiers begin with the same
// cuts as coarser ones, and on a large input building them again is dear.
type triedCut struct {
	key      any
	record   int
	gone     span
	thorough bool
}

// cutAxes deletes ever smaller chunks of the heaviest axes.
func (s *Search) cutAxes(pieces int, thorough bool) {
	for i := 0; i < min(len(s.view.allAxes()), 2*pieces) && !s.stopped(); i++ {
		axis := s.view.allAxes()[i]
		key, record := axis.Key, axis.record
		current := func() placedAxis {
			for _, a := range s.view.allAxes() {
				if a.Key == key && a.record == record {
					return a
				}
			}
			return placedAxis{}
		}
		s.try(func(emit emit) { s.view.offerRecords(axis.at, axis.Unused, emit) })
		halving(func() int { return current().Length }, pieces, func(width int) {
			sweep(s, func(*view) []span {
				axis = current()
				return chunks(axis.Length, width)
			}, func(v *view, gone span, emit emit) {
				if c := (triedCut{key, record, gone, thorough}); !v.tried[c] {
					v.tried[c] = true
					v.offerRecords(axis.at, axis.Cuts(gone.from, gone.to, thorough), emit)
				}
			})
		})
	}
}

func (s *Search) switchAlternatives() {
	sweep(s, (*view).records, func(v *view, at int, emit emit) {
		v.offerRecords(at, v.nodes[at].Tag.(Grammar).Variants(v.nodes[at]), emit)
	})
}
