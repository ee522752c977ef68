package shape

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/duipai/duipai/gen/internal/edit"
)

// UpTo is uniform on 0..most.
func UpTo(r *rand.Rand, most uint64) uint64 {
	if most == math.MaxUint64 {
		return r.Uint64()
	}
	return r.Uint64N(most + 1)
}

// AnyMagnitude draws from 0..most, with each number of digits about as likely as any other.
func AnyMagnitude(r *rand.Rand, most uint64) uint64 {
	return min(most, uint64(math.Pow(float64(min(most, 1<<62))+2, r.Float64()))-1)
}

// Sample returns count different numbers below n, in any order.
func Sample(r *rand.Rand, n, count int) []int {
	all := edit.Identity(n)
	for i := range count {
		j := i + r.IntN(n-i)
		all[i], all[j] = all[j], all[i]
	}
	return all[:count]
}

// part returns whole*i/n, or whole if i is n or more.
func part(whole uint64, i, n int) uint64 {
	if i >= n {
		return whole
	}
	high, low := bits.Mul64(whole, uint64(i))
	quotient, _ := bits.Div64(high, low, uint64(n))
	return quotient
}
