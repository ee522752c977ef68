package reference

// Knight returns the fewest knight's jumps from K to H that never land on '*',
// or -1 if there is no way. It relaxes every cell until nothing changes.
func Knight(grid []string) int {
	never := len(grid) * len(grid[0])
	jumps := make([][]int, len(grid))
	var goalRow, goalCol int
	for r, row := range grid {
		jumps[r] = make([]int, len(row))
		for c, cell := range row {
			if cell != 'K' {
				jumps[r][c] = never
			}
			if cell == 'H' {
				goalRow, goalCol = r, c
			}
		}
	}
	for knightRelax(grid, jumps) {
	}
	if jumps[goalRow][goalCol] == never {
		return -1
	}
	return jumps[goalRow][goalCol]
}

// knightRelax tries every jump once and reports whether any was a short cut.
func knightRelax(grid []string, jumps [][]int) (changed bool) {
	for r, row := range grid {
		for c := range len(row) {
			for toR := max(r-2, 0); toR <= min(r+2, len(grid)-1); toR++ {
				for toC := max(c-2, 0); toC <= min(c+2, len(row)-1); toC++ {
					isJump := (toR-r)*(toR-r)+(toC-c)*(toC-c) == 5
					if isJump && grid[toR][toC] != '*' && jumps[r][c]+1 < jumps[toR][toC] {
						jumps[toR][toC] = jumps[r][c] + 1
						changed = true
					}
				}
			}
		}
	}
	return changed
}
