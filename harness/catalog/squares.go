package catalog

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/input"
)

const squaresManual = `An n x n grid is made of 2n(n+1) unit sticks, some of them missing. Find the
fewest further sticks to remove so that no square, of any size, keeps its whole
outline. Sticks are numbered from 1 in reading order: the n horizontal ones of
the top row, the n+1 vertical ones below them, and so on.

Input: T, from 1 to 100000, and then T grids. A grid is a line n, from 1 to 5,
and a line with k and the k missing sticks, distinct and in any order.
Output: a line for each grid with the fewest sticks.

What lies inside a square does not matter. Sticks already missing are not counted.
`

func squaresAnswer(q input.Squares, solve func(n int, missing []int) int) string {
	var answer strings.Builder
	for _, grid := range q.Grids {
		fmt.Fprintln(&answer, solve(grid.N, grid.Missing))
	}
	return answer.String()
}

// squaresBeyondReference holds if a 5 by 5 grid is nearly full, which can take
// the search without a bound half a second.
func squaresBeyondReference(q input.Squares) bool {
	return slices.ContainsFunc(q.Grids, func(grid input.SquaresGrid) bool { return grid.N == 5 && len(grid.Missing) < 4 })
}

// squaresSmaller drops a grid or simplifies one. Edits of the text cannot
// shrink a grid, because that renumbers its sticks.
func squaresSmaller(q input.Squares) iter.Seq[input.Squares] {
	return func(yield func(input.Squares) bool) {
		for i, grid := range q.Grids {
			before, after := q.Grids[:i], q.Grids[i+1:]
			if len(q.Grids) > 1 && !yield(input.Squares{Grids: slices.Concat(before, after)}) {
				return
			}
			for _, simpler := range squaresSimpler(grid) {
				if !yield(input.Squares{Grids: slices.Concat(before, []input.SquaresGrid{simpler}, after)}) {
					return
				}
			}
		}
	}
}

// squaresSimpler lists the grid's parts, and then the grid with a stick put back.
func squaresSimpler(grid input.SquaresGrid) (simpler []input.SquaresGrid) {
	for n := 1; n < grid.N; n++ {
		places := grid.N - n + 1
		for place := range places * places {
			simpler = append(simpler, squaresCrop(grid, n, place/places, place%places))
		}
	}
	for i := range grid.Missing {
		simpler = append(simpler, input.SquaresGrid{N: grid.N, Missing: slices.Concat(grid.Missing[:i], grid.Missing[i+1:])})
	}
	return simpler
}

// squaresCrop returns the n by n part of a grid that starts at (top, left).
func squaresCrop(grid input.SquaresGrid, n, top, left int) input.SquaresGrid {
	part := input.SquaresGrid{N: n}
	for stick := range 2 * n * (n + 1) {
		row, offset := stick/(2*n+1), stick%(2*n+1)
		if offset >= n { // vertical sticks follow a longer run of horizontal ones
			offset += grid.N - n
		}
		if slices.Contains(grid.Missing, (top+row)*(2*grid.N+1)+left+offset+1) {
			part.Missing = append(part.Missing, stick+1)
		}
	}
	return part
}
