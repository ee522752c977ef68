package shape

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/prime"
)

// tableKey is what a table of numbers was worked out for.
type tableKey struct {
	shape  Numbers
	n      int
	lo, hi int64
}

// tableOf returns the numbers that a sequence goes through, or nil if its range cannot hold the shape.
// A sequence keeps the table of its first bounds.
func (s *Sequence) tableOf(n int, lo, hi int64) []int64 {
	key := tableKey{s.shape, n, lo, hi}
	if s.shape <= Fibonacci {
		key.n = min(n, 4)
	}
	if s.count == 0 && key != s.tableFor {
		s.table, s.tableFor = key.table(), key
	}
	s.count = 1
	return s.table
}

func (k tableKey) table() []int64 {
	switch k.shape {
	case Primes:
		return largestPrimes(k.n, k.lo, k.hi)
	case AlmostPrimes:
		return almostPrimes(k.lo, k.hi)
	case Composite:
		return []int64{mostDivisors(k.hi)}
	case Fibonacci:
		a, b := int64(1), int64(1)
		for b <= k.hi-a && k.hi > 0 {
			a, b = b, a+b
		}
		return []int64{b, a}
	case PowerMultiples:
		return multiples(1<<max(bits.Len64(uint64(max(k.hi, 0))/uint64(k.n))-1, 0), k.n, k.lo, k.hi)
	case BucketMultiples:
		return bucketMultiples(k.n, k.lo, k.hi)
	case DictCollisions:
		return pythonCollisions(k.n, k.lo, k.hi, dictSizes, 1)
	case SetCollisions:
		return pythonCollisions(k.n, k.lo, k.hi, setSizes, 10)
	}
	order := middlePivotKiller(k.n)
	if k.shape == MedianPivotKiller {
		order = medianPivotKiller(k.n)
	}
	table := make([]int64, k.n)
	for i, rank := range order {
		table[i] = k.lo + int64(part(uint64(k.hi)-uint64(k.lo), rank, k.n-1))
	}
	return table
}

func largestPrimes(count int, lo, hi int64) (primes []int64) {
	for p := prime.AtMost(hi); p >= max(lo, 2) && len(primes) < count; p = prime.AtMost(p - 1) {
		primes = append(primes, p)
	}
	return primes
}

// pseudoprimes are Carmichael numbers, and the least that pass Miller and Rabin's test for common sets of bases.
var pseudoprimes = []int64{
	561, 1729, 2047, 252601, 1373653, 25326001, 3215031751, 4759123141,
	2152302898747, 3474749660383, 341550071728321, 3825123056546413051,
}

// almostPrimes returns the square of a large prime, a product of two, and the pseudoprimes.
func almostPrimes(lo, hi int64) []int64 {
	root := prime.AtMost(int64(math.Sqrt(float64(max(hi, 0)))))
	all := append([]int64{root * root, root * prime.AtMost(root-1)}, pseudoprimes...)
	return slices.DeleteFunc(all, func(n int64) bool { return n < lo || n > hi })
}

// mostDivisors is greedy: it takes the factor that adds the most divisors for its size.
func mostDivisors(limit int64) int64 {
	primes := []int64{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47}
	powers, product := make([]float64, len(primes)), int64(1)
	for {
		best, bestGain := -1, 0.0
		for i, p := range primes {
			gain := math.Log((powers[i]+2)/(powers[i]+1)) / math.Log(float64(p))
			if product <= limit/p && gain > bestGain {
				best, bestGain = i, gain
			}
		}
		if best < 0 {
			return product
		}
		product *= primes[best]
		powers[best]++
	}
}

// multiples returns up to count positive multiples of a stride that lie in lo..hi.
func multiples(stride int64, count int, lo, hi int64) (table []int64) {
	for factor := (max(lo, 1)-1)/stride + 1; factor <= hi/stride && len(table) < count; factor++ {
		table = append(table, factor*stride)
		if factor == math.MaxInt64 {
			break
		}
	}
	return table
}

// bucketCounts are those that a growing std::unordered_map of GCC's libstdc++ passes through.
var bucketCounts = []int64{13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153}

// bucketMultiples picks the bucket count at which one long chain costs the most. It
// holds no more keys than keep the table at that count, so the sequence then repeats them.
func bucketMultiples(n int, lo, hi int64) []int64 {
	var stride, keys, cost, before int64
	for _, buckets := range bucketCounts {
		fit := min(buckets, int64(n), hi/buckets-max(lo-1, 0)/buckets)
		if fit > before && fit*(int64(n)-before) > cost {
			stride, keys, cost = buckets, fit, fit*(int64(n)-before)
		}
		before = buckets
	}
	if keys == 0 {
		return nil
	}
	return multiples(stride, int(keys), lo, hi)
}

// The sizes that CPython's tables pass through. Each grows when it is three fifths full, or later.
var (
	dictSizes = []int64{1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15, 1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20}
	setSizes  = []int64{1 << 9, 1 << 11, 1 << 13, 1 << 15, 1 << 17, 1 << 18, 1 << 19, 1 << 20}
)

// pythonCollisions fills the slots that CPython probes for the key 1, and then repeats that key.
// An integer is its own hash, and each probe looks at a run of slots.
func pythonCollisions(n int, lo, hi int64, sizes []int64, run int64) []int64 {
	var size, keys int64
	for i := 1; i < len(sizes); i++ {
		fewest := sizes[i-1]*2/3 + 2 // these make the table grow to this size
		if fewest < int64(n)*2/3 && sizes[i] < hi {
			size, keys = sizes[i], min(max(fewest, int64(n/2)), sizes[i]*3/5-run-2)
		}
	}
	if size == 0 || lo > 1 {
		return nil
	}
	table, taken := []int64{size + 1}, map[int64]bool{1: true}
	for slot := int64(1); int64(len(table)) < keys; slot = (5*slot + 1) % size {
		for next := slot; next == slot || next < slot+run && slot+run <= size; next++ {
			if !taken[next] {
				table, taken[next] = append(table, cmp.Or(next, size)), true
			}
		}
	}
	return append(table, slices.Repeat([]int64{1}, max(n-len(table), 0))...)
}

// middlePivotKiller orders 0..n-1 so that the middle of each part is its greatest.
func middlePivotKiller(n int) []int {
	order := edit.Identity(n)
	for i := 2; i < n; i++ {
		order[i], order[i/2] = order[i/2], order[i]
	}
	return order
}

// medianPivotKiller is Musser's order, in which the median of the first, middle and last is second least.
func medianPivotKiller(n int) []int {
	order, half := edit.Identity(n), n/4*2
	for i := range half {
		order[half+i] = 2*i + 1
		if i%2 == 1 {
			order[i] = half + i - 1
		}
	}
	return order
}
