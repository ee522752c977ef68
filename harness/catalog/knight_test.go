package catalog

import (
	"fmt"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

func TestKnightMustReachH(t *testing.T) {
	if knightPromise(input.Knight{Grid: []string{"K..", ".H.", "..."}}) == nil {
		t.Error("the middle of a 3x3 grid passes as reachable")
	}
}

// knightSlip is a breadth-first search with room for the usual mistakes.
type knightSlip struct {
	ignoresObstacles bool
	wrapsAtEdges     bool
	blocksLegs       bool
}

func (f knightSlip) solve(k input.Knight) int {
	cols, board := len(k.Grid[0]), strings.Join(k.Grid, "")
	queue := []int{strings.IndexByte(board, 'K')}
	jumps := map[int]int{queue[0]: 0}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		if board[from] == 'H' {
			return jumps[from]
		}
		for _, step := range [][2]int{{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}} {
			to, col := from+step[0]*cols+step[1], from%cols+step[1]
			_, seen := jumps[to]
			switch {
			case seen || to < 0 || to >= len(board):
			case !f.wrapsAtEdges && (col < 0 || col >= cols):
			case !f.ignoresObstacles && board[to] == '*':
			case f.blocksLegs && board[from+step[0]/2*cols+step[1]/2] == '*':
			default:
				jumps[to] = jumps[from] + 1
				queue = append(queue, to)
			}
		}
	}
	return -1
}

func TestKnightFaultsAreCaught(t *testing.T) {
	for slip, maxBytes := range map[knightSlip]int{{ignoresObstacles: true}: 16, {wrapsAtEdges: true}: 18, {blocksLegs: true}: 16} {
		t.Run(fmt.Sprintf("%+v", slip), func(t *testing.T) {
			catches(t, "knight", input.ParseKnight, maxBytes, func(k input.Knight) string {
				return fmt.Sprintln(slip.solve(k))
			})
		})
	}
}
