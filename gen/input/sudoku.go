package input

import (
	"slices"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const sudokuMinGivens = 24

// Sudoku is an input of the sudoku problem.
type Sudoku struct {
	// Grid holds the givens by row and column; 0 is a blank.
	Grid [9][9]int
}

// ParseSudoku reads 81 digits, of which at least 24 are not 0. Givens may clash.
func ParseSudoku(text string) (Sudoku, error) { return parse(text, readSudoku) }

func readSudoku(words *wordReader) Sudoku {
	var p Sudoku
	givens := 0
	for cell := range 81 {
		digit := words.number("a cell", 0, 9)
		p.Grid[cell/9][cell%9] = digit
		givens += min(digit, 1)
	}
	if givens < sudokuMinGivens {
		words.failf("at least %d cells must be given, not %d", sudokuMinGivens, givens)
	}
	return p
}

// String returns the contest's text.
func (p Sudoku) String() string {
	text := make([]byte, 0, 2*81)
	for _, row := range p.Grid {
		for _, digit := range row {
			text = append(text, byte('0'+digit), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return string(text)
}

// GenSudoku generates a [Sudoku] that has a blank and no clashing givens. About
// one in five has no completion. The size is the number of blanks.
func GenSudoku() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Sudoku {
		var puzzle Sudoku
		puzzle.complete(0, gen.List(s, 81, 81, func(int) int { return s.Uniform(0, 8) }))
		planted := puzzle
		blanks := drawSudokuBlanks(s, &planted)
		for _, cell := range blanks {
			puzzle.Grid[cell/9][cell%9] = 0
		}
		if s.Chance(0.35) {
			puzzle.mislead(s, &planted, blanks)
		}
		return puzzle
	})
}

// complete fills the grid from cell on. Each cell tries the digits in a cycle
// that starts at its offset.
func (p *Sudoku) complete(cell int, offsets []int) bool {
	if cell == 81 {
		return true
	}
	r, c := cell/9, cell%9
	for i := range 9 {
		if digit := (offsets[cell]+i)%9 + 1; p.Allows(r, c, digit) {
			p.Grid[r][c] = digit
			if p.complete(cell+1, offsets) {
				return true
			}
			p.Grid[r][c] = 0
		}
	}
	return false
}

// drawSudokuBlanks picks the cells to erase: scattered, or whole rows, columns,
// boxes or digits at a time, which leaves many completions to choose among.
func drawSudokuBlanks(s *gen.Source, planted *Sudoku) []int {
	shape := s.Weighted(8, 1, 1, 1, 3)
	rank := s.Permutation(9)
	// Not Permutation: its nearly sorted orders would group scattered blanks.
	cells := make([]int, 81)
	for i, j := range gen.List(s, 81, 81, func(i int) int { return i - s.Uniform(0, i) }) {
		cells[i] = cells[j]
		cells[j] = i
	}
	group := func(cell int) int {
		r, c := cell/9, cell%9
		return rank[[...]int{0, r, c, r/3*3 + c/3, planted.Grid[r][c] - 1}[shape]]
	}
	slices.SortStableFunc(cells, func(a, b int) int { return group(a) - group(b) })

	// Grouped blanks cost a naive search far more than scattered ones.
	usual := 36
	if shape == 0 {
		usual = 48
	}
	most := s.Limit(usual, 81-sudokuMinGivens)
	// A few blanks leave no choice, so most grids come near the ceiling.
	count := s.Uniform(1, most)
	if s.Chance(0.85) {
		count = most - (most-count)/4
	}
	return cells[:count]
}

// mislead fills a blank with a digit that breaks no rule but is not the planted
// one, if there is such a digit. That mostly leaves no completion.
func (p *Sudoku) mislead(s *gen.Source, planted *Sudoku, blanks []int) {
	offset := s.Uniform(0, 8)
	for _, cell := range blanks {
		r, c := cell/9, cell%9
		for i := range 9 {
			if digit := (offset+i)%9 + 1; digit != planted.Grid[r][c] && p.Allows(r, c, digit) {
				p.Grid[r][c] = digit
				return
			}
		}
	}
}

// Allows reports whether digit is absent from the other cells of the row, the
// column and the box of cell (r, c), counted from 0.
func (p Sudoku) Allows(r, c, digit int) bool {
	p.Grid[r][c] = 0
	for i := range 9 {
		if p.Grid[r][i] == digit || p.Grid[i][c] == digit || p.Grid[r/3*3+i/3][c/3*3+i%3] == digit {
			return false
		}
	}
	return true
}
