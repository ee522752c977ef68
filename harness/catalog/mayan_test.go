package catalog

import (
	"fmt"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

// mayanSlip is a depth-first search with room for the usual mistakes.
type mayanSlip struct {
	// skipsEqualSwaps forgets that a move which changes nothing still uses a turn.
	skipsEqualSwaps bool
	// leftFirst tries g = -1 before g = 1.
	leftFirst bool
	// noCascade looks for runs only once after a move.
	noCascade bool
}

// mayanColumns holds a byte for each block, bottom first.
type mayanColumns [5]string

func (b mayanColumns) at(x, y int) byte {
	if x >= len(b) || y >= len(b[x]) {
		return 0
	}
	return b[x][y]
}

func (b mayanColumns) pushed(x, y, to int) mayanColumns {
	here, there := b[x], b[to]
	if y < len(there) {
		b[x], b[to] = here[:y]+there[y:y+1]+here[y+1:], there[:y]+here[y:y+1]+there[y+1:]
	} else {
		b[x], b[to] = here[:y]+here[y+1:], there+here[y:y+1]
	}
	return b
}

func (b mayanColumns) withoutRuns() mayanColumns {
	var gone [5]uint8
	for x, column := range b {
		for y, colour := range []byte(column) {
			if b.at(x, y+1) == colour && b.at(x, y+2) == colour {
				gone[x] |= 0b111 << y
			}
			if b.at(x+1, y) == colour && b.at(x+2, y) == colour {
				gone[x], gone[x+1], gone[x+2] = gone[x]|1<<y, gone[x+1]|1<<y, gone[x+2]|1<<y
			}
		}
	}
	for x := range b {
		for y := len(b[x]) - 1; y >= 0; y-- {
			if gone[x]>>y&1 == 1 {
				b[x] = b[x][:y] + b[x][y+1:]
			}
		}
	}
	return b
}

func (f mayanSlip) settled(b mayanColumns) mayanColumns {
	next := b.withoutRuns()
	if next == b || f.noCascade {
		return next
	}
	return f.settled(next)
}

func (f mayanSlip) solve(moves int, columns [5][]int) [][3]int {
	var start mayanColumns
	for x, column := range columns {
		for _, colour := range column {
			start[x] += string(rune(colour))
		}
	}
	directions := [2]int{1, -1}
	if f.leftFirst {
		directions = [2]int{-1, 1}
	}
	plan, tried := make([][3]int, moves), map[mayanColumns]uint8{}
	var clears func(b mayanColumns, turn int) bool
	clears = func(b mayanColumns, turn int) bool {
		if turn == moves || tried[b]>>turn&1 == 1 {
			return turn == moves && b == mayanColumns{}
		}
		tried[b] |= 1 << turn
		for x, column := range b {
			for i := range 2 * len(column) {
				y, g := i/2, directions[i%2]
				if x+g < 0 || x+g >= len(b) || f.skipsEqualSwaps && b.at(x+g, y) == column[y] {
					continue
				}
				if plan[turn] = [3]int{x, y, g}; clears(f.settled(b.pushed(x, y, x+g)), turn+1) {
					return true
				}
			}
		}
		return false
	}
	if !clears(start, 0) {
		return nil
	}
	return plan
}

func TestMayanFaultsAreCaught(t *testing.T) {
	for slip, maxBytes := range map[mayanSlip]int{{skipsEqualSwaps: true}: 18, {leftFirst: true}: 18, {noCascade: true}: 24} {
		t.Run(fmt.Sprintf("%+v", slip), func(t *testing.T) {
			catches(t, "mayan", input.ParseMayan, maxBytes, func(m input.Mayan) string { return mayanAnswer(m, slip.solve) })
		})
	}
}
