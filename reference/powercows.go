package reference

// PowerCows returns the fewest multiplications and divisions that leave
// x to the given power, which must be positive, in one of two registers that
// start as x and 1. It tries every sequence of steps, shortest first.
func PowerCows(power int) int {
	if power == 1 {
		return 0
	}
	// A state is the two exponents, the larger one first.
	start := [2]int32{1, 0}
	seen := map[[2]int32]bool{start: true}
	level := [][2]int32{start}
	for steps := 1; ; steps++ {
		var next [][2]int32
		for _, state := range level {
			a, b := state[0], state[1]
			for _, result := range []int32{a + a, a + b, b + b, a - b, 0} {
				if int(result) == power {
					return steps
				}
				for _, kept := range state {
					after := [2]int32{max(result, kept), min(result, kept)}
					if !seen[after] {
						seen[after] = true
						next = append(next, after)
					}
				}
			}
		}
		level = next
	}
}
