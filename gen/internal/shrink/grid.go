package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

// flatGrid is a guess that a list holds a grid, and that a leaf counts its rows or its columns.
type flatGrid struct{ list, count int }

// flatGrids finds heavy lists whose length is a count times another, or times a small constant as in 2*n.
func (v *view) flatGrids() (grids []flatGrid) {
	const mostConstant = 4
	for _, r := range edit.First(v.sequences(), 2*coarse) {
		if r.count != unknown || r.length < 4 || !lengthMayBeSet(v.nodes[r.at]) {
			continue
		}
		scalars := slices.DeleteFunc(v.scalars(r.at), func(at int) bool { return at > r.at && v.format == ofChoices || v.holds(r.at, at) })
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
func deleteGridLines(s *treeSearch, pieces int) {
	offerAtEach(s, (*view).flatGrids, func(v *view, g flatGrid, out *offers) {
		n := int(v.nodes[g.count].Value)
		other := v.length(g.list) / n
		edit.Halving(func() int { return n }, pieces, func(width int) {
			for _, gone := range edit.Chunks(n, min(width, n-1)) {
				g.cut(v, gone, out, func(cell int) bool { return gone.Holds(cell / other) })
				g.cut(v, gone, out, func(cell int) bool { return gone.Holds(cell % n) })
				if other == n {
					g.cut(v, gone, out, func(cell int) bool { return gone.Holds(cell/n) || gone.Holds(cell%n) })
				}
			}
		})
	})
}

// cut lowers the count, and deletes the lost cells from the list and from those parallel to it.
func (g flatGrid) cut(v *view, gone span, out *offers, lost func(cell int) bool) {
	count := v.nodes[g.count]
	left := count.Value - int64(gone.Len())
	if left < count.Lo || !out.wanted {
		return
	}
	cells := edit.Map(edit.Identity(v.length(g.list)), lost)
	for _, lists := range v.columns(g.list, min(g.count, g.list)) {
		p := patch{g.count: count.WithValue(left)}
		for _, at := range lists {
			if v.length(at) == len(cells) {
				p[at] = v.nodes[at].WithKids(edit.Without(v.nodes[at].Kids, cells))
			}
		}
		out.add(v.apply(p))
	}
}
