package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// flatGrid is a guess that a list holds a grid, and that a leaf counts its rows or its columns.
type flatGrid struct{ list, count int }

// flatGrids finds heavy lists whose length is a count times another, or times a small constant as in 2*n.
func (s *Search) flatGrids(v *view) (grids []flatGrid) {
	const mostConstant = 4
	runs := s.sequences()
	for _, r := range runs[:min(len(runs), 2*coarse)] {
		if r.count != unknown || r.length < 4 || !linked(v.nodes[r.at]) {
			continue
		}
		scalars := slices.DeleteFunc(s.scalars(v, r.at), func(at int) bool { return at > r.at && s.route.read == nil || v.holds(r.at, at) })
		for _, count := range scalars {
			n, length := v.nodes[count].Value, int64(r.length)
			if n < 2 || n == length || length%n != 0 {
				continue
			}
			if length/n <= mostConstant || slices.ContainsFunc(scalars, func(at int) bool { return v.nodes[at].Value == length/n }) {
				grids = append(grids, flatGrid{r.at, count})
			}
		}
	}
	return grids
}

// deleteGridLines deletes ever smaller chunks of the rows and columns of flat grids.
func (s *Search) deleteGridLines(pieces int) {
	sweep(s, s.flatGrids, func(v *view, g flatGrid, emit emit) {
		n := int(v.nodes[g.count].Value)
		other := v.length(g.list) / n
		halving(func() int { return n }, pieces, func(width int) {
			for _, gone := range chunks(n, min(width, n-1)) {
				if !emit(nil) {
					return
				}
				g.cut(v, gone, emit, func(cell int) bool { return gone.holds(cell / other) })
				g.cut(v, gone, emit, func(cell int) bool { return gone.holds(cell % n) })
				if other == n {
					g.cut(v, gone, emit, func(cell int) bool { return gone.holds(cell/n) || gone.holds(cell%n) })
				}
			}
		})
	})
}

// cut lowers the count, and deletes the lost cells from the list and from those parallel to it.
func (g flatGrid) cut(v *view, gone span, emit emit, lost func(cell int) bool) {
	count := v.nodes[g.count]
	left := count.Value - int64(gone.len())
	if left < count.Lo || !emit(nil) {
		return
	}
	for _, lists := range v.columns(g.list, min(g.count, g.list)) {
		p := patch{g.count: count.WithValue(left)}
		for _, at := range lists {
			var kids []*choice.Node
			for cell, kid := range v.nodes[at].Kids {
				if !lost(cell) {
					kids = append(kids, kid)
				}
			}
			p[at] = v.nodes[at].WithKids(kids)
		}
		emit(v.apply(p))
	}
}
