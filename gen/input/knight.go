package input

import (
	"fmt"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const knightMaxSide = 150

// Knight is an input of the knight problem.
type Knight struct {
	// Grid holds equally long rows of '.' and '*', with one 'K' and one 'H'.
	Grid []string
}

// ParseKnight reads the number of columns, the number of rows, and the rows. It
// does not check that H can be reached.
func ParseKnight(text string) (Knight, error) { return parse(text, readKnight) }

func readKnight(words *wordReader) Knight {
	cols := words.number("the number of columns", 1, knightMaxSide)
	rows := words.number("the number of rows", 1, knightMaxSide)
	grid := make([]string, rows)
	for r := range grid {
		grid[r] = words.spelled(fmt.Sprintf("row %d", r+1), ".*KH", cols)
	}
	cells := strings.Join(grid, "")
	for _, mark := range []string{"K", "H"} {
		if count := strings.Count(cells, mark); count != 1 {
			words.failf("the grid must have one %s, not %d", mark, count)
		}
	}
	return Knight{grid}
}

// String returns the contest's text, which gives the columns before the rows.
func (k Knight) String() string {
	cols := 0
	if len(k.Grid) > 0 {
		cols = len(k.Grid[0])
	}
	return fmt.Sprintf("%d %d\n%s\n", cols, len(k.Grid), strings.Join(k.Grid, "\n"))
}

// GenKnight generates a [Knight] whose H can be reached, on grids from open to
// nearly solid. The size is the length of a side.
func GenKnight() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Knight {
		grid := drawKnightObstacles(s)
		start := knightCell{s.Uniform(0, len(grid)-1), s.Uniform(0, len(grid[0])-1)}
		if len(start.jumps(grid)) == 0 {
			start = knightCell{} // a corner always has a jump
		}
		// Clearing a short walk keeps dense grids from boxing K in.
		at := start
		for _, turn := range gen.List(s, 1, len(grid)+len(grid[0]), func(int) int { return s.Uniform(0, 7) }) {
			jumps := at.jumps(grid)
			at = jumps[turn%len(jumps)]
			grid[at.row][at.col] = '.'
		}
		grid[start.row][start.col] = 'K'

		goals := knightReach(grid, start)
		goal := goals[s.Uniform(0, len(goals)-1)]
		if s.Chance(0.3) {
			goal = goals[len(goals)-1]
		}
		grid[goal.row][goal.col] = 'H'

		var k Knight
		for _, row := range grid {
			k.Grid = append(k.Grid, string(row))
		}
		return k
	})
}

// drawKnightObstacles draws a grid of '.' and '*' with room for a jump.
func drawKnightObstacles(s *gen.Source) [][]byte {
	side := max(s.Limit(16, knightMaxSide), 3)
	density := []float64{0.3, 0.5, 0.1, 0.7, 0.95, 0}[s.Weighted(5, 5, 3, 3, 1, 1)]
	cols := s.Size(2, side)
	return gen.List(s, max(2, 5-cols), side, func(int) []byte {
		return gen.List(s, cols, cols, func(int) byte {
			if s.Chance(density) {
				return '*'
			}
			return '.'
		})
	})
}

type knightCell struct{ row, col int }

// jumps lists the cells of grid that are one jump away, obstacles included.
func (c knightCell) jumps(grid [][]byte) []knightCell {
	cells := make([]knightCell, 0, 8)
	for _, step := range [...]knightCell{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}} {
		row, col := c.row+step.row, c.col+step.col
		if 0 <= row && row < len(grid) && 0 <= col && col < len(grid[0]) {
			cells = append(cells, knightCell{row, col})
		}
	}
	return cells
}

// knightReach lists the free cells that start can reach, nearest first.
func knightReach(grid [][]byte, start knightCell) []knightCell {
	cols := len(grid[0])
	seen := make([]bool, len(grid)*cols)
	cells := []knightCell{start}
	for i := 0; i < len(cells); i++ {
		for _, to := range cells[i].jumps(grid) {
			if grid[to.row][to.col] == '.' && !seen[to.row*cols+to.col] {
				seen[to.row*cols+to.col] = true
				cells = append(cells, to)
			}
		}
	}
	return cells[1:]
}
