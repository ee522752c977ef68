package reference

// Buses returns the fewest routes whose arrivals together are exactly the
// given minutes (0..59, in any order), or -1 if that takes more than 17 routes
// or cannot be done. A route arrives at a fixed interval all through the hour,
// and at least twice.
func Buses(arrivals []int) int {
	var log [60]int
	for _, minute := range arrivals {
		log[minute]++
	}
	for routes := 0; routes <= 17; routes++ {
		if busesExplain(&log, routes) {
			return routes
		}
	}
	return -1
}

// busesExplain reports whether at most the given number of routes explain the
// log. The earliest arrival must be the first of some route.
func busesExplain(log *[60]int, routes int) bool {
	first := 0
	for first < 60 && log[first] == 0 {
		first++
	}
	if first == 60 {
		return true
	}
	if routes == 0 {
		return false
	}
	for interval := first + 1; first+interval < 60; interval++ {
		if !busesFits(log, first, interval) {
			continue
		}
		rest := *log
		for minute := first; minute < 60; minute += interval {
			rest[minute]--
		}
		if busesExplain(&rest, routes-1) {
			return true
		}
	}
	return false
}

func busesFits(log *[60]int, first, interval int) bool {
	for minute := first; minute < 60; minute += interval {
		if log[minute] == 0 {
			return false
		}
	}
	return true
}
