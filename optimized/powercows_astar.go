package optimized

// powercowsVisit is a pair and the steps that led to it.
type powercowsVisit struct {
	pair  powercowsPair
	steps int
}

// PowerCowsAStar returns the same answer as [PowerCowsIDAStar]. It always goes
// on from the pair with the least steps taken plus steps still needed, and
// remembers the best way to each pair.
func PowerCowsAStar(power int) int {
	if power <= 2 {
		return power - 1
	}
	// Estimates are small integers, so the priority queue is one stack for each.
	// Square and multiply takes under two steps a bit, which bounds them.
	var open [2 * 64][]powercowsVisit
	open[0] = []powercowsVisit{{powercowsStart, 1}}
	best := map[powercowsPair]int{powercowsStart: 1}
	var room [8]powercowsPair
	for estimate := 0; ; estimate++ {
		for len(open[estimate]) > 0 {
			last := len(open[estimate]) - 1
			visit := open[estimate][last]
			open[estimate] = open[estimate][:last]
			if visit.steps > best[visit.pair] {
				continue
			}
			// The bound of a pair that finishes is 1, so its estimate is exact,
			// and no pair that is still open has a lower one.
			steps := visit.steps + 1
			if visit.pair.finishes(power) {
				return steps
			}
			for _, next := range visit.pair.appendNext(room[:0], power) {
				if known, seen := best[next]; seen && known <= steps {
					continue
				}
				best[next] = steps
				slot := max(estimate, steps+next.fewestSteps(power))
				open[slot] = append(open[slot], powercowsVisit{next, steps})
			}
		}
	}
}
