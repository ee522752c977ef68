package shrink

import (
	"context"
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/value"
)

// Some failures need a large input, such as n above 65,536. Deleting chunks would
// take hundreds of slow runs to get there, and lowering values one by one for ever.

// longRow is the length from which a row is worth bisecting.
const longRow = 256

// LowerLevel bisects for the lowest level below top at which draw gives a simpler
// input that fails. It returns top if there is none.
func (s *Search) LowerLevel(top int, draw func(ctx context.Context, level int) (any, bool)) int {
	return int(edit.Trial(func(levels ...uint64) (uint64, bool) {
		i, found := s.tryValues("lower the level", 0, len(levels), func(ctx context.Context, i int) (any, bool) {
			return draw(ctx, int(levels[i]))
		})
		return levels[i], found
	}).Bisect(0, uint64(top)))
}

// cutEnds bisects for how much of the end, and then of the start, each long row can lose.
// It runs once, when no quarter can go: if only a few elements matter, deleting chunks is quicker.
func cutEnds(s *treeSearch) {
	if s.cuttingSize {
		s.cuttingSize = false
		s.resetEffort(value.Bulk(s.best))
	}
	if s.endsAreCut || !isLarge(s) {
		return
	}
	s.endsAreCut = true
	bisectRows(s, (*view).allAxes, func(v *view, axis placedAxis, gone span, out *offers) {
		v.offerRecords(axis.at, onlyFirst(axis.Cuts(gone.From, gone.To, false)), out)
	})
	if s.view.records() != nil {
		return
	}
	bisectRows(s, (*view).sequences, func(v *view, r sequence, gone span, out *offers) {
		for _, c := range edit.First(s.cuts(v, r, gone), 2) {
			plainCuts(v, c, out)
			if s.view.format == ofText && r.at == 0 && out.wanted {
				v.contract(c, out)
			}
		}
	})
}

func bisectRows[R row[R]](s *treeSearch, list func(*view) []R, cut func(v *view, r R, gone span, out *offers)) {
	const mostRows = 4
	for _, r := range edit.First(list(s.view), mostRows) {
		for _, keepStart := range []bool{true, false} {
			r = findAgain(list(s.view), r)
			if r.len() < longRow {
				break
			}
			edit.Trial(func(lengths ...uint64) (uint64, bool) {
				r = findAgain(list(s.view), r)
				i, found := s.firstAt(0, len(lengths), func(i int, out *offers) {
					switch keep := int(lengths[i]); {
					case keep >= r.len():
					case keepStart:
						cut(s.view, r, between(keep, r.len()), out)
					default:
						cut(s.view, r, between(0, r.len()-keep), out)
					}
				})
				return lengths[i], found
			}).Lower(uint64(r.len()/2), uint64(r.len()))
		}
	}
}

func onlyFirst[T any](items iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		for item := range items {
			yield(item)
			return
		}
	}
}

// role is what the leaves of one array or column have in common.
type role struct {
	tag           any
	kind          choice.Kind
	depth         int32
	width, column int // of the row that holds the leaf; in a long list, the column is 0
}

// roleOf does not tell the lists of a text apart if they are equally long.
func (v *view) roleOf(at int) role {
	n, parent := v.nodes[at], int(v.parent[at])
	r := role{tag: n.Tag, kind: n.Kind, depth: v.depth[at]}
	if n.Tag == nil {
		r.width = v.length(parent)
		if r.width <= headerWidth {
			r.column = at - parent
		}
	}
	return r
}

// zeroColumns sets whole arrays and columns to their simplest value, which a report can then fold.
// It runs once.
func zeroColumns(s *treeSearch) {
	if s.columnsAreZeroed {
		return
	}
	s.columnsAreZeroed = true
	columns := func(v *view) [][]int {
		leaves := slices.DeleteFunc(v.all((*choice.Node).IsLeaf), func(at int) bool {
			inHeader := v.format == ofText && v.length(0) > 1 && v.holds(1, at) && v.size(1) <= 1+headerWidth
			return inHeader || v.nodes[at].Counts
		})
		return slices.DeleteFunc(edit.Group(leaves, v.roleOf), func(column []int) bool { return len(column) < longRow })
	}
	visitEachPlace(s, columns, func(v *view, column []int) {
		s.try(func(out *offers) { v.offerZeroed(column, out) })
	})
}
