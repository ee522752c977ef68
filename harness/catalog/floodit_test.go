package catalog

import (
	"slices"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

// floodItGreedy keeps only the move that gains the most cells.
func floodItGreedy(board [][]int) int {
	region, moves := floodItGrow(board, [][2]int{{0, 0}}, board[0][0]), 0
	for ; len(region) < len(board)*len(board); moves++ {
		best := region
		for colour := range 6 {
			if grown := floodItGrow(board, region, colour); len(grown) > len(best) {
				best = grown
			}
		}
		region = best
	}
	return moves
}

func floodItGrow(board [][]int, region [][2]int, colour int) [][2]int {
	region = slices.Clone(region)
	for i := 0; i < len(region); i++ {
		row, col := region[i][0], region[i][1]
		for _, cell := range [...][2]int{{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}} {
			inside := min(cell[0], cell[1]) >= 0 && max(cell[0], cell[1]) < len(board)
			if inside && board[cell[0]][cell[1]] == colour && !slices.Contains(region, cell) {
				region = append(region, cell)
			}
		}
	}
	return region
}

// floodItOverestimating starts deepening at the number of colours, not one less.
func floodItOverestimating(board [][]int) int {
	moves := optimized.FloodItFrontier(board)
	if moves == 0 {
		return 0
	}
	return max(moves, len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(board...))))))
}

func TestFloodItFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		solve    func([][]int) int
		mostSide int
	}{
		"keeps only the greediest move": {floodItGreedy, 3},
		"bound counts every colour":     {floodItOverestimating, 2},
	} {
		t.Run(name, func(t *testing.T) {
			catches(t, "floodit", input.ParseFloodIt, 2*fault.mostSide*fault.mostSide+4, func(f input.FloodIt) string {
				return floodItAnswer(f, fault.solve)
			})
		})
	}
}
