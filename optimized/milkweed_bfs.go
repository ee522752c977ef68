package optimized

// MilkweedBFS returns the first week in which no grass ('.') is left, or -1 if
// some never turns to weed. The field is given top row first; the weed starts
// in column x from the left and row y from the bottom, both counted from 1.
//
// A cell turns in the week that equals its distance from the start in king's
// moves, so the answer is the greatest depth of a breadth-first search.
func MilkweedBFS(field []string, x, y int) int {
	// A border of rock saves the bounds checks.
	stride := len(field[0]) + 2
	isGrass := make([]bool, stride*(len(field)+2))
	grass := 0
	for r, row := range field {
		for c := range len(row) {
			if row[c] == '.' {
				isGrass[(r+1)*stride+c+1] = true
				grass++
			}
		}
	}
	steps := [8]int{-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}

	start := (len(field)-y+1)*stride + x
	isGrass[start] = false
	weed := append(make([]int, 0, grass), start)
	week := 0
	// Only last week's weed can touch grass: older weed took its neighbours already.
	for newest := 0; len(weed) < grass; week++ {
		frontier := weed[newest:]
		if len(frontier) == 0 {
			return -1
		}
		newest = len(weed)
		for _, cell := range frontier {
			for _, step := range steps {
				if isGrass[cell+step] {
					isGrass[cell+step] = false
					weed = append(weed, cell+step)
				}
			}
		}
	}
	return week
}
