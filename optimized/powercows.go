package optimized

import "math/bits"

// powercowsPair is the exponents in the two registers, with high >= low.
type powercowsPair struct{ high, low int }

// powercowsStart is the pair after one step. Squaring x is the only first step
// that makes a new exponent, and keeping x beside it is no worse than keeping
// 1: the most that 1 can do is copy the other register.
var powercowsStart = powercowsPair{2, 1}

// appendNext appends the pairs one step away that could still lead to power.
//
// No step makes a 0 or two equal exponents: from (a, 0) and (a, a) the only way
// on is to double a, which any pair that holds a can do as well.
//
// Every later exponent is a multiple of the pair's gcd, so a pair whose gcd does
// not divide power is cut. The gcd of p divides it already, which spares us
// Euclid's algorithm: a sum or a difference keeps the gcd, (2a, a) has gcd a,
// and (2a, b) can only gain a factor of two.
func (p powercowsPair) appendNext(next []powercowsPair, power int) []powercowsPair {
	a, b := p.high, p.low
	twos := power ^ (power - 1) // the bits of power up to its lowest 1
	if (2*a|b)&twos != 0 {
		next = append(next, powercowsPair{2 * a, b})
	}
	if power%a == 0 {
		next = append(next, powercowsPair{2 * a, a})
	}
	next = append(next, powercowsPair{a + b, a}, powercowsPair{a + b, b})
	if power%b == 0 && a != 2*b {
		next = append(next, powercowsPair{2 * b, b})
	}
	if a != 2*b {
		if (a|2*b)&twos != 0 {
			next = append(next, powercowsPair{max(a, 2*b), min(a, 2*b)})
		}
		next = append(next, powercowsPair{a, a - b}, powercowsPair{max(a-b, b), min(a-b, b)})
	}
	return next
}

// finishes reports whether one step from p makes power.
func (p powercowsPair) finishes(power int) bool {
	a, b := p.high, p.low
	return 2*a == power || a+b == power || a-b == power || 2*b == power
}

// mayReach is false only if power is out of reach in the given steps, of which
// there is at least one.
//
// A step at most doubles the larger exponent. If every step does, the result is
// exactly high<<steps. The first step that does not can at best add the two
// registers: that gives high+low now, and after a doubling at most one and a
// half times the larger one, since the other is at most half of it.
func (p powercowsPair) mayReach(power, steps int) bool {
	return p.high<<steps == power || max(2*(p.high+p.low), 3*p.high)<<steps >= 4*power
}

// fewestSteps is a lower bound on the steps from p to power, which p does not hold.
func (p powercowsPair) fewestSteps(power int) int {
	steps := max(1, bits.Len(uint(power))-bits.Len(uint(p.high)))
	for !p.mayReach(power, steps) {
		steps++
	}
	return steps
}
