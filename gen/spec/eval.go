package spec

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// number evaluates e, and returns the nearest int64. It fails on a division by
// zero or a negative exponent.
func (s *state) number(e *expr) (int64, bool) {
	if value, ok := s.quick(e); ok {
		return value, true
	}
	value := s.exact(e)
	if value == nil {
		return 0, false
	}
	return saturate(value), true
}

func (s *state) holds(e *expr) bool {
	value, ok := s.number(e)
	return ok && value != 0
}

// quick evaluates e, unless some part of it has no value in an int64.
func (s *state) quick(e *expr) (int64, bool) {
	switch e.op {
	case opConstant:
		return e.value, e.huge == nil
	case opVariable:
		return s.values[e.field.slot], true
	case opTotal:
		t := s.totals[e.total.slot]
		return t.value, t.huge == nil
	}
	a, ok := s.quick(e.a)
	if !ok || e.op == opAnd && a == 0 || e.op == opOr && a != 0 {
		return a, ok
	}
	b, ok := s.quick(e.b)
	if !ok {
		return 0, false
	}
	return apply(e.op, a, b)
}

func apply(o op, a, b int64) (int64, bool) {
	switch o {
	case opAdd:
		return a + b, (a+b > a) == (b > 0)
	case opSubtract:
		return a - b, (a-b < a) == (b > 0)
	case opMultiply:
		high, low := bits.Mul64(magnitude(a), magnitude(b))
		return a * b, high == 0 && low <= math.MaxInt64
	case opDivide, opModulo:
		if b <= 0 {
			return 0, false
		}
		quotient, rest := a/b, a%b
		if rest < 0 {
			quotient, rest = quotient-1, rest+b
		}
		if o == opModulo {
			return rest, true
		}
		return quotient, true
	case opPower:
		power, ok := int64(1), 0 <= b && b < 64
		for ; ok && b > 0; b-- {
			power, ok = apply(opMultiply, power, a)
		}
		return power, ok
	case opMin:
		return min(a, b), true
	case opMax:
		return max(a, b), true
	case opAbs:
		return max(a, -a), a != math.MinInt64
	case opAnd, opOr:
		return b, true
	}
	return compared(o, cmp.Compare(a, b)), true
}

func magnitude(a int64) uint64 { return uint64(max(a, -a)) }

func compared(o op, sign int) int64 {
	if sign < 0 && (o == opLess || o == opAtMost || o == opUnequal) ||
		sign == 0 && (o == opAtMost || o == opAtLeast || o == opEqual) ||
		sign > 0 && (o == opGreater || o == opAtLeast || o == opUnequal) {
		return 1
	}
	return 0
}

// maxBits bounds the arithmetic: anything larger counts as 2^maxBits.
const maxBits = 4096

// exact evaluates e, or returns nil if it has no value. The result must not be modified.
func (s *state) exact(e *expr) *big.Int {
	switch {
	case e.huge != nil:
		return e.huge
	case e.op == opTotal:
		return s.totals[e.total.slot].exact()
	case e.a == nil:
		value, _ := s.quick(e)
		return big.NewInt(value)
	}
	a := s.exact(e.a)
	if a == nil || e.op == opAnd && a.Sign() == 0 || e.op == opOr && a.Sign() != 0 {
		return a
	}
	b := s.exact(e.b)
	if b == nil {
		return nil
	}
	value := applyExact(e.op, a, b)
	if value != nil && value.BitLen() > maxBits {
		return new(big.Int).Lsh(big.NewInt(int64(value.Sign())), maxBits)
	}
	return value
}

func applyExact(o op, a, b *big.Int) *big.Int {
	z := new(big.Int)
	switch o {
	case opAdd:
		return z.Add(a, b)
	case opSubtract:
		return z.Sub(a, b)
	case opMultiply:
		return z.Mul(a, b)
	case opDivide, opModulo:
		if b.Sign() == 0 {
			return nil
		}
		_, rest := z.QuoRem(a, b, new(big.Int))
		if rest.Sign() == -b.Sign() {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, b)
		}
		if o == opModulo {
			return rest
		}
		return z
	case opPower:
		if b.Sign() < 0 {
			return nil
		}
		// An exponent of the same parity that is just large enough has the same effect.
		if enough := int64(maxBits/max(a.BitLen()-1, 1) + 2); saturate(b) > enough {
			b = big.NewInt(enough&^1 + int64(b.Bit(0)))
		}
		return z.Exp(a, b, nil)
	case opMin, opMax:
		if (a.Cmp(b) < 0) == (o == opMin) {
			return a
		}
		return b
	case opAbs:
		return z.Abs(a)
	case opAnd, opOr:
		return b
	}
	return z.SetInt64(compared(o, a.Cmp(b)))
}
