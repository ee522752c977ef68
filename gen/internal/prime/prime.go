// Package prime finds primes. It is many times quicker than math/big, which matters for an array of them.
package prime

import "math/bits"

// Largest is the greatest prime that an int64 holds.
const Largest = 1<<63 - 25

// Is reports whether n is prime, by Miller and Rabin's test with bases that make it exact.
func Is(n int64) bool {
	for _, p := range [...]int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61} {
		if n < 2 || n%p == 0 {
			return n == p
		}
	}
	bases := []uint64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}
	switch {
	case n < 4_759_123_141:
		bases = []uint64{2, 7, 61}
	case n < 2_152_302_898_747:
		bases = bases[:5]
	}
	for _, base := range bases {
		if provesComposite(base, uint64(n)) {
			return false
		}
	}
	return true
}

func provesComposite(base, n uint64) bool {
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		_, rest := bits.Div64(high, low, n)
		return rest
	}
	twos, power := bits.TrailingZeros64(n-1), uint64(1)
	for exponent := (n - 1) >> twos; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			power = times(power, base)
		}
		base = times(base, base)
	}
	if power == 1 {
		return false
	}
	for range twos {
		if power == n-1 {
			return false
		}
		power = times(power, power)
	}
	return true
}

// AtMost returns the greatest prime that is at most n, or 1 if there is none.
func AtMost(n int64) int64 {
	for n > 1 && !Is(n) {
		n--
	}
	return max(n, 1)
}

// AtLeast returns the least prime that is at least n, which must be at most [Largest].
func AtLeast(n int64) int64 {
	n = max(n, 2)
	for !Is(n) {
		n++
	}
	return n
}
