package ctd

import (
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// node is a command, a test or an expression.
type node struct {
	line int
	// op is a command's or function's name, an operator, or one of number, string, variable and neg.
	op   string
	text string  // of a number, string or variable
	args []*node // for a variable, its indexes

	body, otherwise []*node
}

type token struct {
	text string
	line int
}

type parser struct {
	tokens []token
	depth  int
}

var tokenPattern = lazy.Regexp(`(?s)\s+|#[^\n]*|"(?:\\.|[^"\\])*"|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|[A-Za-z][A-Za-z0-9]*|[<>=!]=|&&|\|\||.`)

func parse(text string) []*node {
	p, line := &parser{}, 1
	for _, piece := range tokenPattern().FindAllString(text, -1) {
		if strings.TrimSpace(piece) != "" && piece[0] != '#' {
			p.tokens = append(p.tokens, token{piece, line})
		}
		line += strings.Count(piece, "\n")
	}
	p.tokens = append(p.tokens, token{"", line})
	commands := p.commands()
	p.expect("")
	return commands
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) take(texts ...string) (string, bool) {
	text := p.peek().text
	if !slices.Contains(texts, text) {
		return "", false
	}
	p.advance()
	return text, true
}

func (p *parser) advance() {
	if len(p.tokens) > 1 {
		p.tokens = p.tokens[1:]
	}
}

func (p *parser) expect(text string) {
	if _, found := p.take(text); !found {
		refuse(p.peek().line, "expected %s, found %s", describe(text), describe(p.peek().text))
	}
}

func describe(text string) string {
	if text == "" {
		return "the end of the file"
	}
	return strconv.Quote(text[:min(len(text), 24)])
}

func (p *parser) deeper() (back func()) {
	p.depth++
	if p.depth > maxNesting {
		refuse(p.peek().line, "this nests more than %d deep", maxNesting)
	}
	return func() { p.depth-- }
}

// arguments gives the least and the greatest number of them, for each command and function.
var arguments = map[string][2]int{
	"SPACE": {}, "NEWLINE": {}, "EOF": {}, "ISEOF": {}, "FIXED": {}, "SCIENTIFIC": {},
	"INT": {2, 3}, "FLOAT": {2, 4}, "FLOATP": {4, 6}, "STRING": {1, 1}, "REGEX": {1, 2},
	"ASSERT": {1, 1}, "SET": {1, 100}, "UNSET": {1, 100}, "IF": {1, 1},
	"REP": {1, 2}, "REPI": {2, 3}, "WHILE": {1, 2}, "WHILEI": {2, 3},
	"MATCH": {1, 1}, "UNIQUE": {1, 100}, "INARRAY": {2, 2}, "STRLEN": {1, 1},
}

func (p *parser) commands() (all []*node) {
	defer p.deeper()()
	for !slices.Contains([]string{"", "END", "ELSE"}, p.peek().text) {
		n := p.call()
		if n.op == "IF" || n.isLoop() {
			n.body = p.commands()
			if n.op == "IF" && p.peek().text == "ELSE" {
				p.advance()
				n.otherwise = p.commands()
			}
			p.expect("END")
		}
		all = append(all, n)
	}
	return all
}

func (n *node) isLoop() bool {
	return strings.HasPrefix(n.op, "REP") || strings.HasPrefix(n.op, "WHILE")
}

func (p *parser) call() *node {
	n := &node{line: p.peek().line, op: p.peek().text}
	count, known := arguments[n.op]
	if !known {
		refuse(n.line, "expected a command, found %s", describe(n.op))
	}
	p.advance()
	if count[1] > 0 {
		p.expect("(")
		n.args = p.list(")")
	}
	if len(n.args) < count[0] || len(n.args) > count[1] {
		refuse(n.line, "%s does not take %d arguments", n.op, len(n.args))
	}
	return n
}

func (p *parser) list(closing string) (items []*node) {
	for more := true; more; _, more = p.take(",") {
		items = append(items, p.binary(0))
	}
	p.expect(closing)
	return items
}

// levels are the binary operators, loosest first. In this language && binds no tighter than ||.
var levels = [][]string{{"="}, {"&&", "||"}, {"<", ">", "<=", ">=", "==", "!="}, {"+", "-"}, {"*", "/", "%"}}

const comparisonLevel = 2

func (p *parser) binary(level int) *node {
	if level == len(levels) {
		return p.factor()
	}
	line := p.peek().line
	if level == comparisonLevel && p.peek().text == "!" {
		defer p.deeper()()
		p.advance()
		return &node{line: line, op: "!", args: []*node{p.binary(level)}}
	}
	left := p.binary(level + 1)
	for {
		op, found := p.take(levels[level]...)
		if !found {
			return left
		}
		left = &node{line: line, op: op, args: []*node{left, p.binary(level + 1)}}
	}
}

func (p *parser) factor() *node {
	defer p.deeper()()
	line := p.peek().line
	if _, negated := p.take("-"); negated {
		return &node{line: line, op: "neg", args: []*node{p.factor()}}
	}
	n := p.operand()
	for p.peek().text == "^" {
		p.advance()
		n = &node{line: line, op: "^", args: []*node{n, p.operand()}}
	}
	return n
}

func (p *parser) operand() *node {
	t := p.peek()
	n := &node{line: t.line, text: t.text}
	switch {
	case t.text == "(":
		p.advance()
		n = p.binary(0)
		p.expect(")")
		return n
	case t.text != "" && 'A' <= t.text[0] && t.text[0] <= 'Z':
		return p.call()
	case len(t.text) > 1 && t.text[0] == '"':
		n.op, n.text = "string", unescape(t.text[1:len(t.text)-1])
	case t.text != "" && '0' <= t.text[0] && t.text[0] <= '9':
		n.op = "number"
	case t.text != "" && 'a' <= t.text[0] && t.text[0] <= 'z':
		n.op = "variable"
	default:
		refuse(t.line, "expected a value, found %s", describe(t.text))
	}
	p.advance()
	if n.op == "variable" && p.peek().text == "[" {
		p.advance()
		n.args = p.list("]")
	}
	return n
}

var escapePattern = lazy.Regexp(`\\(?:[0-7]{1,3}|[ntrb"\\\n])`)

func unescape(text string) string {
	return escapePattern().ReplaceAllStringFunc(text, func(escape string) string {
		if code, err := strconv.ParseUint(escape[1:], 8, 16); err == nil {
			return string(rune(code))
		}
		return strings.NewReplacer("n", "\n", "t", "\t", "r", "\r", "b", "\b", "\n", "").Replace(escape[1:])
	})
}

// walk visits the nodes and all that is under them.
func walk(nodes []*node, visit func(*node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.args, visit)
		walk(n.body, visit)
		walk(n.otherwise, visit)
	}
}

// target returns the variable that a command reads into, or nil.
func (n *node) target() *node {
	at, reads := map[string]int{"INT": 2, "FLOAT": 2, "FLOATP": 4, "REGEX": 1}[n.op]
	if !reads || at >= len(n.args) {
		return nil
	}
	return n.args[at]
}

// holds reports whether any of the nodes, or any under them, has one of the ops.
func holds(nodes []*node, ops ...string) (found bool) {
	walk(nodes, func(n *node) { found = found || slices.Contains(ops, n.op) })
	return found
}

func readsInput(nodes []*node) bool {
	return holds(nodes, "INT", "FLOAT", "FLOATP", "STRING", "REGEX", "SPACE", "NEWLINE")
}
