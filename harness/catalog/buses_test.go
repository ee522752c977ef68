package catalog

import (
	"fmt"
	"slices"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

// busesSlip is a branch and bound over the routes, longest first, with room for
// the usual mistakes.
type busesSlip struct {
	// neverRestores leaves a route's arrivals out of the log on backtracking.
	neverRestores bool
	// neverRepeats goes on from the route after the one just taken.
	neverRepeats bool
	// greedy keeps the first schedule that it finds.
	greedy bool
}

func (f busesSlip) solve(b input.Buses) int {
	const tooMany = 18
	var log [60]int
	for _, minute := range b.Arrivals {
		log[minute]++
	}
	unfit := func(route []int) bool {
		return slices.ContainsFunc(route, func(minute int) bool { return log[minute] == 0 })
	}
	add := func(route []int, count int) {
		for _, minute := range route {
			log[minute] += count
		}
	}
	best := tooMany
	var search func(routes [][]int, left, used int)
	search = func(routes [][]int, left, used int) {
		if left == 0 {
			best = min(best, used)
		}
		for i, route := range routes {
			if (best-1-used)*len(route) < left || f.greedy && best < tooMany {
				return
			}
			if unfit(route) {
				continue
			}
			next := routes[i:]
			if f.neverRepeats {
				next = next[1:]
			}
			add(route, -1)
			search(slices.DeleteFunc(slices.Clone(next), unfit), left-len(route), used+1)
			if !f.neverRestores {
				add(route, 1)
			}
		}
	}
	search(slices.DeleteFunc(busesAllRoutes(), unfit), len(b.Arrivals), 0)
	return best
}

// busesAllRoutes lists the minutes of every route, longest first.
func busesAllRoutes() (routes [][]int) {
	for first := range 30 {
		for interval := first + 1; first+interval < 60; interval++ {
			var route []int
			for minute := first; minute < 60; minute += interval {
				route = append(route, minute)
			}
			routes = append(routes, route)
		}
	}
	slices.SortStableFunc(routes, func(a, b []int) int { return len(b) - len(a) })
	return routes
}

func TestBusesFaultsAreCaught(t *testing.T) {
	for name, fault := range map[string]struct {
		slip     busesSlip
		maxBytes int
	}{
		"state not restored on backtracking": {busesSlip{neverRestores: true}, 14},
		"routes never repeat":                {busesSlip{neverRepeats: true}, 12},
		"keeps the first schedule":           {busesSlip{greedy: true}, 42}} {
		t.Run(name, func(t *testing.T) {
			catches(t, "buses", input.ParseBuses, fault.maxBytes, func(b input.Buses) string { return fmt.Sprintln(fault.slip.solve(b)) })
		})
	}
}

func TestBusesReferenceDeclinesWideSearches(t *testing.T) {
	var wide, repeated []int
	for i := range 7 {
		wide = append(wide, i, 20+2*i, 40+3*i)
		repeated = append(repeated, 0, 0, 30, 30)
	}
	slices.Sort(wide)
	slices.Sort(repeated)
	if !busesBeyondReference(input.Buses{Arrivals: wide}) {
		t.Error("7 routes over 21 minutes go to the naive solver")
	}
	if busesBeyondReference(input.Buses{Arrivals: repeated}) {
		t.Error("14 copies of one route are declined")
	}
}
