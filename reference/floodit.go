package reference

import "strings"

// FloodIt returns the fewest moves that leave a square board in one colour.
// A move repaints the region of the top-left cell with a colour from 0 to 5.
// It searches whole boards breadth first.
func FloodIt(board [][]int) int {
	var cells []byte
	for _, row := range board {
		for _, colour := range row {
			cells = append(cells, byte(colour))
		}
	}
	level := []string{string(cells)}
	seen := map[string]bool{level[0]: true}
	for moves := 0; ; moves++ {
		var next []string
		for _, before := range level {
			if strings.Count(before, before[:1]) == len(before) {
				return moves
			}
			for colour := range byte(6) {
				if colour == before[0] {
					continue
				}
				copy(cells, before)
				floodItPaint(cells, len(board), 0, 0, before[0], colour)
				if !seen[string(cells)] {
					after := string(cells)
					seen[after] = true
					next = append(next, after)
				}
			}
		}
		level = next
	}
}

// floodItPaint repaints the region of (row, col), if its colour is from.
func floodItPaint(cells []byte, n, row, col int, from, to byte) {
	if row < 0 || row >= n || col < 0 || col >= n || cells[row*n+col] != from {
		return
	}
	cells[row*n+col] = to
	floodItPaint(cells, n, row-1, col, from, to)
	floodItPaint(cells, n, row+1, col, from, to)
	floodItPaint(cells, n, row, col-1, from, to)
	floodItPaint(cells, n, row, col+1, from, to)
}
