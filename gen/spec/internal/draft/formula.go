package draft

import (
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// token is a piece of plain text, as a formula sees it.
type token struct {
	text, sub  string // a name is split from its subscript
	start, end int
}

const subscript = `(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_\([^()]*\)|_\d+|_[A-Za-z]+|\[[^\[\]]{1,12}\])`

var tokenPattern = lazy.Regexp(`([A-Za-z\p{Greek}]+\d*'?)(` + subscript + `*)|\d+(?:\.\d+)?(?:e\d+)?|<=|>=|!=|\.\.\.|\S`)

func tokenize(text string) []token {
	var tokens []token
	for _, at := range tokenPattern().FindAllStringSubmatchIndex(text, -1) {
		t := token{text: text[at[0]:at[1]], start: at[0], end: at[1]}
		if at[2] >= 0 {
			t.text, t.sub = text[at[2]:at[3]], bareSubscript(text[at[4]:at[5]])
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// bareSubscript turns _{i, j}, _(i,j), _i_j and [i][j] into i,j.
func bareSubscript(text string) string {
	var parts []string
	for _, part := range subscriptPattern().FindAllString(strings.ReplaceAll(text, " ", ""), -1) {
		part = strings.TrimPrefix(part, "_")
		for isEnclosed(part) {
			part = part[1 : len(part)-1]
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

func isEnclosed(text string) bool {
	if len(text) < 2 {
		return false
	}
	ends := text[:1] + text[len(text)-1:]
	return ends == "{}" || ends == "[]" || ends == "()" && strings.Count(text, "(") == 1
}

var (
	subscriptPattern = lazy.Regexp(subscript)
	namePattern      = lazy.Regexp(`^[A-Za-z\p{Greek}]`)
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// formula reads expressions from tokens. Its methods return nil where there is none.
type formula struct {
	tokens []token
	at     int
	depth  int
	// name says what a word stands for, or nil if it is a word of the sentence.
	name func(token) *expr
}

const maxFormulaDepth = 12

func (f *formula) take(texts ...string) string {
	if f.at < len(f.tokens) && slices.Contains(texts, f.tokens[f.at].text) {
		f.at++
		return f.tokens[f.at-1].text
	}
	return ""
}

func (f *formula) sum() *expr {
	return f.series(f.product, "+", "-")
}

func (f *formula) product() *expr {
	return f.series(f.juxtaposed, "*", "/")
}

func (f *formula) series(operand func() *expr, operators ...string) *expr {
	e := operand()
	for e != nil {
		before := f.at
		op := f.take(operators...)
		if op == "" {
			break
		}
		right := operand()
		if right == nil {
			f.at = before
			break
		}
		e = join(op, e, right)
	}
	return e
}

// join writes 10^5 as 1e5, and 2*1e5 as 2e5.
func join(op string, a, b *expr) *expr {
	if a.op == "number" && b.op == "number" {
		if _, whole := b.smallInteger(); op == "^" && a.text == "10" && whole {
			return &expr{op: "number", text: "1e" + b.text}
		}
		if op == "*" && strings.HasPrefix(b.text, "1e") && !strings.Contains(a.text, "e") {
			return &expr{op: "number", text: a.text + b.text[1:]}
		}
	}
	if a.op == "neg" && op == "*" {
		return apply("neg", join(op, a.args[0], b))
	}
	return apply(op, a, b)
}

// juxtaposed reads the products that are written with no sign, as in 2N and N(N-1).
func (f *formula) juxtaposed() *expr {
	e := f.power()
	for e != nil && f.at < len(f.tokens) && f.tokens[f.at].start == f.tokens[f.at-1].end {
		before := f.at
		if next := f.tokens[f.at].text; next != "(" && !namePattern().MatchString(next) {
			break
		}
		right := f.power()
		if right == nil {
			f.at = before
			break
		}
		e = apply("*", e, right)
	}
	return e
}

func (f *formula) power() *expr {
	f.depth++
	defer func() { f.depth-- }()
	if f.depth > maxFormulaDepth {
		return nil
	}
	if f.take("-") != "" {
		return wrap("neg", f.power())
	}
	base := f.operand()
	if base == nil || f.take("^") == "" {
		return base
	}
	exponent := f.power()
	if exponent == nil {
		return nil
	}
	return join("^", base, exponent)
}

func wrap(op string, e *expr) *expr {
	if e == nil {
		return nil
	}
	return apply(op, e)
}

func (f *formula) operand() *expr {
	if f.at == len(f.tokens) {
		return nil
	}
	t := f.tokens[f.at]
	f.at++
	switch {
	case isDigit(t.text[0]):
		return &expr{op: "number", text: t.text}
	case t.text == "(" || t.text == "{":
		return f.closedBy(")", "}")
	case t.text == "|":
		return wrap("abs", f.closedBy("|"))
	case t.text == "∑":
		return wrap("sum", f.power())
	case t.text == "min" || t.text == "max":
		return f.extreme(t.text)
	case namePattern().MatchString(t.text):
		return f.name(t)
	}
	return nil
}

func (f *formula) closedBy(marks ...string) *expr {
	e := f.sum()
	if e == nil || f.take(marks...) == "" {
		return nil
	}
	return e
}

func (f *formula) extreme(op string) *expr {
	if f.take("(", "{") == "" {
		return nil
	}
	e := f.sum()
	for e != nil && f.take(",") != "" {
		next := f.sum()
		if next == nil {
			return nil
		}
		e = apply(op, e, next)
	}
	if f.take(")", "}") == "" {
		return nil
	}
	return e
}

// wholeFormula reads a text that is one expression and no more.
func wholeFormula(text string, name func(token) *expr) *expr {
	f := formula{tokens: tokenize(text), name: name}
	e := f.sum()
	if f.at < len(f.tokens) {
		return nil
	}
	return e
}

func anyName(t token) *expr { return &expr{op: "name", text: t.text, sub: t.sub} }
