package catalog

import (
	"slices"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

// squaresWhole counts the squares whose outline stands.
func squaresWhole(n int, missing []int) (whole int) {
	stride := 2*n + 1
	for side := 1; side <= n; side++ {
		places := n - side + 1
		for place := range places * places {
			corner, stands := place/places*stride+place%places+1, true
			for i := range side {
				for _, stick := range [...]int{corner + i, corner + i + side*stride, corner + n + i*stride, corner + n + i*stride + side} {
					stands = stands && !slices.Contains(missing, stick)
				}
			}
			if stands {
				whole++
			}
		}
	}
	return whole
}

func TestSquaresFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		solve    func(n int, missing []int) int
		maxBytes int
	}{
		"bound lets a stick break only two squares": {func(n int, missing []int) int {
			return max(optimized.SquaresIDAStar(n, missing), (squaresWhole(n, missing)+1)/2)
		}, 8},
		"numbers sticks from zero": {func(n int, missing []int) int {
			var shifted []int
			for _, stick := range missing {
				shifted = append(shifted, stick+1)
			}
			return optimized.SquaresIDAStar(n, shifted)
		}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			catches(t, "squares", input.ParseSquares, fault.maxBytes, func(q input.Squares) string {
				return squaresAnswer(q, fault.solve)
			})
		})
	}
}

func TestSquaresCropRenumbersSticks(t *testing.T) {
	sample := input.SquaresGrid{N: 3, Missing: []int{12, 17, 23}}
	if got, want := squaresCrop(sample, 2, 1, 1).Missing, []int{3, 7, 11}; !slices.Equal(got, want) {
		t.Errorf("the bottom right of the sample misses %v, want %v", got, want)
	}
}
