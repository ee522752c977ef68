package syntax

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func (p *parser) disjunction() *Expr {
	return p.logical("or", OpOr, func() *Expr { return p.logical("and", OpAnd, p.negation) })
}

func (p *parser) logical(word string, o Op, operand func() *Expr) *Expr {
	e := operand()
	for at := p.here(); p.keyword(word); at = p.here() {
		e = combine(o, mustBeCondition(at, e), mustBeCondition(at, operand()))
	}
	if p.sees("&&") || p.sees("||") {
		p.unexpected(`"and" or "or"`, "write these operators as words")
	}
	return e
}

func mustBeCondition(at Place, e *Expr) *Expr {
	if !e.isCondition() {
		fail(at, "compare it with something, as in n > 0", "a number stands where a condition is needed")
	}
	return e
}

func mustBeNumber(at Place, e *Expr) *Expr {
	if e.isCondition() {
		fail(at, "conditions belong in a require line", "a condition stands where a number is needed")
	}
	return e
}

// nested reads part of an expression one level further in.
func (p *parser) nested(read func() *Expr) *Expr {
	if p.operands++; p.operands > maxNesting {
		fail(p.here(), "simplify it", "the expression nests more than %d deep", maxNesting)
	}
	defer func() { p.operands-- }()
	return read()
}

func (p *parser) negation() *Expr {
	if at := p.here(); p.keyword("not") {
		return combine(OpEqual, mustBeCondition(at, p.nested(p.negation)), constant(0))
	}
	// 1 <= x <= n is two comparisons.
	left := p.sum()
	var all *Expr
	for at := p.here(); ; at = p.here() {
		o, found := p.operator("<=", ">=", "==", "!=", "<", ">")
		if !found && p.sees("=") {
			p.unexpected("a comparison", "write == for equality")
		} else if !found && all == nil {
			return left
		} else if !found {
			return all
		}
		right := p.sum()
		if one := arithmetic(at, o, left, right); all == nil {
			all = one
		} else {
			all = combine(OpAnd, all, one)
		}
		left = right
	}
}

var operators = map[string]Op{
	"+": OpAdd, "-": OpSubtract, "*": OpMultiply, "/": OpDivide, "%": OpModulo,
	"<=": OpAtMost, ">=": OpAtLeast, "==": OpEqual, "!=": OpUnequal, "<": OpLess, ">": OpGreater,
}

func (p *parser) operator(symbols ...string) (Op, bool) {
	if i := slices.IndexFunc(symbols, p.take); i >= 0 {
		return operators[symbols[i]], true
	}
	return 0, false
}

func (p *parser) chain(operand func() *Expr, symbols ...string) *Expr {
	for e := operand(); ; {
		at := p.here()
		o, found := p.operator(symbols...)
		if !found {
			return e
		}
		e = arithmetic(at, o, e, operand())
	}
}

func (p *parser) sum() *Expr {
	return p.chain(func() *Expr { return p.chain(p.signed, "*", "/", "%") }, "+", "-")
}

func (p *parser) number() *Expr { return mustBeNumber(p.here(), p.sum()) }

func (p *parser) integer() *Expr {
	at, e := p.here(), p.number()
	if e.places > 0 {
		fail(at, "use a whole number", "a count cannot have decimal places")
	}
	return e
}

func (p *parser) signed() *Expr {
	if at := p.here(); p.take("-") {
		return arithmetic(at, OpSubtract, constant(0), p.nested(p.signed))
	}
	base := p.operand()
	if at := p.here(); p.take("^") {
		return arithmetic(at, OpPower, base, p.nested(p.signed))
	}
	return base
}

// arithmetic joins two numbers, lining up their decimal places.
func arithmetic(at Place, o Op, a, b *Expr) *Expr {
	places := max(mustBeNumber(at, a).places, mustBeNumber(at, b).places)
	switch o {
	case OpMultiply:
		places = a.places + b.places
	case OpDivide:
		a = a.scaled(places + b.places)
	case OpPower:
		if places > 0 {
			fail(at, "multiply instead", "a power takes whole numbers")
		}
	default:
		a, b = a.scaled(places), b.scaled(places)
	}
	if b.Op == OpConstant && ((o == OpDivide || o == OpModulo) && b.Value == 0 || o == OpPower && b.Value < 0) {
		fail(at, "divide by something other than 0, and write a small number as 0.001", "this has no value")
	}
	if places > 4*maxPlaces {
		fail(at, "use fewer", "this has more than %d decimal places", 4*maxPlaces)
	}
	e := combine(o, a, b)
	if !e.isCondition() {
		e.places = places
	}
	return e
}

var numeral = regexp.MustCompile(`^(\d+)(?:\.(\d+))?(?:[eE]([-+]?\d+))?`)

func (p *parser) operand() *Expr {
	const hint = "an expression is made of numbers, earlier names, + - * / % ^ and parentheses"
	at := p.here()
	if parts := numeral.FindStringSubmatch(p.rest()); parts != nil {
		p.at += len(parts[0])
		if end := p.at; p.peekName() != "" && p.at == end {
			p.unexpected("an operator", "write a product with *, as in 2*n, and a large number as 2e5")
		} else {
			p.at = end
		}
		return literal(at, parts[1], parts[2], parts[3])
	}
	if p.take("(") {
		e := p.nested(p.disjunction)
		p.expect(")", "close the parenthesis")
		return e
	}
	if p.peekName() == "" {
		p.unexpected("a number or a name", hint)
	}
	name := p.name(hint)
	if strings.HasPrefix(p.text[p.at:], "(") && p.take("(") {
		e := p.nested(func() *Expr { return p.call(at, name) })
		p.expect(")", "close the parenthesis")
		return e
	}
	return p.variable(at, name)
}

// literal keeps the places that were written, so 1.50 has two and 2.5e5 has none.
func literal(at Place, whole, fraction, exponent string) *Expr {
	const mostDigits = 100
	shift, _ := strconv.Atoi(exponent)
	if shift > mostDigits || shift < -mostDigits || len(whole+fraction) > mostDigits {
		fail(at, "values must fit in a signed 64-bit integer", "this number has more than %d digits", mostDigits)
	}
	shift -= len(fraction)
	digits, _ := new(big.Int).SetString(whole+fraction+strings.Repeat("0", max(shift, 0)), 10)
	e := bigConstant(digits)
	e.places = max(-shift, 0)
	return e
}
