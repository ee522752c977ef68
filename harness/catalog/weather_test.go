package catalog

import (
	"testing"

	"github.com/duipai/duipai/gen/input"
)

// weatherFlawed searches depth first with a visited set keyed by what key keeps
// of the dry counts, and gives a corner up on the given dry day.
func weatherFlawed(drought int, key func(dry [4]int) [4]int) func([][16]bool) bool {
	return func(days [][16]bool) bool {
		type state struct {
			day, cell int
			dry       [4]int
		}
		visited := map[state]bool{}
		var lasts func(day, cell int, dry [4]int) bool
		lasts = func(day, cell int, dry [4]int) bool {
			for i, corner := range [...]int{0, 2, 8, 10} {
				if dry[i]++; cell == corner {
					dry[i] = 0
				}
			}
			marked, here := days[day], state{day, cell, key(dry)}
			if marked[cell] || marked[cell+1] || marked[cell+4] || marked[cell+5] ||
				max(dry[0], dry[1], dry[2], dry[3]) == drought || visited[here] {
				return false
			}
			visited[here] = true
			for i := range 3 {
				if day+1 == len(days) || lasts(day+1, i*4+cell%4, dry) || lasts(day+1, cell/4*4+i, dry) {
					return true
				}
			}
			return false
		}
		return lasts(0, 5, [4]int{})
	}
}

func TestWeatherFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		solve    func([][16]bool) bool
		mostDays int
	}{
		"allows a seventh dry day":    {weatherFlawed(8, func(dry [4]int) [4]int { return dry }), 7},
		"visited set ignores dryness": {weatherFlawed(7, func([4]int) [4]int { return [4]int{} }), 7},
	} {
		t.Run(name, func(t *testing.T) {
			catches(t, "weather", input.ParseWeather, 32*fault.mostDays+4, func(w input.Weather) string {
				return weatherAnswer(w, fault.solve)
			})
		})
	}
}
