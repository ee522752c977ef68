package syntax

import (
	"math"
	"math/big"
)

// Op is what a node of an expression does.
type Op uint8

// The operators. From OpLess on they are conditions, whose value is 0 or 1.
const (
	OpConstant Op = iota
	OpVariable
	OpTotal
	OpElement // of Field, at the index A
	OpText    // the number that stands for the text of Field
	OpQuoted  // and for a text in quotes
	OpSize    // of a bag
	OpAdd
	OpSubtract
	OpMultiply
	OpDivide
	OpModulo
	OpPower
	OpMin
	OpMax
	OpAbs
	OpGcd
	OpLess
	OpAtMost
	OpGreater
	OpAtLeast
	OpEqual
	OpUnequal
	OpAnd
	OpOr
	OpIn // A is in the bag Field
)

// Expr is a number, held multiplied by 10^places, or a condition.
type Expr struct {
	Op     Op
	isText bool   // its value stands for a text
	text   string // in quotes
	truth  bool   // a constant that was a condition
	places int
	Value  int64    // a constant, or the nearest int64 to it
	huge   *big.Int // a constant that does not fit
	Field  *Field
	Total  *Total
	A, B   *Expr
}

func constant(value int64) *Expr { return &Expr{Value: value} }
func variable(f *Field) *Expr    { return &Expr{Op: OpVariable, Field: f, places: f.Places} }

func textOf(f *Field) *Expr {
	f.keepsText = true
	return &Expr{Op: OpText, Field: f, isText: true}
}

func bigConstant(value *big.Int) *Expr {
	if value.IsInt64() {
		return constant(value.Int64())
	}
	return &Expr{Value: saturate(value), huge: value}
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
func combine(o Op, a, b *Expr) *Expr {
	e := &Expr{Op: o, A: a, B: b}
	if a.Op == OpConstant && b.Op == OpConstant {
		if value := new(State).exact(e); value != nil {
			e = bigConstant(value)
			e.truth = o >= OpLess
		}
	}
	return e
}

// scaled returns e with more decimal places.
func (e *Expr) scaled(places int) *Expr {
	if places == e.places {
		return e
	}
	scaled := combine(OpMultiply, e, combine(OpPower, constant(10), constant(int64(places-e.places))))
	scaled.places = places
	return scaled
}

func (e *Expr) isCondition() bool { return e.Op >= OpLess || e.truth }

func (e *Expr) conjuncts() []*Expr {
	if e.Op != OpAnd {
		return []*Expr{e}
	}
	return append(e.A.conjuncts(), e.B.conjuncts()...)
}

// Names visits the fields on which e depends.
func (e *Expr) Names(visit func(*Field)) {
	if e.Field != nil {
		visit(e.Field)
	}
	if e.Total != nil {
		for _, f := range e.Total.sources {
			visit(f)
		}
	}
	if e.A != nil {
		e.A.Names(visit)
		e.B.Names(visit)
	}
}

// Changes reports whether e depends on a counter, a bag or a prev, which are not drawn in the order of their slots.
func (e *Expr) Changes() (changes bool) {
	e.Names(func(f *Field) { changes = changes || f.Kind == IsCounter || f.Kind == IsBag })
	return changes
}

// Uses reports whether e depends on a field.
func (e *Expr) Uses(wanted *Field) (found bool) {
	e.Names(func(f *Field) { found = found || f == wanted })
	return found
}

// Last returns the field of e that is drawn last, or nil.
func (e *Expr) Last() (last *Field) {
	e.Names(func(f *Field) {
		if last == nil || f.Slot > last.Slot {
			last = f
		}
	})
	return last
}

// with returns e with another expression in place of a field.
func (e *Expr) with(f *Field, other *Expr) *Expr {
	switch {
	case e.Op == OpVariable && e.Field == f:
		return other
	case e.A == nil || e.Field != nil:
		return e
	}
	return combine(e.Op, e.A.with(f, other), e.B.with(f, other))
}

// monotoneIn reports whether e is sure to move only one way as a field grows.
// An "or" of such conditions is as good: it too holds at a bound if anywhere.
func (e *Expr) monotoneIn(f *Field) bool {
	if e.A == nil {
		return e.Op != OpText || e.Field != f
	}
	left, right := e.A.Uses(f), e.B.Uses(f)
	switch e.Op {
	case OpOr:
		return e.A.monotoneIn(f) && e.B.monotoneIn(f)
	case OpModulo, OpPower, OpAbs, OpEqual, OpUnequal, OpAnd, OpGcd, OpElement, OpIn:
		return !left && !right
	case OpDivide:
		return !right && e.A.monotoneIn(f)
	}
	return !left && (!right || e.B.monotoneIn(f)) || !right && e.A.monotoneIn(f)
}

// Has reports whether an operator occurs in e.
func (e *Expr) Has(o Op) bool { return e.Op == o || e.A != nil && (e.A.Has(o) || e.B.Has(o)) }

// rises reports whether e never falls as a name grows, supposing that no factor is negative.
func (e *Expr) rises() bool {
	switch e.Op {
	case OpModulo, OpAbs, OpGcd:
		return false
	case OpSubtract, OpDivide:
		return e.A.rises() && e.B.Last() == nil
	}
	return e.A == nil || e.A.rises() && e.B.rises()
}

// KnownBefore reports whether e keeps one value all through a loop.
func (e *Expr) KnownBefore(l *Loop) bool {
	last := e.Last()
	return last == nil || !last.Block.Within(l.Body) && !e.Changes()
}
