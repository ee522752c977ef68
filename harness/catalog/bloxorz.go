package catalog

import (
	"fmt"
	"strings"

	"github.com/duipai/duipai/gen/input"
)

const bloxorzManual = `A 1x1x2 block lies on an endless, empty grid. A move tips it over one of its
bottom edges. Find the fewest moves that leave it upright on (0,0).

Input: one or more lines C x y, up to the end of the file, with x and y from 0
to 1000000000. C is U for a block upright on (x,y), H for one lying on (x,y) and
(x,y+1), or V for one lying on (x,y) and (x+1,y).
Output: a line for each position with the fewest moves.

The block may cross negative cells. Answers reach 1333333334.
`

func bloxorzAnswer(b input.Bloxorz, solve func(pose byte, x, y int) int) string {
	var answer strings.Builder
	for _, block := range b.Blocks {
		fmt.Fprintln(&answer, solve(block.Pose, block.X, block.Y))
	}
	return answer.String()
}
