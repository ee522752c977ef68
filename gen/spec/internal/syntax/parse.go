package syntax

import (
	"slices"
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
	atEOF    bool   // "until eof" has been read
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
	s.Root = &Block{}
	p.block = s.Root
	p.statements(p.lines[0].indent)
	if len(p.lines) > 0 {
		p.misaligned()
	}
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
	const hint = "write a comparison, as in require sum(n) <= 2e5"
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
		p.add(Statement{Place: at, Require: &Condition{part, source}})
	}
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

func (p *parser) until(at Place) {
	const hint = `write until eof, or give the last line, as in until "0 0"`
	l := &Loop{Place: at}
	if p.keyword("eof") {
		if p.block != p.spec.Root {
			fail(at, "end an inner block with a count or a sentinel line", `"until eof" cannot be inside a block`)
		}
		p.atEOF = true
	} else if !p.sees(`"`) {
		p.unexpected("eof or a text in quotes", hint)
	} else if l.Sentinel = strings.Fields(p.quoted()); len(l.Sentinel) == 0 {
		fail(at, hint, "the sentinel is empty")
	}
	p.end(hint)
	l.Repeats = &Field{Place: at, Name: "repetitions", Block: p.block, Step: 1, Lo: constant(1), hidden: true}
	l.Repeats.Hi = constant(openRows)
	p.define(l.Repeats)
	p.body(l)
}

func (p *parser) body(l *Loop) {
	if !p.deeper(p.indent) {
		if len(p.lines) > 0 && !strings.HasPrefix(p.indent, p.lines[0].indent) {
			p.misaligned()
		}
		fail(l.Place, "indent the lines to repeat under it", "nothing is repeated here")
	}
	l.Slot, l.Body = len(p.spec.Loops), &Block{Loop: l}
	p.spec.Loops = append(p.spec.Loops, l)
	p.inside(l.Body, func() { p.statements(p.lines[0].indent) })
	p.add(Statement{Place: l.Place, Loop: l})
}

// reference is a name in distinct(), tree() or graph(), which the block below defines.
type reference struct {
	Place
	name string
}

func (p *parser) repeat(at Place) {
	const hint = "a count may be followed by distinct(x,y), tree(u,v), or graph(u,v) with simple, connected, directed or dag"
	l := &Loop{Place: at, Count: p.length()}
	var keys [][]reference
	var ends []reference
	g := &Graph{}
	flags := map[string]*bool{"simple": &g.Simple, "connected": &g.Connected, "directed": &g.Directed, "dag": &g.Dag}
	for !p.ended() {
		switch word := p.peekName(); {
		case word == "distinct" && p.take(word):
			keys = append(keys, p.references())
		case (word == "tree" || word == "graph") && ends == nil && p.take(word):
			if ends = p.references(); len(ends) != 2 || ends[0].name == ends[1].name {
				fail(ends[0].Place, "name the two ends of an edge, as in "+word+"(u,v)", "%s takes two names", word)
			}
			g.Tree, g.Connected = word == "tree", word == "tree"
		case flags[word] != nil && ends != nil && p.take(word):
			*flags[word] = true
		default:
			p.end(hint)
		}
	}
	p.body(l)
	for _, names := range keys {
		l.Distinct = append(l.Distinct, p.members(l, names))
	}
	if ends != nil {
		p.vertices(l, g, p.members(l, ends))
	}
}

func (p *parser) references() (names []reference) {
	const hint = "list names from the block below, as in (u,v)"
	p.expect("(", hint)
	for more := true; more; more = p.take(",") {
		names = append(names, reference{p.here(), p.name(hint)})
	}
	p.expect(")", hint)
	return names
}

func (p *parser) members(l *Loop, names []reference) (fields []*Field) {
	for _, ref := range names {
		i := slices.IndexFunc(p.spec.Fields, func(f *Field) bool { return f.Block == l.Body && f.Name == ref.name && !f.IsIndex })
		if i < 0 {
			fail(ref.Place, "define it on a line directly under the repeat, outside any alternative", "the block below has no %s", ref.name)
		}
		fields = append(fields, p.spec.Fields[i])
	}
	return fields
}

func (p *parser) vertices(l *Loop, g *Graph, ends []*Field) {
	g.U, g.V, g.Directed, l.Graph = ends[0], ends[1], g.Directed || g.Dag, g
	for _, f := range ends {
		if !f.IsNumber() || f.Places > 0 || f.Step > 1 {
			fail(f.Place, "write it as "+f.Name+":1..n", "the vertex %s must be a single integer, with no step", f.Name)
		}
	}
	if !g.U.Lo.knownBefore(l) || !g.U.Hi.knownBefore(l) {
		fail(g.U.Place, "bound it by names from above the repeat", "the range of %s gives the vertices, so it cannot change from edge to edge", g.U.Name)
	}
	// With u:1..n-1 v:u+1..n, the last vertex is in v's range alone.
	g.Lo, g.Hi = g.U.Lo, g.U.Hi
	if g.V.Lo.knownBefore(l) {
		g.Lo = combine(OpMin, g.Lo, g.V.Lo)
	}
	if g.V.Hi.knownBefore(l) {
		g.Hi = combine(OpMax, g.Hi, g.V.Hi)
	}
}
