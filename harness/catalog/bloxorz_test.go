package catalog

import (
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

var bloxorzHunt = faultHunt[input.Bloxorz]{
	gen: input.GenBloxorz(), parse: input.ParseBloxorz, fair: func(input.Bloxorz) bool { return true },
}

func TestBloxorzSolversAgree(t *testing.T) {
	if b, origin := bloxorzHunt.first(t, 1, 2000, func(b input.Bloxorz) bool {
		return bloxorzAnswer(b, optimized.BloxorzPeriodic) != bloxorzAnswer(b, reference.Bloxorz)
	}); origin != nil {
		t.Errorf("the solvers disagree on %q", b)
	}
}

func TestBloxorzFaultsAreCaught(t *testing.T) {
	solve := optimized.BloxorzPeriodic
	for name, fault := range map[string]struct {
		solve    func(pose byte, x, y int) int
		maxBytes int
	}{
		"flips the coordinates":           {func(pose byte, x, y int) int { return solve(pose, y, x) }, 6},
		"trusts the period near the axes": {func(pose byte, x, y int) int { return x/3*2 + y/3*2 + solve(pose, x%3, y%3) }, 6},
		"infinity is too small":           {func(pose byte, x, y int) int { return min(solve(pose, x, y), 0x3f3f3f3f) }, 23},
	} {
		t.Run(name, func(t *testing.T) {
			bloxorzHunt.catches(t, fault.maxBytes, func(b input.Bloxorz) bool {
				return bloxorzAnswer(b, fault.solve) != bloxorzAnswer(b, solve)
			})
		})
	}
}
