package optimized

import "math/bits"

// SquaresIDAStar returns the fewest further sticks to remove from an n by n
// grid, n at most 5, so that no square keeps its whole outline. Sticks are
// numbered from 1 in reading order, and missing lists those already gone.
func SquaresIDAStar(n int, missing []int) int {
	var grid squaresGrid
	whole := grid.build(n)
	for _, stick := range missing {
		whole &^= grid.through[stick]
	}
	removals := 0
	for !grid.destroyable(whole, ^uint64(0), removals) {
		removals++
	}
	return removals
}

// squaresGrid relates the 55 squares, numbered smallest first, to the 60
// sticks. Either kind of set fits a word.
type squaresGrid struct {
	outline [64]uint64 // the sticks of a square
	through [64]uint64 // the squares that a stick is part of
}

// build fills in the grid and returns the set of all its squares.
func (g *squaresGrid) build(n int) uint64 {
	stride := 2*n + 1 // from a stick to the one below it
	square := 0
	for side := 1; side <= n; side++ {
		places := n - side + 1
		for place := range places * places {
			corner := place/places*stride + place%places + 1
			for i := range side {
				top, left := corner+i, corner+n+i*stride
				for _, stick := range [...]int{top, top + side*stride, left, left + side} {
					g.outline[square] |= 1 << stick
					g.through[stick] |= 1 << square
				}
			}
			square++
		}
	}
	return 1<<square - 1
}

// destroyable reports whether removing at most that many of the allowed sticks
// can break all the whole squares.
func (g *squaresGrid) destroyable(whole, allowed uint64, removals int) bool {
	if whole == 0 {
		return true
	}
	if g.hopeless(whole, allowed, removals) {
		return false
	}
	// Some stick of the smallest whole square has to go; it offers the fewest.
	choices := g.outline[bits.TrailingZeros64(whole)] & allowed
	for rest := choices; rest != 0; rest &= rest - 1 {
		if stick := bits.TrailingZeros64(rest); g.dominated(stick, choices, whole) {
			choices &^= 1 << stick
			allowed &^= 1 << stick
		}
	}
	for choices != 0 {
		stick := bits.Len64(choices) - 1
		choices &^= 1 << stick
		// This branch covers every solution that removes the stick, so the
		// later ones may leave it in place.
		allowed &^= 1 << stick
		if g.destroyable(whole&^g.through[stick], allowed, removals-1) {
			return true
		}
	}
	return false
}

// dominated reports whether another choice breaks every whole square that stick
// does. A solution could then use that one instead, at no extra cost.
func (g *squaresGrid) dominated(stick int, choices, whole uint64) bool {
	for others := choices &^ (1 << stick); others != 0; others &= others - 1 {
		if g.through[stick]&whole&^g.through[bits.TrailingZeros64(others)] == 0 {
			return true
		}
	}
	return false
}

// hopeless greedily collects whole squares that share no allowed stick. Each
// needs a removal of its own, so there must be no more of them than removals.
func (g *squaresGrid) hopeless(whole, allowed uint64, removals int) bool {
	for ; whole != 0; removals-- {
		sticks := g.outline[bits.TrailingZeros64(whole)] & allowed
		if removals == 0 || sticks == 0 {
			return true
		}
		for ; sticks != 0; sticks &= sticks - 1 {
			whole &^= g.through[bits.TrailingZeros64(sticks)]
		}
	}
	return false
}
