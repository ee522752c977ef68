package optimized

import "math/bits"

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
	// Square and multiply takes at most two steps a bit, so none beyond that is needed.
	open := make([][]powercowsVisit, 2*bits.Len(uint(power)))
	open[0] = []powercowsVisit{{powercowsStart, 1}}
	best := map[powercowsPair]int{}
	var room [8]powercowsPair
	for estimate := 0; ; estimate++ {
		for len(open[estimate]) > 0 {
			last := len(open[estimate]) - 1
			visit := open[estimate][last]
			open[estimate] = open[estimate][:last]
			// Most pairs never leave the queue, so they are hashed only when they do.
			if known, seen := best[visit.pair]; seen && known <= visit.steps {
				continue
			}
			best[visit.pair] = visit.steps
			// The bound of a pair that finishes is 1, so its estimate is exact,
			// and no pair that is still open has a lower one.
			steps := visit.steps + 1
			if visit.pair.finishes(power) {
				return steps
			}
			for _, next := range visit.pair.appendNext(room[:0], power) {
				if slot := max(estimate, steps+next.fewestSteps(power)); slot < len(open) {
					open[slot] = append(open[slot], powercowsVisit{next, steps})
				}
			}
		}
	}
}
