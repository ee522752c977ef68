package catalog

import (
	"errors"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

const knightManual = `A piece starts at K and jumps like a chess knight, never landing on * or off
the grid. Find the fewest jumps to H.

Input: C R, columns first, both 1 to 150; then R rows of C characters from
. * K H, with one K and one H. H must be reachable.
Output: the fewest jumps.

Only the landing cell matters: nothing in between blocks a jump.
`

// knightPromise checks the promise that H can be reached.
func knightPromise(k input.Knight) error {
	if optimized.KnightBFS(k.Grid) < 0 {
		return errors.New("no jumps lead from K to H")
	}
	return nil
}
