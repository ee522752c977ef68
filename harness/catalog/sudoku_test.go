package catalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

func TestSudokuWithBillionsOfCompletions(t *testing.T) {
	var p input.Sudoku
	for cell := range 27 {
		p.Grid[cell/9][cell%9] = (cell/9*3+cell)%9 + 1
	}
	if !sudokuFair(p) || !sudokuBeyondReference(p) || optimized.SudokuBitmask(p.Grid) < 0 {
		t.Error("one full band must be fair, beyond the naive solver, and solvable")
	}
	p.Grid[8][0] = 1
	if sudokuFair(p) || optimized.SudokuBitmask(p.Grid) != -1 {
		t.Error("givens that clash must be unfair, and give -1")
	}
}

// sudokuSlip is a fewest-choices search with room for the usual mistakes.
type sudokuSlip struct {
	// greedy keeps the first completion, having tried high digits first.
	greedy bool
	// lowCeiling prunes as if no blank could score more than an average one.
	lowCeiling bool
}

func (f sudokuSlip) solve(p input.Sudoku) int { return f.search(p, -1) }

func (f sudokuSlip) search(p input.Sudoku, best int) int {
	score, blanks, tightest := 0, 0, 0
	var choices []int
	for cell := range 81 {
		r, c := cell/9, cell%9
		score += p.Grid[r][c] * (10 - max(r-4, 4-r, c-4, 4-c))
		if p.Grid[r][c] != 0 {
			continue
		}
		if blanks++; blanks == 1 || len(choices) > 1 {
			if digits := sudokuChoices(p, r, c); blanks == 1 || len(digits) < len(choices) {
				tightest, choices = cell, digits
			}
		}
	}
	if blanks == 0 {
		return max(best, score)
	}
	if f.greedy && best >= 0 || f.lowCeiling && score+blanks*5*7 <= best {
		return best
	}
	for _, digit := range choices {
		p.Grid[tightest/9][tightest%9] = digit
		best = f.search(p, best)
	}
	return best
}

func sudokuChoices(p input.Sudoku, r, c int) (digits []int) {
	for digit := 9; digit >= 1; digit-- {
		if p.Allows(r, c, digit) {
			digits = append(digits, digit)
		}
	}
	return digits
}

func TestSudokuFaultsAreCaught(t *testing.T) {
	for slip, maxBlanks := range map[sudokuSlip]int{{greedy: true}: 8, {lowCeiling: true}: 8} {
		t.Run(fmt.Sprintf("%+v", slip), func(t *testing.T) {
			// Every grid takes the same number of bytes, so its size is its blanks.
			for _, best := range catches(t, "sudoku", input.ParseSudoku, 2*81, func(p input.Sudoku) string { return fmt.Sprintln(slip.solve(p)) }) {
				if blanks := strings.Count(best.String(), "0"); blanks > maxBlanks {
					t.Errorf("%q has %d blanks; want at most %d", best, blanks, maxBlanks)
				}
			}
		})
	}
}
