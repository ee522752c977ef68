package syntax

import (
	"strings"
)

type parser struct {
	*scanner // the current line
	spec     *Spec
	lines    []*scanner // those still to come
	block    *Block
	nesting  int
	operands int    // how deep the current expression nests
	array    *Field // the array whose bounds are being read
	summing  bool   // inside a total, where every earlier name may be used
	inList   bool   // among arguments or members, where a comma does not group digits
	bagUses  []bagUse
	atEOF    bool // "until eof" has been read
}

// Parse reads a spec. An error gives name:line:column, the cause and a hint.
func Parse(name, text string) (_ *Spec, err error) {
	s := &Spec{Name: name}
	defer func() {
		if cause := recover(); cause != nil {
			m, ok := cause.(*Mistake)
			if !ok {
				panic(cause)
			}
			m.File, err = s.Name, m
		}
	}()
	p := &parser{spec: s, lines: scanLines(text)}
	all := p.lines
	s.Root = &Block{}
	p.block = s.Root
	p.statements(p.lines[0].indent)
	if len(p.lines) > 0 {
		p.misaligned()
	}
	for _, line := range all { // each has been read up to its comment
		if strings.HasSuffix(strings.TrimSpace(line.rest()), "# guessed") {
			s.GuessedLines = append(s.GuessedLines, line.line)
		}
	}
	p.settleBags()
	s.analyze()
	return s, nil
}

func (p *parser) misaligned() {
	fail(p.lines[0].here(), "indent the lines of a block alike, with either tabs or spaces", "this indentation matches no line above")
}

// deeper reports whether the next line is indented further than indent.
func (p *parser) deeper(indent string) bool {
	return len(p.lines) > 0 && len(p.lines[0].indent) > len(indent) && strings.HasPrefix(p.lines[0].indent, indent)
}

// statements adds the lines at one indentation to the current block.
func (p *parser) statements(indent string) {
	for len(p.lines) > 0 && p.lines[0].indent == indent {
		p.scanner, p.lines = p.lines[0], p.lines[1:]
		line, at := p.scanner, p.here()
		switch {
		case p.action(at):
		case p.keyword("require"):
			p.require(at)
		case p.atEOF && p.block == p.spec.Root:
			fail(at, "indent it, or move it above", `no input can follow "until eof"`)
		case p.keyword("repeat"):
			p.repeat(at)
		case p.keyword("until"):
			p.until(at)
		case p.take("|"):
			p.alternative(at)
		default:
			p.add(Statement{Place: at, Items: p.items()})
		}
		if p.deeper(indent) && p.scanner != line {
			p.misaligned()
		} else if p.deeper(indent) {
			fail(p.lines[0].here(), "only repeat, until and | lines have a block under them", "this line is indented too far")
		}
	}
}

func (p *parser) add(s Statement) { p.block.Statements = append(p.block.Statements, s) }

// inside reads part of the description as an inner block.
func (p *parser) inside(b *Block, read func()) {
	if p.nesting++; p.nesting > maxNesting {
		fail(Place{p.line, 1}, "flatten it", "blocks nest more than %d deep", maxNesting)
	}
	b.Parent, p.block = p.block, b
	read()
	p.block = b.Parent
	p.nesting--
}

func (p *parser) end(hint string) {
	if !p.ended() {
		p.unexpected("the end of the line", hint)
	}
}

func (p *parser) require(at Place) {
	for _, c := range p.conditions(at, "write a comparison, as in require sum(n) <= 2e5") {
		p.add(Statement{Place: at, Require: c})
	}
}

// conditions reads the rest of the line, and splits it at each "and".
func (p *parser) conditions(at Place, hint string) (parts []*Condition) {
	start := p.next()
	e := p.disjunction()
	source := strings.TrimSpace(p.text[start:p.at])
	p.end(hint)
	if !e.isCondition() {
		fail(p.placeOf(start), hint, "this is a number, not a condition")
	}
	for _, part := range e.conjuncts() {
		if part.Op == OpConstant && part.Value == 0 {
			fail(at, "correct it or remove it", "this can never hold")
		}
		parts = append(parts, &Condition{part, source})
	}
	return parts
}

func (p *parser) alternative(at Place) {
	b, indent := &Block{optional: true}, p.indent
	p.inside(b, func() {
		p.add(Statement{Place: at, Items: p.items()})
		if p.deeper(indent) {
			p.statements(p.lines[0].indent)
		}
	})
	if all := p.block.Statements; len(all) == 0 || all[len(all)-1].Alternatives == nil {
		p.add(Statement{Place: at})
	}
	last := &p.block.Statements[len(p.block.Statements)-1]
	last.Alternatives = append(last.Alternatives, b)
}
