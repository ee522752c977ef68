package catalog

import (
	"errors"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

const milkweedManual = `Weed starts in one cell of a field. Each week it takes all grass that touches it
by a side or a corner. Find the first week in which no grass is left.

Input: X Y Mx My, then Y rows of X cells, top row first: . for grass, * for rock.
X and Y are from 1 to 100. The weed starts in column Mx from the left and row My
from the bottom, both counted from 1.
Output: the week.

The start must be grass, and all grass must be reached. Weed passes diagonally
between two rocks. If the start is the only grass, the answer is 0.
`

func milkweedPromise(m input.Milkweed) error {
	if optimized.MilkweedBFS(m.Field, m.X, m.Y) < 0 {
		return errors.New("some grass is never reached from the start")
	}
	return nil
}
