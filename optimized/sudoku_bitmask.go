package optimized

import "math/bits"

// sudokuBoard holds each cell's choices: bit d is set if digit d may go there.
type sudokuBoard [81]uint16

const sudokuAnyDigit = 0b11_1111_1110

// sudokuSearch is a branch and bound over completions.
type sudokuSearch struct {
	best int
	// blame counts the dead ends that each cell took part in.
	blame [81]int
}

// SudokuBitmask returns the best score of any completion of grid, in which 0
// is a blank, or -1 if there is none. It keeps the free digits as bit masks,
// fills the most constrained cell first, and visits every completion that
// could beat the best so far.
func SudokuBitmask(grid [9][9]int) int {
	search := sudokuSearch{best: -1}
	var board sudokuBoard
	for cell := range board {
		board[cell] = sudokuAnyDigit
		if digit := grid[cell/9][cell%9]; digit != 0 {
			board[cell] = 1 << digit
		}
		search.blame[cell] = 1
	}
	search.visit(board, 1<<27-1)
	return search.best
}

// visit searches board, of which the units in the set stale have changed.
func (s *sudokuSearch) visit(board sudokuBoard, stale uint32) {
	for s.settle(&board, stale) {
		ceiling := board.ceiling()
		if ceiling <= s.best {
			s.blameScoringCells()
			return
		}
		cell := s.tightestCell(&board)
		if cell < 0 {
			s.best = ceiling
			return
		}
		// High digits first: an early good score makes the ceiling bite.
		digit := uint16(1) << sudokuHighest(board[cell])
		with := board
		with[cell] = digit
		stale = sudokuUnitsOf(cell)
		s.visit(with, stale)
		board[cell] &^= digit
	}
}

// tightestCell returns the open cell with the fewest choices for its blame, or
// -1 if the board is full. Blame draws the search to a contradiction, which it
// would otherwise find anew under every filling of unrelated cells.
func (s *sudokuSearch) tightestCell(board *sudokuBoard) int {
	best, bestChoices, bestBlame := -1, 1, 0
	for cell, mask := range board {
		choices := bits.OnesCount16(mask)
		if choices > 1 && s.blame[cell]*bestChoices > bestBlame*choices {
			best, bestChoices, bestBlame = cell, choices, s.blame[cell]
		}
	}
	return best
}

func (s *sudokuSearch) blameScoringCells() {
	for _, row := range sudokuBlockRows {
		for _, cell := range row {
			s.blame[cell] += 2
		}
	}
	for _, cell := range sudokuCorners {
		s.blame[cell] += 2
	}
	s.blame[sudokuCentre] += 4
}

// settle narrows the stale units, and those that this disturbs, until nothing
// changes. It reports false at a contradiction.
func (s *sudokuSearch) settle(board *sudokuBoard, stale uint32) bool {
	for stale != 0 {
		unit := bits.TrailingZeros32(stale)
		disturbed, ok := board.narrow(&sudokuUnits[unit])
		if !ok {
			for _, cell := range sudokuUnits[unit] {
				s.blame[cell] += 2
			}
			return false
		}
		stale = stale&(stale-1) | disturbed
	}
	return true
}

// narrow applies the rule that a unit holds each digit exactly once: a placed
// digit leaves the other cells, and a digit with one home left goes there.
// It returns the units of the cells that changed.
func (b *sudokuBoard) narrow(unit *[9]uint8) (disturbed uint32, ok bool) {
	var placed, once, twice uint16
	for _, cell := range unit {
		mask := b[cell]
		if mask&(mask-1) == 0 {
			if placed&mask != 0 {
				return 0, false
			}
			placed |= mask
		}
		twice |= once & mask
		once |= mask
	}
	if once != sudokuAnyDigit {
		return 0, false
	}
	for _, cell := range unit {
		if b[cell]&(b[cell]-1) == 0 {
			continue
		}
		mask := b[cell] &^ placed
		if only := mask &^ twice; only != 0 {
			mask = only
			if only&(only-1) != 0 {
				return 0, false
			}
		}
		if mask == 0 {
			return 0, false
		}
		if mask != b[cell] {
			b[cell] = mask
			disturbed |= sudokuUnitsOf(int(cell))
		}
	}
	return disturbed, true
}

// sudokuUnits lists the cells of the nine rows, nine columns and nine boxes.
var sudokuUnits = func() (units [27][9]uint8) {
	for cell := range uint8(81) {
		r, c := cell/9, cell%9
		units[r][c], units[9+c][r], units[18+r/3*3+c/3][r%3*3+c%3] = cell, cell, cell
	}
	return units
}()

// sudokuUnitsOf returns a cell's row, column and box as a set of units.
func sudokuUnitsOf(cell int) uint32 {
	r, c := uint(cell)/9, uint(cell)%9
	return 1<<r | 1<<(9+c) | 1<<(18+r/3*3+c/3)
}

func sudokuHighest(mask uint16) int { return bits.Len16(mask) - 1 }
