package shape

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/value"
)

// Numbers is a shape of a sequence of numbers, or of a single one.
type Numbers uint8

// The shapes that do not depend on a number's position.
const (
	Even Numbers = iota
	Least
	Greatest
	Middle
	Root // the square root of the range
	NearLeast
	NearGreatest
	Low  // in the lowest twentieth
	High // in the highest twentieth
	Ends
	NearZero
	BelowLength // as near to zero as the sequence is long, so that many repeat
	Equal
	Few
	Magnitudes
	NearPowers   // of two, mostly, or of ten or three
	Squares      // or cubes or triangular numbers, and those just below
	QuarterPower // the greatest power of two in the lower half
	Outliers     // small, with a few of the greatest

	// The shapes of an order.

	Rising
	Falling
	Consecutive
	Next // each points at the next position, and the last at the first
	Countdown
	Mountain
	Valley
	Sawtooth
	Zigzag
	Alternating
	Runs
	Walk
	Majority // one value in just over half of the places
	Doubling

	// The shapes that are worked out as a whole.

	Primes
	AlmostPrimes // they pass a careless test
	Composite    // with many divisors
	Fibonacci    // neighbours make Euclid's algorithm slow
	PowerMultiples
	BucketMultiples
	DictCollisions
	SetCollisions
	MiddlePivotKiller
	MedianPivotKiller
)

// Sequence draws numbers of one shape.
type Sequence struct {
	shape Numbers
	seed  uint64
	last  uint64 // the last offset drawn
	count int    // how many have been drawn, or for Majority how many took its value

	table    []int64
	tableFor tableKey
}

// Start begins a sequence. The seed decides what all of its numbers have in common.
func (s *Sequence) Start(shape Numbers, seed uint64) { s.shape, s.seed, s.count = shape, seed, 0 }

// fixed is a number in 0..most that is the same all through the sequence.
func (s *Sequence) fixed(which, most uint64) uint64 {
	scaled, _ := bits.Mul64(value.Mix(s.seed, which), min(most, math.MaxUint64-1)+1)
	return scaled
}

// At draws number i of n, from lo..hi.
func (s *Sequence) At(r *rand.Rand, i, n int, lo, hi int64) int64 {
	if s.shape >= Primes {
		if table := s.tableOf(n, lo, hi); len(table) > 0 {
			if s.shape == AlmostPrimes && n < len(table) { // a short sequence may have any of them
				i = r.IntN(len(table))
			}
			return min(max(table[i%len(table)], lo), hi)
		}
	}
	span := uint64(hi) - uint64(lo)
	if distance, ok := s.fromZero(r, n, span); ok {
		return awayFromZero(r, distance, lo, hi)
	}
	if s.shape < Rising {
		return lo + int64(min(s.unordered(r, n, span), span))
	}
	s.last = min(s.ordered(r, i, n, span), span)
	return lo + int64(s.last)
}

// fromZero draws for the shapes that are about a number's magnitude.
func (s *Sequence) fromZero(r *rand.Rand, n int, span uint64) (distance uint64, ok bool) {
	switch s.shape {
	case NearZero:
		return UpTo(r, min(span, 1+s.fixed(0, 8))), true
	case BelowLength:
		return UpTo(r, min(span, uint64(n))), true
	case Magnitudes:
		return AnyMagnitude(r, span), true
	case NearPowers:
		base := [...]uint64{2, 2, 2, 10, 10, 3}[s.fixed(0, 5)]
		power := uint64(1)
		for steps := r.IntN(64); steps > 0; steps-- {
			if power > (span+1)/base { // it goes round, so that every power is as likely
				power = 1
			} else {
				power *= base
			}
		}
		return power + [...]uint64{0, 0, 1, 1, 2}[r.IntN(5)] - 1, true
	case Squares:
		most := float64(min(span, math.MaxInt64))
		root := UpTo(r, uint64(math.Sqrt(most)))
		figure := root * root
		switch r.IntN(6) {
		case 0:
			root = UpTo(r, uint64(math.Cbrt(most)))
			figure = root * root * root
		case 1:
			figure = root * (root + 1) / 2
		}
		return figure - min(figure, r.Uint64N(2)), true
	}
	return 0, false
}

// awayFromZero returns a number that far from zero or, if the range lacks it, from the bound nearest to zero.
func awayFromZero(r *rand.Rand, distance uint64, lo, hi int64) int64 {
	number := int64(min(distance, math.MaxInt64))
	if hi <= 0 || lo < 0 && r.IntN(2) == 0 {
		number = -number
	}
	span := uint64(hi) - uint64(lo)
	switch {
	case lo > 0 && number < lo:
		return lo + int64(min(distance, span))
	case hi < 0 && number > hi:
		return hi - int64(min(distance, span))
	}
	return min(max(number, lo), hi)
}

