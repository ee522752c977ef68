package syntax

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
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
	if e.isText {
		fail(at, `compare it with == or !=, as in d == "L"`, "a text stands where a number is needed")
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
	at, left := p.here(), p.sum()
	if test := p.membership(at, left); test != nil {
		return test
	}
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
		if one := p.comparison(at, o, left, right); all == nil {
			all = one
		} else {
			all = combine(OpAnd, all, one)
		}
		left = right
	}
}

// membership reads "in S" or "not in S", if that comes next.
func (p *parser) membership(at Place, e *Expr) *Expr {
	negated := p.keyword("not")
	if !p.word("in") {
		if negated {
			p.unexpected(`"in"`, "write x not in S")
		}
		return nil
	}
	bag := p.bag()
	test := &Expr{Op: OpIn, Field: bag, A: p.member(at, e, bag), B: constant(0)}
	if negated {
		return combine(OpEqual, test, constant(0))
	}
	return test
}

// comparison compares texts if either side is one. Otherwise a string's name stands for its length.
func (p *parser) comparison(at Place, o Op, a, b *Expr) *Expr {
	if !a.isText && !b.isText || o != OpEqual && o != OpUnequal {
		return arithmetic(at, o, a, b)
	}
	p.spec.needsMemory = true
	asText := func(e, other *Expr) *Expr {
		if other.Op == OpQuoted && e.isText && e.Field != nil && e.Field.Words != nil && !slices.Contains(e.Field.Words, other.text) {
			fail(at, "compare it with one of its set", "%s is never %s", e.Field.Name, Quote(other.text))
		}
		switch {
		case e.isText:
			return e
		case e.Op != OpVariable || !e.Field.IsString() && e.Field.Bag == nil:
			fail(at, "a number needs no quotes", "a text is compared with a number")
		case e.Field.Bag != nil:
			p.bagUses = append(p.bagUses, bagUse{Place: at, bag: e.Field.Bag, texts: true})
		}
		return textOf(e.Field)
	}
	return combine(o, asText(a, b), asText(b, a))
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
	if at, exponent := p.placeOf(p.at), superscript().FindString(p.text[p.at:]); exponent != "" {
		p.at += len(exponent)
		return arithmetic(at, OpPower, base, literal(at, fromSuperscript.Replace(exponent), "", ""))
	}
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

var (
	numeral         = lazy.Regexp(`^(\d+)(?:\.(\d+))?(?:[eE]([-+]?\d+))?`)
	groupedNumeral  = lazy.Regexp(`^([1-9]\d{0,2}(?:,\d{3})+)\b(?:\.(\d+))?()`)
	superscript     = lazy.Regexp(`^[⁰¹²³⁴-⁹]+`)
	fromSuperscript = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// numeral reads a written number, if one comes next.
func (p *parser) numeral() *Expr {
	const longest = 1 << 10 // bytes, which is more than any number may have
	at, rest := p.here(), p.rest()
	text := strings.Map(narrow, rest[:min(len(rest), longest)])
	parts := groupedNumeral().FindStringSubmatch(text)
	if parts == nil || p.inList {
		parts = numeral().FindStringSubmatch(text)
	}
	if parts == nil {
		return nil
	}
	e := literal(at, strings.ReplaceAll(parts[1], ",", ""), parts[2], parts[3])
	p.take(parts[0])
	if after := *p.scanner; after.peekName() != "" && after.at == p.at {
		p.unexpected("an operator", "write a product with *, as in 2*n, and a large number as 2e5")
	}
	return e
}

func (p *parser) operand() *Expr {
	const hint = "an expression is made of numbers, earlier names, + - * / % ^ and parentheses"
	at := p.here()
	if e := p.numeral(); e != nil {
		return e
	}
	if p.sees(`"`) {
		return &Expr{Op: OpQuoted, text: p.quoted(), isText: true}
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
	if p.touches("(") && p.take("(") {
		inList := p.inList
		p.inList = true
		e := p.nested(func() *Expr { return p.call(at, name) })
		p.inList = inList
		p.expect(")", "close the parenthesis")
		return e
	}
	if p.touches("[") && p.take("[") {
		return p.element(at, name)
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
