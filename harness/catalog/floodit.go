package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/input"
)

const floodItManual = `A move repaints, in a colour of your choice, the one-colour region that holds the
top-left cell of a board. Find the fewest moves that leave the board in one
colour, whichever it is.

Input: at most 20 boards, then a line 0. A board is N, from 2 to 8, and then N
lines of N colours from 0 to 5.
Output: a line for each board with the fewest moves.

Cells connect by sides, not corners. A board already in one colour gives 0.
N = 1 is accepted, because published data has it, but is never generated.
`

func floodItAnswer(f input.FloodIt, solve func(board [][]int) int) string {
	var answer strings.Builder
	for _, board := range f.Boards {
		fmt.Fprintln(&answer, solve(board))
	}
	return answer.String()
}

// floodItFair rules out the input with no board, and boards of a single cell.
func floodItFair(f input.FloodIt) bool {
	return len(f.Boards) > 0 && !slices.ContainsFunc(f.Boards, func(board [][]int) bool { return len(board) < 2 })
}

// floodItBeyondReference holds if a board is both large and rich in colours,
// which can take a search over whole boards seconds.
func floodItBeyondReference(f input.FloodIt) bool {
	return slices.ContainsFunc(f.Boards, func(board [][]int) bool {
		colours := slices.Compact(slices.Sorted(slices.Values(slices.Concat(board...))))
		return len(board) >= 7 && len(colours) >= 5
	})
}
