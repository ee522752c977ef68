package catalog

import (
	"iter"

	"github.com/duipai/duipai/gen/input"
)

const sudokuManual = `Complete a 9x9 grid so that each row, column and 3x3 box holds 1 to 9 once. A
cell weighs 10 in the middle and one less for each ring outwards, down to 6.
Find the greatest sum of weight times digit, givens included.

Input: nine lines of nine digits with spaces between; 0 is a blank. At least 24
cells are given.
Output: the best score, or -1 if there is no completion.

Givens that clash give -1, and a full grid gives its score. The contest leaves
both open, so no generated or minimized input is of either kind. The naive
solver declines a grid that would take it over three million placements.
`

// sudokuFair reports whether p has a blank and no givens that clash.
func sudokuFair(p input.Sudoku) bool {
	hasBlank := false
	for cell := range 81 {
		if digit := p.Grid[cell/9][cell%9]; digit == 0 {
			hasBlank = true
		} else if !p.Allows(cell/9, cell%9, digit) {
			return false
		}
	}
	return hasBlank
}

// sudokuBeyondReference counts the placements of a search in reading order. The
// number of blanks says little: grouped ones cost far more than scattered ones.
func sudokuBeyondReference(p input.Sudoku) bool {
	var rows, cols, boxes [9]int
	var blanks [][3]int
	for cell := range 81 {
		r, c, box := cell/9, cell%9, cell/27*3+cell%9/3
		if p.Grid[r][c] == 0 {
			blanks = append(blanks, [3]int{r, c, box})
		}
		bit := 1 << p.Grid[r][c]
		rows[r], cols[c], boxes[box] = rows[r]|bit, cols[c]|bit, boxes[box]|bit
	}
	budget := 3_000_000
	var fill func(blanks [][3]int)
	fill = func(blanks [][3]int) {
		if budget--; len(blanks) == 0 {
			return
		}
		row, col, box := &rows[blanks[0][0]], &cols[blanks[0][1]], &boxes[blanks[0][2]]
		for free := 0b11_1111_1110 &^ (*row | *col | *box); free != 0 && budget >= 0; free &= free - 1 {
			bit := free & -free
			*row, *col, *box = *row^bit, *col^bit, *box^bit
			fill(blanks[1:])
			*row, *col, *box = *row^bit, *col^bit, *box^bit
		}
	}
	fill(blanks)
	return budget < 0
}

// sudokuSmaller yields p with one more cell filled in.
func sudokuSmaller(p input.Sudoku) iter.Seq[input.Sudoku] {
	return func(yield func(input.Sudoku) bool) {
		for cell := range 81 {
			r, c := cell/9, cell%9
			for digit := 1; digit <= 9 && p.Grid[r][c] == 0; digit++ {
				next := p
				next.Grid[r][c] = digit
				if p.Allows(r, c, digit) && !yield(next) {
					return
				}
			}
		}
	}
}
