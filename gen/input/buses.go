package input

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	busesHour        = 60
	busesMaxArrivals = 300
	busesMaxRoutes   = 17
	busesUsualRoutes = 6
)

// Buses is the minutes at which buses arrived, in non-decreasing order.
type Buses struct {
	Arrivals []int
}

// ParseBuses reads a count from 2 to 300 and that many minutes in order. It does
// not check that some schedule fits them, which takes search.
func ParseBuses(text string) (Buses, error) { return parse(text, readBuses) }

func readBuses(words *wordReader) Buses {
	count := words.number("the number of arrivals", 2, busesMaxArrivals)
	arrivals := make([]int, count)
	for i := range arrivals {
		arrivals[i] = words.number("an arrival's minute", 0, busesHour-1)
		if i > 0 && arrivals[i] < arrivals[i-1] {
			words.failf("the minutes must not decrease, but %d follows %d", arrivals[i], arrivals[i-1])
		}
	}
	return Buses{arrivals}
}

// String returns the input as the contest writes it.
func (b Buses) String() string {
	return fmt.Sprintf("%d\n%s\n", len(b.Arrivals), strings.Trim(fmt.Sprint(b.Arrivals), "[]"))
}

// GenBuses generates [Buses] values, each the union of at most 17 routes.
func GenBuses() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Buses {
		most := s.Limit(busesUsualRoutes, busesMaxRoutes)
		// The naive solver's work is at most the minutes that have an arrival, to
		// the power of the routes.
		work := [...]float64{4e5, 4e6, 4e7}[s.Weighted(15, 8, 1)]
		fewest := 1
		if s.Chance(0.5) {
			fewest = max(1, most-2) // a few routes leave little to choose
		}
		// Routes on a common grid or of like length can be explained in other ways.
		grid := 1 + s.Weighted(4, 3, 4, 2, 1, 1)
		alike, band := s.Chance(0.5), drawBusesBand(s)
		var arrivals []int
		routes := 0
		gen.List(s, fewest, most, func(int) bool {
			if !alike {
				band = drawBusesBand(s)
			}
			next := slices.Sorted(slices.Values(slices.Concat(arrivals, drawBusesRoute(s, grid, band))))
			minutes := len(slices.Compact(slices.Clone(next)))
			quick := math.Pow(float64(minutes), float64(routes+1)) <= work
			fits := len(next) <= busesMaxArrivals && (quick || most > busesUsualRoutes)
			if fits {
				arrivals, routes = next, routes+1
			}
			return fits
		})
		return Buses{arrivals}
	})
}

// drawBusesBand draws the least and the greatest interval of a route.
func drawBusesBand(s *gen.Source) [2]int {
	return [...][2]int{{30, 59}, {15, 29}, {6, 14}, {1, 5}}[s.Weighted(3, 6, 3, 1)]
}

func drawBusesRoute(s *gen.Source, grid int, band [2]int) []int {
	interval := max(1, s.Uniform(band[0], band[1])/grid) * grid
	first := s.Uniform(0, min(interval-1, busesHour-1-interval)) / grid * grid
	var route []int
	for minute := first; minute < busesHour; minute += interval {
		route = append(route, minute)
	}
	return route
}
