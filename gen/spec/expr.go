package spec

import (
	"math"
	"math/big"
)

type op uint8

const (
	opConstant op = iota
	opVariable
	opTotal
	opAdd
	opSubtract
	opMultiply
	opDivide
	opModulo
	opPower
	opMin
	opMax
	opAbs
	// The rest are conditions, whose value is 0 or 1.
	opLess
	opAtMost
	opGreater
	opAtLeast
	opEqual
	opUnequal
	opAnd
	opOr
)

// expr is a number, held multiplied by 10^places, or a condition.
type expr struct {
	op     op
	truth  bool // a constant that was a condition
	places int
	value  int64    // a constant, or the nearest int64 to it
	huge   *big.Int // a constant that does not fit
	field  *field
	total  *total
	a, b   *expr
}

func constant(value int64) *expr { return &expr{value: value} }
func variable(f *field) *expr    { return &expr{op: opVariable, field: f, places: f.places} }

func bigConstant(value *big.Int) *expr {
	if value.IsInt64() {
		return constant(value.Int64())
	}
	return &expr{value: saturate(value), huge: value}
}

func saturate(value *big.Int) int64 {
	switch {
	case value.IsInt64():
		return value.Int64()
	case value.Sign() < 0:
		return math.MinInt64
	}
	return math.MaxInt64
}

// combine applies an operator, at once if both sides are constants.
func combine(o op, a, b *expr) *expr {
	e := &expr{op: o, a: a, b: b}
	if a.op == opConstant && b.op == opConstant {
		if value := new(state).exact(e); value != nil {
			e = bigConstant(value)
			e.truth = o >= opLess
		}
	}
	return e
}

// scaled returns e with more decimal places.
func (e *expr) scaled(places int) *expr {
	if places == e.places {
		return e
	}
	scaled := combine(opMultiply, e, combine(opPower, constant(10), constant(int64(places-e.places))))
	scaled.places = places
	return scaled
}

func (e *expr) isCondition() bool { return e.op >= opLess || e.truth }

func (e *expr) conjuncts() []*expr {
	if e.op != opAnd {
		return []*expr{e}
	}
	return append(e.a.conjuncts(), e.b.conjuncts()...)
}

// names visits the fields on which e depends.
func (e *expr) names(visit func(*field)) {
	switch e.op {
	case opConstant:
	case opVariable:
		visit(e.field)
	case opTotal:
		for _, f := range e.total.sources {
			visit(f)
		}
	default:
		e.a.names(visit)
		e.b.names(visit)
	}
}

func (e *expr) uses(wanted *field) (found bool) {
	e.names(func(f *field) { found = found || f == wanted })
	return found
}

// last returns the field of e that is drawn last, or nil.
func (e *expr) last() (last *field) {
	e.names(func(f *field) {
		if last == nil || f.slot > last.slot {
			last = f
		}
	})
	return last
}

// with returns e with another expression in place of a field.
func (e *expr) with(f *field, other *expr) *expr {
	switch {
	case e.field == f:
		return other
	case e.a == nil:
		return e
	}
	return combine(e.op, e.a.with(f, other), e.b.with(f, other))
}

// monotoneIn reports whether e is sure to move only one way as a field grows.
// An "or" of such conditions is as good: it too holds at a bound if anywhere.
func (e *expr) monotoneIn(f *field) bool {
	if e.a == nil {
		return true
	}
	left, right := e.a.uses(f), e.b.uses(f)
	switch e.op {
	case opOr:
		return e.a.monotoneIn(f) && e.b.monotoneIn(f)
	case opModulo, opPower, opAbs, opEqual, opUnequal, opAnd:
		return !left && !right
	case opDivide:
		return !right && e.a.monotoneIn(f)
	}
	return !left && (!right || e.b.monotoneIn(f)) || !right && e.a.monotoneIn(f)
}

func (e *expr) has(o op) bool { return e.op == o || e.a != nil && (e.a.has(o) || e.b.has(o)) }

// rises reports whether e never falls as a name grows, supposing that no factor is negative.
func (e *expr) rises() bool {
	switch e.op {
	case opModulo, opAbs:
		return false
	case opSubtract, opDivide:
		return e.a.rises() && e.b.last() == nil
	}
	return e.a == nil || e.a.rises() && e.b.rises()
}

// knownBefore reports whether e keeps one value all through a loop.
func (e *expr) knownBefore(l *loop) bool {
	last := e.last()
	return last == nil || !last.block.within(l.body)
}
