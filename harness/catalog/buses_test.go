package catalog

import (
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

var busesHunt = faultHunt[input.Buses]{
	gen: input.GenBuses(), parse: input.ParseBuses, smaller: busesSmaller,
	fair: func(b input.Buses) bool { return busesPromise(b) == nil && !busesBeyondReference(b) },
}

func TestBusesSolversAgree(t *testing.T) {
	if b, origin := busesHunt.first(t, 1, 2000, func(b input.Buses) bool {
		return reference.Buses(b.Arrivals) != optimized.BusesBound(b.Arrivals)
	}); origin != nil {
		t.Errorf("the solvers disagree on %q", b)
	}
}

// busesFlawed deepens a search on the earliest arrival. It either forgets to put
// that arrival back on backtracking, or never takes a route twice in a row.
func busesFlawed(arrivals []int, forgets bool) int {
	var search func(log [60]int, routes int, last [2]int) bool
	search = func(log [60]int, routes int, last [2]int) bool {
		first := 0
		for first < 60 && log[first] == 0 {
			first++
		}
		for interval := first + 1; routes > 0 && first+interval < 60; interval++ {
			rest, route := log, [2]int{first, interval}
			fits := forgets || route != last
			for minute := first; fits && minute < 60; minute += interval {
				rest[minute]--
				fits = rest[minute] >= 0
			}
			if fits && search(rest, routes-1, route) {
				return true
			}
			if fits && forgets {
				log[first]--
			}
		}
		return first == 60
	}
	var log [60]int
	for _, minute := range arrivals {
		log[minute]++
	}
	for routes := range 5 {
		if search(log, routes, [2]int{}) {
			return routes
		}
	}
	return -1
}

func TestBusesFaultsAreCaught(t *testing.T) {
	for name, forgets := range map[string]bool{"state not restored": true, "routes never repeat": false} {
		t.Run(name, func(t *testing.T) {
			busesHunt.catches(t, 40, func(b input.Buses) bool {
				want := optimized.BusesBound(b.Arrivals)
				return want < 5 && busesFlawed(b.Arrivals, forgets) != want
			})
		})
	}
}
