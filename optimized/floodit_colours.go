package optimized

// FloodItColours returns the fewest moves that leave a board in one colour.
// The board is square, at most 8 by 8, with colours from 0 to 5. It is IDA*
// that repaints the board and bounds by the number of colours left.
func FloodItColours(board [][]int) int {
	cells := floodItBitboardOf(board)
	colour := board[0][0]
	region := floodItFill(1, cells[colour])
	search := floodItRepainter{failed: map[uint64]int{}}
	moves := 0
	for !search.solvable(cells, colour, region, moves) {
		moves++
	}
	return moves
}

// floodItBitboard holds the cells of each colour; bit 8*row+col is a cell.
type floodItBitboard [6]uint64

func floodItBitboardOf(board [][]int) (cells floodItBitboard) {
	for row, colours := range board {
		for col, colour := range colours {
			cells[colour] |= 1 << (8*row + col)
		}
	}
	return cells
}

// floodItSpread adds to a set of cells those that share a side with them.
func floodItSpread(cells uint64) uint64 {
	const firstColumn, lastColumn = 0x0101010101010101, 0x8080808080808080
	return cells | cells<<8 | cells>>8 | (cells&^lastColumn)<<1 | (cells&^firstColumn)>>1
}

// floodItFill returns the cells of within that are connected to region.
func floodItFill(region, within uint64) uint64 {
	for {
		grown := floodItSpread(region) & within
		if grown == region {
			return region
		}
		region = grown
	}
}

type floodItRepainter struct {
	failed map[uint64]int // for a region, the most moves known to be too few
}

// solvable reports whether moves are enough, when the top-left cell has the
// given colour and region.
func (r floodItRepainter) solvable(cells floodItBitboard, colour int, region uint64, moves int) bool {
	left := 0
	for _, ofColour := range cells {
		if ofColour != 0 {
			left++
		}
	}
	if left == 1 {
		return true
	}
	// A move paints over one colour, so at most one disappears, and all but
	// one must. The region's own cannot be the survivor for free: its other
	// cells join only on a later move that picks it, so they count too.
	needed := left - 1
	if cells[colour] != region {
		needed++
	}
	// Cells outside the region are as they began, and its own colour is about
	// to be painted over, so the region alone decides what can follow.
	if needed > moves || r.failed[region] >= moves {
		return false
	}
	cells[colour] &^= region
	var grown floodItBitboard
	first, last := 0, len(cells)-1
	for next, ofColour := range cells {
		grown[next] = floodItFill(region, region|ofColour)
		// A colour that can be wiped out now must be picked some time, and
		// picking it early only leaves a larger region at each later step.
		if ofColour != 0 && ofColour&^grown[next] == 0 {
			first, last = next, next
			break
		}
	}
	for next := first; next <= last; next++ {
		// A move that gains no cell could be left out.
		if grown[next] == region {
			continue
		}
		repainted := cells
		repainted[next] |= region
		if r.solvable(repainted, next, grown[next], moves-1) {
			return true
		}
	}
	r.failed[region] = moves
	return false
}
