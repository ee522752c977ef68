package catalog

import (
	"slices"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

var mayanHunt = faultHunt[input.Mayan]{gen: input.GenMayan(), parse: input.ParseMayan, fair: mayanFair}

func TestMayanSolversAgree(t *testing.T) {
	if m, origin := mayanHunt.first(t, 1, 2000, func(m input.Mayan) bool {
		return mayanAnswer(m, reference.Mayan) != mayanAnswer(m, optimized.MayanPruned)
	}); origin != nil {
		t.Errorf("the solvers disagree on %q", m)
	}
}

// A solver that skips a kind of move is wrong just when the answer has one.
func TestMayanFaultsAreCaught(t *testing.T) {
	t.Run("never pushes left", func(t *testing.T) {
		mayanHunt.catches(t, 26, func(m input.Mayan) bool {
			return slices.ContainsFunc(optimized.MayanPruned(m.Moves, m.Columns), func(move [3]int) bool { return move[2] < 0 })
		})
	})
	t.Run("never opens with an equal swap", func(t *testing.T) {
		mayanHunt.catches(t, 26, func(m input.Mayan) bool {
			moves := optimized.MayanPruned(m.Moves, m.Columns)
			if moves == nil {
				return false
			}
			x, y, g := moves[0][0], moves[0][1], moves[0][2]
			return y < len(m.Columns[x+g]) && m.Columns[x+g][y] == m.Columns[x][y]
		})
	})
}
