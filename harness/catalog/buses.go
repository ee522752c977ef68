package catalog

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
)

const busesManual = `Buses were logged at a stop in minutes 0 to 59. A route arrives at a fixed
interval all through the hour, and at least twice. Routes may repeat and may share
minutes. Find the fewest routes whose arrivals together are exactly the log.

Input: n, from 2 to 300, then n minutes in non-decreasing order.
Output: the number of routes.

Some schedule of at most 17 routes must fit. Two arrivals make a route only if no
third would fall within the hour: 20 41 is a route, and 20 40 is not.
`

func busesPromise(b input.Buses) error {
	if optimized.BusesBound(b.Arrivals) < 0 {
		return errors.New("no schedule of at most 17 routes fits the arrivals")
	}
	return nil
}

// busesBeyondReference bounds the naive search: it has a level for each route,
// and a branch at most for each minute with an arrival.
func busesBeyondReference(b input.Buses) bool {
	routes := optimized.BusesBound(b.Arrivals)
	minutes := len(slices.Compact(slices.Clone(b.Arrivals)))
	return routes < 0 || math.Pow(float64(minutes), float64(routes)) > 1e8
}

// busesSmaller drops a route, or else trades one for a route with fewer arrivals.
// Dropping other arrivals seldom leaves a valid log, so that comes last.
func busesSmaller(b input.Buses) iter.Seq[input.Buses] {
	return func(yield func(input.Buses) bool) {
		for _, rest := range busesRemainders(b.Arrivals) {
			if len(rest) >= 2 && !yield(input.Buses{Arrivals: rest}) {
				return
			}
		}
		for _, rest := range busesRemainders(b.Arrivals) {
			if len(rest)+2 == len(b.Arrivals) {
				continue
			}
			for interval := 30; interval < 60; interval++ {
				traded := slices.Sorted(slices.Values(slices.Concat(rest, []int{0, interval})))
				if !yield(input.Buses{Arrivals: traded}) {
					return
				}
			}
		}
		busesDropPairs(b.Arrivals, yield)
	}
}

// busesDropPairs yields a short log without each one or two of its arrivals.
func busesDropPairs(arrivals []int, yield func(input.Buses) bool) {
	if len(arrivals) < 4 || len(arrivals) > 20 {
		return
	}
	for j := range arrivals {
		for i := range j + 1 {
			rest := slices.Concat(arrivals[:i], arrivals[min(i+1, j):j], arrivals[j+1:])
			if !yield(input.Buses{Arrivals: rest}) {
				return
			}
		}
	}
}

// busesRemainders lists what is left of the arrivals without each route that fits.
func busesRemainders(arrivals []int) [][]int {
	var remainders [][]int
	for interval := 1; interval < 60; interval++ {
		for first := range min(interval, 60-interval) {
			var rest []int
			due := first
			for _, minute := range arrivals {
				if minute == due {
					due += interval
				} else {
					rest = append(rest, minute)
				}
			}
			if due >= 60 {
				remainders = append(remainders, rest)
			}
		}
	}
	return remainders
}
