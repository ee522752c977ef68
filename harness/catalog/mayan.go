package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/input"
)

const mayanManual = `Empty a board of 5 columns and 7 rows in exactly n moves. The move "x y g" pushes
the block in column x, row y (from 0, at the bottom left) to column x+g, where g
is 1 or -1. It swaps with the block there, or falls. Once all has landed, every
horizontal or vertical run of three or more of a colour vanishes at once, the
rest falls, and so on until nothing changes.

Input: n, from 1 to 5, then a line for each column: up to 7 colours from 1 to 10,
bottom first, and a closing 0. The board starts with no run.
Output: the n moves, a line each, or -1. Print the first solution, comparing
moves by x, then y, then g with 1 before -1.

Clearing the board early is a dead end, and an empty board gives -1. Swapping two
blocks of one colour is legal and uses a move; many accepted programs skip it.
`

func mayanAnswer(m input.Mayan, solve func(moves int, columns [5][]int) [][3]int) string {
	moves := solve(m.Moves, m.Columns)
	if moves == nil {
		return "-1\n"
	}
	var answer strings.Builder
	for _, move := range moves {
		fmt.Fprintln(&answer, move[0], move[1], move[2])
	}
	return answer.String()
}

// mayanFair rules out the empty board, and gaps in the colours' numbers.
func mayanFair(m input.Mayan) bool {
	colours := slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.Columns[:]...))))
	return len(colours) > 0 && colours[len(colours)-1] == len(colours)
}
