package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
)

const (
	busesHour        = 60
	busesMaxArrivals = 300
	busesMaxRoutes   = 17
)

// Buses is the minutes at which buses arrived, in non-decreasing order.
type Buses struct {
	Arrivals []int
}

// ParseBuses reads a count from 2 to 300 and that many minutes in order. It does
// not check that some schedule fits them, which takes search.
func ParseBuses(text string) (Buses, error) {
	words := wordReader{rest: text}
	count, err := words.number("the number of arrivals", 2, busesMaxArrivals)
	if err != nil {
		return Buses{}, err
	}
	arrivals := make([]int, count)
	for i := range arrivals {
		if arrivals[i], err = words.number("an arrival's minute", 0, busesHour-1); err != nil {
			return Buses{}, err
		}
		if i > 0 && arrivals[i] < arrivals[i-1] {
			return Buses{}, words.errorf("the minutes must not decrease, but %d follows %d", arrivals[i], arrivals[i-1])
		}
	}
	return Buses{arrivals}, words.end()
}

// String returns the input as the contest writes it.
func (b Buses) String() string {
	return fmt.Sprintf("%d\n%s\n", len(b.Arrivals), strings.Trim(fmt.Sprint(b.Arrivals), "[]"))
}

// GenBuses generates [Buses] values, each the union of at most 17 routes.
func GenBuses() gopter.Gen {
	return gen.Custom(func(s *gen.Source) Buses {
		// The naive solver's work grows with both the routes and the arrivals.
		shape := [...]struct{ routes, room int }{{4, 45}, {3, busesMaxArrivals}, {5, 24}, {6, 17}}[s.Weighted(12, 3, 4, 1)]
		routes, room := s.Limit(shape.routes, busesMaxRoutes), shape.room
		if routes > shape.routes {
			room = busesMaxArrivals
		}
		// Routes on a common grid overlap, and so can be explained in other ways.
		grid := 1 + s.Weighted(6, 2, 1, 1, 1)
		var arrivals []int
		gen.List(s, 1, routes, func(int) bool {
			route := drawBusesRoute(s, grid)
			fits := len(arrivals) == 0 || len(arrivals)+len(route) <= room
			if fits {
				arrivals = append(arrivals, route...)
			}
			return fits
		})
		slices.Sort(arrivals)
		return Buses{arrivals}
	})
}

func drawBusesRoute(s *gen.Source, grid int) []int {
	band := [...][2]int{{30, 59}, {15, 29}, {6, 14}, {1, 5}}[s.Weighted(3, 5, 3, 1)]
	interval := max(1, s.Uniform(band[0], band[1])/grid) * grid
	first := s.Uniform(0, min(interval-1, busesHour-1-interval)) / grid * grid
	var route []int
	for minute := first; minute < busesHour; minute += interval {
		route = append(route, minute)
	}
	return route
}
