package optimized_test

import (
	"testing"

	"github.com/duipai/duipai/optimized"
)

// Distances are the only numbers in which the goal is 0 and every other
// position is one more than its best neighbour, so this needs no second solver.
// On the axes a neighbour may be negative; mirroring it keeps its distance.
func TestBloxorzPeriodicIsOneMoreThanItsBestNeighbour(t *testing.T) {
	moves := func(pose byte, x, y int) int {
		if x < 0 {
			if x = -x; pose == 'V' {
				x--
			}
		}
		if y < 0 {
			if y = -y; pose == 'H' {
				y--
			}
		}
		return optimized.BloxorzPeriodic(pose, x, y)
	}
	var coordinates []int
	for i := range 40 {
		coordinates = append(coordinates, i, 1_000_000_000-i)
	}
	for _, x := range coordinates {
		for _, y := range coordinates {
			want := map[byte]int{
				'U': 1 + min(moves('V', x+1, y), moves('V', x-2, y), moves('H', x, y+1), moves('H', x, y-2)),
				'V': 1 + min(moves('U', x+2, y), moves('U', x-1, y), moves('V', x, y+1), moves('V', x, y-1)),
				'H': 1 + min(moves('U', x, y+2), moves('U', x, y-1), moves('H', x+1, y), moves('H', x-1, y)),
			}
			if x == 0 && y == 0 {
				want['U'] = 0
			}
			for pose, distance := range want {
				if got := moves(pose, x, y); got != distance {
					t.Fatalf("%c %d %d takes %d moves, want %d", pose, x, y, got, distance)
				}
			}
		}
	}
}
