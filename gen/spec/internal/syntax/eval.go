package syntax

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Number evaluates e, and returns the nearest int64. It fails on a division by
// zero or a negative exponent.
func (s *State) Number(e *Expr) (int64, bool) {
	if value, ok := s.quick(e); ok {
		return value, true
	}
	value := s.exact(e)
	if value == nil {
		return 0, false
	}
	return saturate(value), true
}

// Holds reports whether a condition has a value, and is true.
func (s *State) Holds(e *Expr) bool {
	value, ok := s.Number(e)
	return ok && value != 0
}

// quick evaluates e, unless some part of it has no value in an int64.
func (s *State) quick(e *Expr) (int64, bool) {
	switch e.Op {
	case OpConstant:
		return e.Value, e.huge == nil
	case OpVariable:
		return s.Values[e.Field.Slot], true
	case OpTotal:
		t := s.Totals[e.Total.Slot]
		return t.Value, t.huge == nil
	case OpElement, OpText, OpQuoted, OpSize, OpIn:
		return s.recall(e)
	}
	a, ok := s.quick(e.A)
	if !ok || e.Op == OpAnd && a == 0 || e.Op == OpOr && a != 0 {
		return a, ok
	}
	b, ok := s.quick(e.B)
	if !ok {
		return 0, false
	}
	return apply(e.Op, a, b)
}

func apply(o Op, a, b int64) (int64, bool) {
	switch o {
	case OpAdd:
		return a + b, (a+b > a) == (b > 0)
	case OpSubtract:
		return a - b, (a-b < a) == (b > 0)
	case OpMultiply:
		high, low := bits.Mul64(magnitude(a), magnitude(b))
		return a * b, high == 0 && low <= math.MaxInt64
	case OpDivide, OpModulo:
		if b <= 0 {
			return 0, false
		}
		quotient, rest := a/b, a%b
		if rest < 0 {
			quotient, rest = quotient-1, rest+b
		}
		if o == OpModulo {
			return rest, true
		}
		return quotient, true
	case OpPower:
		power, ok := int64(1), 0 <= b && b < 64
		for ; ok && b > 0; b-- {
			power, ok = apply(OpMultiply, power, a)
		}
		return power, ok
	case OpMin:
		return min(a, b), true
	case OpMax:
		return max(a, b), true
	case OpAbs:
		return max(a, -a), a != math.MinInt64
	case OpGcd:
		x, y := magnitude(a), magnitude(b)
		for y > 0 {
			x, y = y, x%y
		}
		return int64(x), x <= math.MaxInt64
	case OpAnd, OpOr:
		return b, true
	}
	return compared(o, cmp.Compare(a, b)), true
}

func magnitude(a int64) uint64 { return uint64(max(a, -a)) }

func compared(o Op, sign int) int64 {
	if sign < 0 && (o == OpLess || o == OpAtMost || o == OpUnequal) ||
		sign == 0 && (o == OpAtMost || o == OpAtLeast || o == OpEqual) ||
		sign > 0 && (o == OpGreater || o == OpAtLeast || o == OpUnequal) {
		return 1
	}
	return 0
}

// maxBits bounds the arithmetic: anything larger counts as 2^maxBits.
const maxBits = 4096

// exact evaluates e, or returns nil if it has no value. The result must not be modified.
func (s *State) exact(e *Expr) *big.Int {
	switch {
	case e.huge != nil:
		return e.huge
	case e.Op == OpTotal:
		return s.Totals[e.Total.Slot].exact()
	case e.A == nil || e.Field != nil:
		value, ok := s.quick(e)
		if !ok {
			return nil
		}
		return big.NewInt(value)
	}
	a := s.exact(e.A)
	if a == nil || e.Op == OpAnd && a.Sign() == 0 || e.Op == OpOr && a.Sign() != 0 {
		return a
	}
	b := s.exact(e.B)
	if b == nil {
		return nil
	}
	value := applyExact(e.Op, a, b)
	if value != nil && value.BitLen() > maxBits {
		return new(big.Int).Lsh(big.NewInt(int64(value.Sign())), maxBits)
	}
	return value
}

func applyExact(o Op, a, b *big.Int) *big.Int {
	z := new(big.Int)
	switch o {
	case OpAdd:
		return z.Add(a, b)
	case OpSubtract:
		return z.Sub(a, b)
	case OpMultiply:
		return z.Mul(a, b)
	case OpDivide, OpModulo:
		if b.Sign() == 0 {
			return nil
		}
		_, rest := z.QuoRem(a, b, new(big.Int))
		if rest.Sign() == -b.Sign() {
			z.Sub(z, big.NewInt(1))
			rest.Add(rest, b)
		}
		if o == OpModulo {
			return rest
		}
		return z
	case OpPower:
		if b.Sign() < 0 {
			return nil
		}
		// An exponent of the same parity that is just large enough has the same effect.
		if enough := int64(maxBits/max(a.BitLen()-1, 1) + 2); saturate(b) > enough {
			b = big.NewInt(enough&^1 + int64(b.Bit(0)))
		}
		return z.Exp(a, b, nil)
	case OpMin, OpMax:
		if (a.Cmp(b) < 0) == (o == OpMin) {
			return a
		}
		return b
	case OpAbs:
		return z.Abs(a)
	case OpGcd:
		return z.GCD(nil, nil, a, b)
	case OpAnd, OpOr:
		return b
	}
	return z.SetInt64(compared(o, a.Cmp(b)))
}
