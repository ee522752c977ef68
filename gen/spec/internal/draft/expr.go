package draft

import (
	"math"
	"strconv"
	"strings"
)

// expr is an arithmetic expression from a statement, or a count that the search proposes.
type expr struct {
	op   string // "number", "name", an operator, or one of neg, min, max, abs and sum
	args []*expr

	text  string // a number as the spec will show it, or the base of a name
	sub   string // the subscript of a name
	field *field // what the name stands for, once that is known
}

func number(value int) *expr { return &expr{op: "number", text: strconv.Itoa(value)} }

func nameOf(f *field) *expr { return &expr{op: "name", text: f.base, field: f} }

func apply(op string, args ...*expr) *expr { return &expr{op: op, args: args} }

// plus adds a constant, and folds it into a small one that is already there.
func (e *expr) plus(offset int) *expr {
	if value, small := e.smallInteger(); small {
		return number(value + offset)
	}
	if e.op == "+" || e.op == "-" {
		if value, small := e.args[1].smallInteger(); small && e.op == "+" {
			return e.args[0].plus(offset + value)
		} else if small {
			return e.args[0].plus(offset - value)
		}
	}
	switch {
	case offset > 0:
		return apply("+", e, number(offset))
	case offset < 0:
		return apply("-", e, number(-offset))
	}
	return e
}

func (e *expr) smallInteger() (int, bool) {
	value, err := strconv.ParseInt(e.text, 10, 30)
	return int(value), e.op == "number" && err == nil
}

// value is NaN if a name is not known.
func (e *expr) value(known *binding) float64 {
	switch e.op {
	case "number":
		value, _ := strconv.ParseFloat(e.text, 64)
		return value
	case "name":
		return known.lookUp(e.field)
	case "neg":
		return -e.args[0].value(known)
	case "abs":
		return math.Abs(e.args[0].value(known))
	case "sum":
		return math.NaN()
	}
	a, b := e.args[0].value(known), e.args[1].value(known)
	switch e.op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return math.Floor(a / b)
	case "^":
		return math.Pow(a, b)
	case "min":
		return min(a, b)
	}
	return max(a, b)
}

// size evaluates a count.
func (e *expr) size(known *binding) (int, bool) {
	value := e.value(known)
	return int(value), value >= 0 && value <= MaxSampleBytes
}

func (e *expr) names() []*expr {
	if e == nil {
		return nil
	}
	if e.op == "name" {
		return []*expr{e}
	}
	var all []*expr
	for _, arg := range e.args {
		all = append(all, arg.names()...)
	}
	return all
}

// resolved returns a copy whose names stand for fields, or nil if find knows none for one of them.
func (e *expr) resolved(find func(name *expr) *field) *expr {
	if e == nil {
		return nil
	}
	copied := &expr{op: e.op, text: e.text, sub: e.sub}
	if e.op == "name" {
		copied.field = find(e)
		if copied.field == nil {
			return nil
		}
	}
	for _, arg := range e.args {
		arg = arg.resolved(find)
		if arg == nil {
			return nil
		}
		copied.args = append(copied.args, arg)
	}
	return copied
}

var precedence = map[string]int{"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4}

func (e *expr) String() string {
	switch e.op {
	case "number":
		return e.text
	case "name":
		return e.field.name
	case "neg":
		return "-" + e.args[0].operand(precedence["^"])
	case "^":
		return e.args[0].operand(precedence["^"]+1) + "^" + e.args[1].operand(precedence["^"]+1)
	case "+", "-", "*", "/":
		return e.args[0].operand(precedence[e.op]) + e.op + e.args[1].operand(precedence[e.op]+1)
	}
	args := make([]string, len(e.args))
	for i, arg := range e.args {
		args[i] = arg.String()
	}
	return e.op + "(" + strings.Join(args, ",") + ")"
}

// operand adds parentheses if the expression binds less tightly than its place needs.
func (e *expr) operand(needed int) string {
	if own, isOperator := precedence[e.op]; isOperator && own < needed {
		return "(" + e.String() + ")"
	}
	return e.String()
}
