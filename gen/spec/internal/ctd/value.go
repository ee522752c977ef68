package ctd

import (
	"math/big"
	"regexp"
	"strings"
)

// value is what an expression or a test comes to, in the spec's words.
type value struct {
	text  string
	level int // how tightly the text binds

	constant *big.Rat // if known; a test is 0 or 1
	word     *string  // a string that is known
	isString bool     // text is the name of a string, which in a spec means its length
	signed   bool     // it may well be negative
}

const (
	orLevel = iota
	andLevel
	notLevel
	compareLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
	atomLevel
)

func named(name string) value { return value{text: name, level: atomLevel} }

func integer(n int64) value { return constant(big.NewRat(n, 1)) }

func constant(r *big.Rat) value {
	v := value{text: r.RatString(), level: atomLevel, constant: r, signed: r.Sign() < 0}
	if digits := strings.TrimRight(v.text, "0"); len(v.text)-len(digits) > 3 && len(strings.TrimPrefix(digits, "-")) == 1 {
		v.text = digits + "e" + big.NewInt(int64(len(v.text)-len(digits))).String()
	}
	if v.signed {
		v.level = signLevel
	}
	return v
}

func truth(holds bool) value {
	if holds {
		return integer(1)
	}
	return integer(0)
}

func (v value) is(n int64) bool { return v.constant != nil && v.constant.Cmp(big.NewRat(n, 1)) == 0 }

// isWhole is false for a constant written with a point, whose places the spec must keep.
func (v value) isWhole() bool { return v.constant != nil && !strings.Contains(v.text, ".") }

func (v value) at(level int) string {
	if v.level < level {
		return "(" + v.text + ")"
	}
	return v.text
}

func (v value) mentions(name string) bool { return mentions(v.text, name) }

func mentions(text, name string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(text)
}

const maxDigits = 100

func literal(n *node) value {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(n.text), "e")
	if len(mantissa) > maxDigits || len(strings.TrimLeft(exponent, "+-")) > 2 {
		refuse(n.line, "this number has more than %d digits", maxDigits)
	}
	r, _ := new(big.Rat).SetString(n.text)
	if !strings.ContainsAny(n.text, ".eE") {
		return constant(r)
	}
	places, _ := r.FloatPrec()
	return value{text: r.FloatString(max(places, 1)), level: atomLevel, constant: r}
}

func negate(v value) value {
	negated := value{text: "-" + v.at(powerLevel), level: signLevel, signed: true}
	if v.isWhole() {
		return constant(new(big.Rat).Neg(v.constant))
	} else if v.constant != nil {
		negated.constant = new(big.Rat).Neg(v.constant)
	}
	return negated
}

func arithmetic(line int, op string, a, b value) value {
	if a.isWhole() && b.isWhole() {
		return constant(new(big.Rat).SetInt(fold(line, op, a.constant.Num(), b.constant.Num())))
	}
	level := map[string]int{"+": sumLevel, "-": sumLevel, "*": productLevel, "/": productLevel, "%": productLevel, "^": powerLevel}[op]
	switch {
	case op == "+" && a.is(0):
		return b
	case level == sumLevel && b.is(0):
		return a
	case op == "/" && a.signed: // a spec rounds down, and this language toward zero
		down := func(v value) value { return arithmetic(line, "/", named("max("+v.text+",0)"), b) }
		return arithmetic(line, "-", down(a), down(negate(a)))
	case op == "%" && a.signed:
		return arithmetic(line, "-", a, arithmetic(line, "*", arithmetic(line, "/", a, b), b))
	}
	left := level
	if op == "^" {
		left++
	}
	text := a.at(left) + op + b.at(level+1)
	if len(text) > maxExpressionBytes {
		refuse(line, "this expression is too long")
	}
	return value{text: text, level: level, signed: a.signed || b.signed}
}

func fold(line int, op string, a, b *big.Int) *big.Int {
	const maxBits = 4 * maxDigits
	result := new(big.Int)
	switch {
	case op == "+":
		result.Add(a, b)
	case op == "-":
		result.Sub(a, b)
	case op == "*":
		result.Mul(a, b)
	case op == "^" && b.Sign() >= 0 && b.Cmp(big.NewInt(maxBits)) <= 0:
		result.Exp(a, b, nil)
	case op == "^" || b.Sign() == 0:
		refuse(line, "this has no value, or is too large")
	case op == "/":
		result.Quo(a, b)
	default:
		result.Rem(a, b)
	}
	if result.BitLen() > maxBits {
		refuse(line, "this number has more than %d digits", maxDigits)
	}
	return result
}

func comparison(line int, op string, a, b value) value {
	var order int
	switch {
	case a.word != nil && b.word != nil:
		order = strings.Compare(*a.word, *b.word)
	case a.isString || b.isString:
		refuse(line, "a spec cannot compare strings, unless each is one of a few words")
	case a.constant != nil && b.constant != nil:
		order = a.constant.Cmp(b.constant)
	default:
		return value{text: a.at(sumLevel) + " " + op + " " + b.at(sumLevel), level: compareLevel}
	}
	return truth(order < 0 && strings.ContainsAny(op, "<!") || order > 0 && strings.ContainsAny(op, ">!") ||
		order == 0 && strings.Contains(op, "=") && op != "!=")
}

func not(v value) value {
	if v.constant != nil {
		return truth(v.is(0))
	}
	return value{text: "not " + v.at(atomLevel), level: notLevel}
}

func logical(op string, a, b value) value {
	word, level, deciding := " and ", andLevel, int64(0)
	if op == "||" {
		word, level, deciding = " or ", orLevel, 1
	}
	switch {
	case a.is(deciding) || b.constant != nil && !b.is(deciding):
		return a
	case a.constant != nil || b.is(deciding):
		return b
	}
	return value{text: a.at(level) + word + b.at(level), level: level}
}

// evaluate translates an expression or a test.
func (s *state) evaluate(n *node) value {
	s.spend(n.line)
	switch n.op {
	case "number":
		return literal(n)
	case "string":
		return value{word: &n.text, isString: true}
	case "variable":
		return s.lookUp(n)
	case "STRLEN":
		v := s.evaluate(n.args[0])
		if v.word != nil {
			return integer(int64(len(*v.word)))
		}
		return named(v.text)
	case "neg":
		return negate(s.number(n.args[0]))
	case "!":
		return not(s.evaluate(n.args[0]))
	case "&&", "||":
		return logical(n.op, s.evaluate(n.args[0]), s.evaluate(n.args[1]))
	case "<", ">", "<=", ">=", "==", "!=":
		return comparison(n.line, n.op, s.evaluate(n.args[0]), s.evaluate(n.args[1]))
	case "+", "-", "*", "/", "%", "^":
		return arithmetic(n.line, n.op, s.number(n.args[0]), s.number(n.args[1]))
	}
	refuse(n.line, "a spec has nothing like %s in this place", n.op)
	return value{}
}

func (s *state) number(n *node) value {
	v := s.evaluate(n)
	if v.isString {
		refuse(n.line, "a string stands where a number is needed")
	}
	return v
}
