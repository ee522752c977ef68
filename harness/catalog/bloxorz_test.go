package catalog

import (
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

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
			catches(t, "bloxorz", input.ParseBloxorz, fault.maxBytes, func(b input.Bloxorz) string {
				return bloxorzAnswer(b, fault.solve)
			})
		})
	}
}
