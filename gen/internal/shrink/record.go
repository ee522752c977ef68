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

// Holder lets a public type that embeds it carry a Grammar, and show its users nothing of that.
type Holder struct{ held Grammar }

// HasGrammar is any type that embeds a Holder.
type HasGrammar interface{ holder() Holder }

func (h Holder) holder() Holder { return h }

// Hold returns a Holder of g.
func Hold(g Grammar) Holder { return Holder{g} }

// Axis is a row of positions, such as the vertices of a graph or the columns of
// a grid, together with everything that has an element for each or points at one.
type Axis struct {
	Key    any // the same for this axis in an edited record
	Length int
	Weight int // about how many nodes depend on it
	// Cuts yields the record without the positions from..To-1: in the likeliest
	// ways or, if thorough, in all.
	Cuts func(from, to int, thorough bool) iter.Seq[*choice.Node]
	// CutPair yields the record without two positions, in the likeliest ways.
	CutPair func(first, second int) iter.Seq[*choice.Node]
	// Unused yields the record without the positions that nothing points at.
	Unused iter.Seq[*choice.Node]
}

// cutBeforeLowering makes a short try while values are large, since bisecting
// them is dear, and would have to be done again after a deletion.
func cutBeforeLowering(s *treeSearch, budget int) {
	large := s.view.all(func(n *choice.Node) bool { return n.IsLeaf() && n.Distance() > 1<<16 })
	if size := len(s.view.nodes); len(large) > 1 && size != s.cutEarlyAt {
		s.cutEarlyAt = size
		cutAndChange(s, budget)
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
	return v.all(isRecord)
}

// placedAxis is an axis of the record at some position in the tree.
type placedAxis struct {
	Axis
	at, record int
}

func (a placedAxis) len() int { return a.Length }

func (a placedAxis) continuedBy(later placedAxis) bool {
	return a.Key == later.Key && a.record == later.record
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

// offerRecords offers the tree with each of the records put at a position.
func (v *view) offerRecords(at int, records iter.Seq[*choice.Node], out *offers) {
	if !out.wanted {
		return
	}
	for record := range records {
		out.add(v.apply(patch{at: record}))
		if !out.wanted {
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

// cutAxes deletes ever smaller chunks of the heaviest axes, in the likeliest ways.
func cutAxes(s *treeSearch, pieces int) { offerAxisCuts(s, pieces, false) }

// cutAxesThoroughly does so in every way.
func cutAxesThoroughly(s *treeSearch, pieces int) { offerAxisCuts(s, pieces, true) }

func offerAxisCuts(s *treeSearch, pieces int, thorough bool) {
	for i := 0; i < min(len(s.view.allAxes()), 2*pieces) && !s.Stopped(); i++ {
		axis := s.view.allAxes()[i]
		s.try(func(out *offers) { s.view.offerRecords(axis.at, axis.Unused, out) })
		axis = findAgain(s.view.allAxes(), axis)
		offerChunks(s, (*view).allAxes, axis, pieces, func(v *view, axis placedAxis, gone span, out *offers) {
			if c := (triedCut{axis.Key, axis.record, gone, thorough}); !v.tried[c] {
				v.tried[c] = true
				v.offerRecords(axis.at, axis.Cuts(gone.From, gone.To, thorough), out)
			}
		})
	}
}

func switchAlternatives(s *treeSearch) {
	offerAtEach(s, (*view).records, func(v *view, at int, out *offers) {
		v.offerRecords(at, v.nodes[at].Tag.(Grammar).Variants(v.nodes[at]), out)
	})
}
