package optimized

import "strings"

// KnightBFS returns the fewest knight's jumps from K to H that never land on
// '*', or -1 if there is no way. It searches breadth-first from K.
func KnightBFS(grid []string) int {
	// A wall two cells thick catches every jump off the grid.
	width := len(grid[0]) + 4
	board := []byte(strings.Repeat("*", width*(len(grid)+4)))
	var queue []int
	for r, row := range grid {
		start := (r+2)*width + 2
		copy(board[start:], row)
		if c := strings.IndexByte(row, 'K'); c >= 0 {
			queue = append(queue, start+c)
		}
	}
	steps := [...]int{
		-2*width - 1, -2*width + 1, -width - 2, -width + 2,
		width - 2, width + 2, 2*width - 1, 2*width + 1,
	}
	for jumps := 1; len(queue) > 0; jumps++ {
		level := len(queue)
		for _, from := range queue[:level] {
			for _, step := range steps {
				// Cells are met in order of distance, so the first arrival is
				// the best: stop at H, and wall up any other cell.
				switch to := from + step; board[to] {
				case 'H':
					return jumps
				case '.':
					board[to] = '*'
					queue = append(queue, to)
				}
			}
		}
		queue = queue[level:]
	}
	return -1
}