// unordered draws an offset from the lower bound.
func (s *Sequence) unordered(r *rand.Rand, n int, span uint64) uint64 {
	switch s.shape {
	case Least:
		return 0
	case Greatest:
		return span
	case Middle:
		return span / 2
	case Root:
		return uint64(math.Sqrt(float64(span)))
	case NearLeast:
		return UpTo(r, min(span, 1+s.fixed(0, 8)))
	case NearGreatest:
		return span - UpTo(r, min(span, 1+s.fixed(0, 8)))
	case Low:
		return UpTo(r, span/20+1)
	case High:
		return span - UpTo(r, min(span, span/20+1))
	case Ends:
		return span * r.Uint64N(2)
	case Equal:
		return s.fixed(0, span)
	case Few:
		kinds := 2 + s.fixed(0, 1)*s.fixed(1, uint64(math.Sqrt(float64(n))))
		return s.fixed(2+r.Uint64N(kinds), span)
	case QuarterPower:
		return 1<<max(bits.Len64(span/2+1)-1, 0) - 1
	case Outliers:
		if r.IntN(n) < 2 {
			return span
		}
		return UpTo(r, min(span, 3))
	}
	return UpTo(r, span)
}

// ordered draws an offset from the lower bound, for position i of n.
func (s *Sequence) ordered(r *rand.Rand, i, n int, span uint64) uint64 {
	if s.shape == Majority {
		return s.majority(r, i, n, span)
	}
	s.count++
	wrapped := func(offset int) uint64 { return uint64(offset) % (min(span, math.MaxUint64-1) + 1) }
	switch s.shape {
	case Rising:
		return part(span, i, n-1)
	case Falling:
		return span - part(span, i, n-1)
	case Consecutive:
		return wrapped(s.count - 1)
	case Next:
		return wrapped(s.count)
	case Countdown:
		return span - wrapped(s.count-1)
	case Mountain:
		return part(span, min(2*i, 2*(n-i)-1), n-1)
	case Valley:
		return span - part(span, min(2*i, 2*(n-i)-1), n-1)
	case Sawtooth:
		period := 2 + int(s.fixed(0, uint64(math.Sqrt(float64(n)))))
		return part(span, i%period, period-1)
	case Zigzag:
		if i%2 == 1 {
			return span - part(span, i/2, n)
		}
		return part(span, i/2, n)
	case Alternating:
		return span * uint64(i%2)
	case Doubling:
		return 1<<(i%min(max(bits.Len64(span), 1), 63)) - 1
	case Runs:
		if s.count > 1 && r.Uint64N(2+s.fixed(0, uint64(n/4))) > 0 {
			return s.last
		}
	case Walk:
		if s.count > 1 {
			return max(s.last+r.Uint64N(3), 1) - 1
		}
	}
	return UpTo(r, span)
}

// majority puts one value in n/2+1 places: anywhere, or first, or last.
func (s *Sequence) majority(r *rand.Rand, i, n int, span uint64) uint64 {
	common, missing := s.fixed(0, span), n/2+1-s.count
	takes := r.IntN(max(n-i, 1)) < missing
	switch s.fixed(1, 5) {
	case 0:
		takes = missing > 0
	case 1:
		takes = missing >= n-i
	}
	if takes || span == 0 {
		s.count++
		return common
	}
	other := UpTo(r, span-1)
	if s.fixed(2, 1) == 0 {
		other = s.fixed(3, span-1)
	}
	if other >= common {
		other++
	}
	return other
}

// Spread makes the values different while it keeps their order, and moves them as little as it can.
// They lie on steps in lo..hi, which has room for them all.
func Spread(r *rand.Rand, values []int64, lo, hi, step int64) {
	type placed struct {
		value int64
		at    int
	}
	sorted := make([]placed, len(values))
	for i, at := range Sample(r, len(values), len(values)) { // so that ties fall in any order
		sorted[i] = placed{values[at], at}
	}
	slices.SortFunc(sorted, func(a, b placed) int { return cmp.Compare(a.value, b.value) })
	for rank, p := range sorted {
		ceiling := hi - int64(len(sorted)-1-rank)*step
		values[p.at] = min(max(p.value, lo), ceiling)
		lo = values[p.at] + step
	}
}
