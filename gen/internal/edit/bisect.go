package edit

import (
	"math/bits"
	"slices"
)

// Trial tries numbers, side by side if it can, and returns the earliest that is accepted.
type Trial func(numbers ...uint64) (accepted uint64, found bool)

// Bisect returns the least number above low that is accepted, given that high is.
// Each trial gets the numbers that would be tried in turn if all were refused.
func (try Trial) Bisect(low, high uint64) uint64 {
	for low+1 < high {
		var numbers []uint64
		for next := low; next+1 < high; {
			next = midpoint(next, high)
			numbers = append(numbers, next)
		}
		accepted, found := try(numbers...)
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

// BisectFrom bisects below the first of some guesses that is accepted, and reports whether one was.
func (try Trial) BisectFrom(low uint64, guesses ...uint64) bool {
	accepted, found := try(guesses...)
	if found {
		try.Bisect(low, accepted)
	}
	return found
}

// Lower bisects below high, unless two small steps show that there is nothing to gain.
func (try Trial) Lower(low, high uint64) {
	if high > low+1 {
		try.BisectFrom(low, high-1, max(high-2, low+1))
	}
}

// Least is [Trial.Bisect] for a condition that is tested on one number at a time.
func Least(low, high uint64, holds func(uint64) bool) uint64 {
	return Trial(func(numbers ...uint64) (uint64, bool) {
		for _, number := range numbers {
			if holds(number) {
				return number, true
			}
		}
		return 0, false
	}).Bisect(low, high)
}

// midpoint halves the number of bits while the ends are far apart, and then the gap.
func midpoint(low, high uint64) uint64 {
	lowBits, highBits := bits.Len64(low), bits.Len64(high)
	if highBits-lowBits > 2 {
		return 1 << ((lowBits + highBits) / 2)
	}
	return low + (high-low)/2
}
