package optimized_test

import (
	"testing"

	"github.com/duipai/duipai/optimized"
)

// The full 5 by 5 grid is too slow for the property test's reference.
func TestSquaresIDAStarOnFullGrids(t *testing.T) {
	for n, want := range map[int]int{1: 1, 2: 3, 3: 6, 4: 9, 5: 14} {
		if got := optimized.SquaresIDAStar(n, nil); got != want {
			t.Errorf("the full grid of side %d takes %d sticks, want %d", n, got, want)
		}
	}
}

func BenchmarkSquaresIDAStarFullGrid(b *testing.B) {
	for b.Loop() {
		optimized.SquaresIDAStar(5, nil)
	}
}
