package optimized

import "math/bits"

// FloodItFrontier returns the fewest moves that leave a board in one colour.
// The board is square, at most 8 by 8, with colours from 0 to 5. It is IDA*
// over the flooded region and its border, and never repaints a cell.
func FloodItFrontier(board [][]int) int {
	var graph floodItGraph
	start := graph.build(floodItBitboardOf(board))
	moves := 0
	for !graph.solvable(start, moves, 0) {
		moves++
	}
	return moves
}

// floodItGraph is the board as patches: connected areas of one colour, which
// are flooded whole. A set of patches has the bit of each one's first cell.
type floodItGraph struct {
	ofColour   [6]uint64
	neighbours [64]uint64
}

// floodItFlood is a position: the patches not yet flooded, and those of them
// that touch the flooded region.
type floodItFlood struct{ outside, border uint64 }

// build finds the patches and returns the position before the first move.
func (g *floodItGraph) build(cells floodItBitboard) floodItFlood {
	var all uint64
	var firstCell [64]int
	for colour, rest := range cells {
		for rest != 0 {
			first := bits.TrailingZeros64(rest)
			patch := floodItFill(1<<first, rest)
			rest &^= patch
			g.ofColour[colour] |= 1 << first
			for each := patch; each != 0; each &= each - 1 {
				firstCell[bits.TrailingZeros64(each)] = first
			}
			// Each pair of neighbours is linked when the later one is found.
			for each := floodItSpread(patch) & all; each != 0; each &= each - 1 {
				other := firstCell[bits.TrailingZeros64(each)]
				g.neighbours[first] |= 1 << other
				g.neighbours[other] |= 1 << first
			}
			all |= patch
		}
	}
	var start floodItFlood
	for _, patches := range g.ofColour {
		start.outside |= patches
	}
	return g.absorb(start, 1)
}

func (g *floodItGraph) absorb(f floodItFlood, patches uint64) floodItFlood {
	f.outside &^= patches
	for ; patches != 0; patches &= patches - 1 {
		f.border |= g.neighbours[bits.TrailingZeros64(patches)&63]
	}
	f.border &= f.outside
	return f
}

// finishable returns the patches of every colour that one move would wipe
// out, and the number of such colours and of all colours outside the region.
func (g *floodItGraph) finishable(f floodItFlood) (patches uint64, count, colours int) {
	for _, ofColour := range &g.ofColour {
		if left := ofColour & f.outside; left != 0 {
			colours++
			if left&^f.border == 0 {
				patches |= left
				count++
			}
		}
	}
	return patches, count, colours
}

// hopeless reports whether even an easier game takes more than moves.
//
// Each colour outside the region needs a last move, which wipes it out. While
// no colour can be wiped out, the next move is an extra one, and the easier
// game lets it take the whole border whatever the colour. Its region always
// contains the real one, so it never needs more moves.
func (g *floodItGraph) hopeless(f floodItFlood, moves int) bool {
	for f.outside != 0 {
		patches, count, colours := g.finishable(f)
		if count == 0 {
			patches, count = f.border, 1
			colours++
		}
		if colours > moves {
			return true
		}
		f, moves = g.absorb(f, patches), moves-count
	}
	return false
}

// solvable reports whether moves are enough. A move that would gain only
// patches in postponed is not tried.
func (g *floodItGraph) solvable(f floodItFlood, moves int, postponed uint64) bool {
	if f.outside == 0 {
		return moves >= 0
	}
	// A colour that can be wiped out now must be picked some time, and picking
	// it early only leaves a larger region at each later step.
	if patches, count, _ := g.finishable(f); count > 0 {
		return g.solvable(g.absorb(f, patches), moves-count, postponed)
	}
	if g.hopeless(f, moves) {
		return false
	}
	for _, ofColour := range &g.ofColour {
		// A move that gains nothing could be left out. One that gains only
		// patches that an earlier, failed branch took at once could be moved
		// up to that branch, which would then have succeeded.
		gain := f.border & ofColour
		if gain&^postponed == 0 {
			continue
		}
		if g.solvable(g.absorb(f, gain), moves-1, postponed) {
			return true
		}
		postponed |= gain
	}
	return false
}
