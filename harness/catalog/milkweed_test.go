package catalog

import (
	"fmt"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

// milkweedSlip is a breadth-first search with room for the usual mistakes.
type milkweedSlip struct {
	// rowsFromTop counts the start's row from the top.
	rowsFromTop bool
	// sidesOnly never spreads by a corner.
	sidesOnly bool
	// rocksSeal never passes diagonally between two rocks.
	rocksSeal bool
}

func (f milkweedSlip) solve(m input.Milkweed) int {
	grass := func(r, c int) bool {
		return r >= 0 && r < len(m.Field) && c >= 0 && c < len(m.Field[r]) && m.Field[r][c] == '.'
	}
	start := [2]int{len(m.Field) - m.Y, m.X - 1}
	if f.rowsFromTop {
		start[0] = m.Y - 1
	}
	weeks, last := map[[2]int]int{start: 0}, 0
	for queue := [][2]int{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		last = weeks[from]
		for i := range 9 {
			to := [2]int{from[0] + i/3 - 1, from[1] + i%3 - 1}
			_, seen := weeks[to]
			switch {
			case seen || !grass(to[0], to[1]):
			case f.sidesOnly && to[0] != from[0] && to[1] != from[1]:
			case f.rocksSeal && !grass(from[0], to[1]) && !grass(to[0], from[1]):
			default:
				weeks[to] = last + 1
				queue = append(queue, to)
			}
		}
	}
	return last
}

func TestMilkweedFaultsAreCaught(t *testing.T) {
	for slip, maxBytes := range map[milkweedSlip]int{{rowsFromTop: true}: 20, {sidesOnly: true}: 14, {rocksSeal: true}: 16} {
		t.Run(fmt.Sprintf("%+v", slip), func(t *testing.T) {
			catches(t, "milkweed", input.ParseMilkweed, maxBytes, func(m input.Milkweed) string { return fmt.Sprintln(slip.solve(m)) })
		})
	}
}
