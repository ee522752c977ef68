package edit

import (
	"math/bits"
	"slices"
)

// Bisect returns the least number above low that is accepted, given that high is.
// It hands first the numbers that it would try in turn if each were refused, so that
// they can be tried side by side, and first returns the earliest that is accepted.
func Bisect(low, high uint64, first func(numbers ...uint64) (accepted uint64, found bool)) uint64 {
	for low+1 < high {
		var numbers []uint64
		for next := low; next+1 < high; {
			next = midpoint(next, high)
			numbers = append(numbers, next)
		}
		accepted, found := first(numbers...)
		if !found {
			break
		}
		if i := slices.Index(numbers, accepted); i > 0 {
			low = numbers[i-1]
		}
		high = accepted
	}
	return high
}

// Least is [Bisect] for a condition that is tested on one number at a time.
func Least(low, high uint64, holds func(uint64) bool) uint64 {
	return Bisect(low, high, func(numbers ...uint64) (uint64, bool) {
		for _, number := range numbers {
			if holds(number) {
				return number, true
			}
		}
		return 0, false
	})
}

// midpoint halves the number of bits while the ends are far apart, and then the gap.
func midpoint(low, high uint64) uint64 {
	lowBits, highBits := bits.Len64(low), bits.Len64(high)
	if highBits-lowBits > 2 {
		return 1 << ((lowBits + highBits) / 2)
	}
	return low + (high-low)/2
}
