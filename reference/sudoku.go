package reference

// Sudoku returns the best score of any completion of grid, in which 0 is a
// blank, or -1 if there is none. It tries every digit in every blank, in
// reading order.
func Sudoku(grid [9][9]int) int {
	var inRow, inCol, inBox [9][10]bool
	best := -1
	var fill func(cell, score int)
	fill = func(cell, score int) {
		if cell == 81 {
			best = max(best, score)
			return
		}
		r, c := cell/9, cell%9
		box := r/3*3 + c/3
		for digit := 1; digit <= 9; digit++ {
			if inRow[r][digit] || inCol[c][digit] || inBox[box][digit] {
				continue
			}
			inRow[r][digit], inCol[c][digit], inBox[box][digit] = true, true, true
			fill(sudokuNextBlank(&grid, cell+1), score+sudokuWeight(r, c)*digit)
			inRow[r][digit], inCol[c][digit], inBox[box][digit] = false, false, false
		}
	}

	givenScore := 0
	for r, row := range grid {
		for c, digit := range row {
			box := r/3*3 + c/3
			if digit != 0 && (inRow[r][digit] || inCol[c][digit] || inBox[box][digit]) {
				return -1
			}
			inRow[r][digit], inCol[c][digit], inBox[box][digit] = true, true, true
			givenScore += sudokuWeight(r, c) * digit
		}
	}
	fill(sudokuNextBlank(&grid, 0), givenScore)
	return best
}

// sudokuNextBlank returns the first blank from cell on, or 81.
func sudokuNextBlank(grid *[9][9]int, cell int) int {
	for cell < 81 && grid[cell/9][cell%9] != 0 {
		cell++
	}
	return cell
}

func sudokuWeight(r, c int) int {
	return 10 - max(r-4, 4-r, c-4, 4-c)
}
