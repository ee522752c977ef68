package catalog

import (
	"fmt"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

// powercowsFlawed deepens a search that makes the given results of a pair, and
// adds excess to its bound on the doublings still needed.
func powercowsFlawed(power, excess int, results func(a, b int) []int) int {
	var reaches func(a, b, steps int) bool
	reaches = func(a, b, steps int) bool {
		a, b = max(a, b), min(a, b)
		if a == power || b == power {
			return true
		}
		if steps == 0 || a<<steps < power+excess {
			return false
		}
		for _, result := range results(a, b) {
			if reaches(result, a, steps-1) || reaches(result, b, steps-1) {
				return true
			}
		}
		return false
	}
	steps := 0
	for !reaches(1, 0, steps) {
		steps++
	}
	return steps
}

func TestPowerCowsFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		excess   int
		results  func(a, b int) []int
		maxBytes int
	}{
		"never divides":    {0, func(a, b int) []int { return []int{2 * a, a + b, 2 * b} }, 3},
		"bound off by one": {1, func(a, b int) []int { return []int{2 * a, a + b, 2 * b, a - b} }, 2},
	} {
		t.Run(name, func(t *testing.T) {
			catches(t, "powercows", input.ParsePowerCows, fault.maxBytes, func(p input.PowerCows) string {
				return fmt.Sprintln(powercowsFlawed(p.Power, fault.excess, fault.results))
			})
		})
	}
}
