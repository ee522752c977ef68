package catalog

import (
	"strings"

	"github.com/duipai/duipai/gen/input"
)

const weatherManual = `A 2x2 cloud lies on a 4x4 map and wets the cells under it. It spends day 1 in
the centre. Before each later day it stays, or slides 1 or 2 cells along a row
or a column, never leaving the map. Decide whether it can avoid every marked
cell on its day, while no cell has 7 dry days in a row.

Input: cases, then a line 0. A case is N, from 1 to 365, and then N lines of 16
values in row order: 1 for a marked cell, and otherwise 0.
Output: a line for each case: 1 if there is a plan, and otherwise 0.

Every cell counts as wet on day 0. A seventh dry day breaks the rule even if it
is day N. A mark in the centre on day 1 is valid, and gives 0.
`

func weatherAnswer(w input.Weather, solve func(days [][16]bool) bool) string {
	var answer strings.Builder
	for _, days := range w.Cases {
		if solve(days) {
			answer.WriteString("1\n")
		} else {
			answer.WriteString("0\n")
		}
	}
	return answer.String()
}

// weatherFair rules out the input with no case, whose answer is empty.
func weatherFair(w input.Weather) bool { return len(w.Cases) > 0 }
