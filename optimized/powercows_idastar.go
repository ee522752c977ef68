package optimized

// PowerCowsIDAStar returns the fewest multiplications and divisions that leave
// x to the given power, which must be positive, in one of two registers that
// start as x and 1. It searches depth first, with one more step each round.
func PowerCowsIDAStar(power int) int {
	if power <= 2 {
		return power - 1
	}
	steps := powercowsStart.fewestSteps(power)
	for !powercowsReaches(powercowsStart, power, steps) {
		steps++
	}
	return 1 + steps
}

// powercowsReaches reports whether the last of the given steps can make power.
// Earlier rounds have shown that no earlier step can.
func powercowsReaches(p powercowsPair, power, steps int) bool {
	if steps == 1 {
		return p.finishes(power)
	}
	var room [8]powercowsPair
	for _, next := range p.appendNext(room[:0], power) {
		if next.mayReach(power, steps-1) && powercowsReaches(next, power, steps-1) {
			return true
		}
	}
	return false
}
