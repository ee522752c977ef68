package reference

import "slices"

// Squares returns the fewest further sticks to remove from an n by n grid, n
// at most 5, so that no square keeps its whole outline. Sticks are numbered
// from 1 in reading order, and missing lists those already gone.
//
// Some stick of the first whole square has to go, so it tries each of them.
func Squares(n int, missing []int) int {
	outlines := squaresOutlines(n)
	// A position is the set of whole squares: bit i stands for outlines[i].
	remove := func(whole uint64, stick int) uint64 {
		for i, outline := range outlines {
			if whole&(1<<i) != 0 && slices.Contains(outline, stick) {
				whole &^= 1 << i
			}
		}
		return whole
	}
	known := map[uint64]int{0: 0}
	var fewest func(whole uint64) int
	fewest = func(whole uint64) int {
		if best, ok := known[whole]; ok {
			return best
		}
		first := 0
		for whole&(1<<first) == 0 {
			first++
		}
		best := len(outlines)
		for _, stick := range outlines[first] {
			best = min(best, 1+fewest(remove(whole, stick)))
		}
		known[whole] = best
		return best
	}
	whole := uint64(1)<<len(outlines) - 1
	for _, stick := range missing {
		whole = remove(whole, stick)
	}
	return fewest(whole)
}

// squaresOutlines lists the sticks of every square, small squares first.
func squaresOutlines(n int) [][]int {
	horizontal := func(row, col int) int { return row*(2*n+1) + col + 1 }
	vertical := func(row, col int) int { return row*(2*n+1) + n + col + 1 }
	var outlines [][]int
	for side := 1; side <= n; side++ {
		for top := 0; top+side <= n; top++ {
			for left := 0; left+side <= n; left++ {
				var outline []int
				for i := range side {
					outline = append(outline,
						horizontal(top, left+i), horizontal(top+side, left+i),
						vertical(top+i, left), vertical(top+i, left+side))
				}
				outlines = append(outlines, outline)
			}
		}
	}
	return outlines
}
