package optimized

import (
	"cmp"
	"math"
	"slices"
)

const (
	busesHour      = 60
	busesMaxRoutes = 17
)

type busesRoute struct{ first, interval, length int }

// busesLog counts the unexplained arrivals in each minute.
type busesLog [busesHour]int

// BusesBound returns the fewest routes whose arrivals together are exactly the
// given minutes (0..59, in any order), or -1 if that takes more than 17 routes
// or cannot be done. A route arrives at a fixed interval all through the hour,
// and at least twice.
//
// It is a branch and bound over the routes that fit the log, longest first.
func BusesBound(arrivals []int) int {
	var log busesLog
	for _, minute := range arrivals {
		log[minute]++
	}
	var routes []busesRoute
	for first := range busesHour / 2 {
		for interval := first + 1; first+interval < busesHour; interval++ {
			route := busesRoute{first, interval, (busesHour-1-first)/interval + 1}
			if log.fits(route) {
				routes = append(routes, route)
			}
		}
	}
	slices.SortStableFunc(routes, func(a, b busesRoute) int { return cmp.Compare(b.length, a.length) })

	s := busesSearch{best: busesMaxRoutes + 1}
	s.extend(&log, len(arrivals), 0, routes, newBusesRelaxation())
	if s.best > busesMaxRoutes {
		return -1
	}
	return s.best
}

type busesSearch struct{ best int }

// extend tries to explain the arrivals left in the log with the given routes,
// which all fit it. It may change routes and relaxed.
func (s *busesSearch) extend(log *busesLog, left, used int, routes []busesRoute, relaxed *busesRelaxation) {
	if left == 0 {
		s.best = min(s.best, used)
		return
	}
	for len(routes) > 0 {
		// No route is longer than the first, so fewer than left/length of
		// them cannot explain what is left.
		spare := s.best - 1 - used
		if spare*routes[0].length < left {
			return
		}
		relaxed.solve(log, routes, spare)
		if routes = log.affordable(routes, &relaxed.prices, spare); len(routes) == 0 {
			return
		}

		// A schedule either has this route at least once, or not at all.
		i := relaxed.longestUsed(routes)
		rest := log.without(routes[i])
		fitting := slices.DeleteFunc(slices.Clone(routes), func(r busesRoute) bool { return !rest.fits(r) })
		branch := *relaxed
		s.extend(&rest, left-routes[i].length, used+1, fitting, &branch)
		routes = slices.Delete(routes, i, i+1)
	}
}

// affordable keeps the routes that could be among at most spare routes that
// explain the log.
//
// Counting arrivals is a weak bound once long routes fit, so give each minute
// a price, any price, even a negative one. The routes of a schedule add up to
// the price of the log, and none is dearer than the dearest. So a route is of
// no use if it and spare-1 copies of the dearest fall short of that. This
// holds whatever the prices are: rounding in their choice can only cost time.
func (log *busesLog) affordable(routes []busesRoute, prices *busesVector, spare int) []busesRoute {
	dearest, scale := 0.0, 1.0
	for _, route := range routes {
		dearest = max(dearest, prices.over(route))
	}
	for _, price := range prices {
		scale = max(scale, math.Abs(price))
	}
	margin := 1e-9 * scale // far above the rounding error of these short sums
	least := prices.dot(log) - float64(spare-1)*dearest - margin
	return slices.DeleteFunc(routes, func(r busesRoute) bool { return prices.over(r) < least })
}

func (log *busesLog) fits(route busesRoute) bool {
	for minute := route.first; minute < busesHour; minute += route.interval {
		if log[minute] == 0 {
			return false
		}
	}
	return true
}

func (log *busesLog) without(route busesRoute) busesLog {
	rest := *log
	for minute := route.first; minute < busesHour; minute += route.interval {
		rest[minute]--
	}
	return rest
}
