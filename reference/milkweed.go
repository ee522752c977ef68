package reference

// Milkweed returns the first week in which no grass ('.') is left, or -1 if
// some never turns to weed. The field is given top row first; the weed starts
// in column x from the left and row y from the bottom, both counted from 1.
func Milkweed(field []string, x, y int) int {
	var cells [][]byte
	for _, row := range field {
		cells = append(cells, []byte(row))
	}
	cells[len(field)-y][x-1] = 'M'

	for week := 0; ; week++ {
		grass := 0
		var invaded [][2]int
		for r, row := range cells {
			for c, cell := range row {
				if cell != '.' {
					continue
				}
				grass++
				if milkweedTouches(cells, r, c) {
					invaded = append(invaded, [2]int{r, c})
				}
			}
		}
		if grass == 0 {
			return week
		}
		if len(invaded) == 0 {
			return -1
		}
		for _, cell := range invaded {
			cells[cell[0]][cell[1]] = 'M'
		}
	}
}

func milkweedTouches(field [][]byte, row, column int) bool {
	for r := max(row-1, 0); r <= min(row+1, len(field)-1); r++ {
		for c := max(column-1, 0); c <= min(column+1, len(field[r])-1); c++ {
			if field[r][c] == 'M' {
				return true
			}
		}
	}
	return false
}
