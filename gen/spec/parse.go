package spec

import (
	"slices"
	"strings"
)

type parser struct {
	*scanner // the current line
	spec     *Spec
	lines    []*scanner // those still to come
	block    *block
	nesting  int
	operands int    // how deep the current expression nests
	array    *field // the array whose bounds are being read
	summing  bool   // inside a total, where every earlier name may be used
	atEOF    bool   // "until eof" has been read
}

func (s *Spec) parse(text string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			m, ok := cause.(*mistake)
			if !ok {
				panic(cause)
			}
			m.file, err = s.name, m
		}
	}()
	p := &parser{spec: s, lines: scanLines(text)}
	s.root = &block{}
	p.block = s.root
	p.statements(p.lines[0].indent)
	if len(p.lines) > 0 {
		p.misaligned()
	}
	return nil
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
		case p.atEOF && p.block == p.spec.root:
			fail(at, "indent it, or move it above", `no input can follow "until eof"`)
		case p.keyword("repeat"):
			p.repeat(at)
		case p.keyword("until"):
			p.until(at)
		case p.take("|"):
			p.alternative(at)
		default:
			p.add(statement{place: at, items: p.items()})
		}
		if p.deeper(indent) && p.scanner != line {
			p.misaligned()
		} else if p.deeper(indent) {
			fail(p.lines[0].here(), "only repeat, until and | lines have a block under them", "this line is indented too far")
		}
	}
}

func (p *parser) add(s statement) { p.block.statements = append(p.block.statements, s) }

// inside reads part of the description as an inner block.
func (p *parser) inside(b *block, read func()) {
	if p.nesting++; p.nesting > maxNesting {
		fail(place{p.line, 1}, "flatten it", "blocks nest more than %d deep", maxNesting)
	}
	b.parent, p.block = p.block, b
	read()
	p.block = b.parent
	p.nesting--
}

func (p *parser) end(hint string) {
	if !p.ended() {
		p.unexpected("the end of the line", hint)
	}
}

func (p *parser) require(at place) {
	const hint = "write a comparison, as in require sum(n) <= 2e5"
	start := p.next()
	e := p.disjunction()
	source := strings.TrimSpace(p.text[start:p.at])
	p.end(hint)
	if !e.isCondition() {
		fail(p.placeOf(start), hint, "this is a number, not a condition")
	}
	for _, part := range e.conjuncts() {
		if part.op == opConstant && part.value == 0 {
			fail(at, "correct it or remove it", "this can never hold")
		}
		p.add(statement{place: at, require: &condition{part, source}})
	}
}

func (p *parser) alternative(at place) {
	b, indent := &block{optional: true}, p.indent
	p.inside(b, func() {
		p.add(statement{place: at, items: p.items()})
		if p.deeper(indent) {
			p.statements(p.lines[0].indent)
		}
	})
	if all := p.block.statements; len(all) == 0 || all[len(all)-1].alternatives == nil {
		p.add(statement{place: at})
	}
	last := &p.block.statements[len(p.block.statements)-1]
	last.alternatives = append(last.alternatives, b)
}

func (p *parser) until(at place) {
	const hint = `write until eof, or give the last line, as in until "0 0"`
	l := &loop{place: at}
	if p.keyword("eof") {
		if p.block != p.spec.root {
			fail(at, "end an inner block with a count or a sentinel line", `"until eof" cannot be inside a block`)
		}
		p.atEOF = true
	} else if !p.sees(`"`) {
		p.unexpected("eof or a text in quotes", hint)
	} else if l.sentinel = strings.Fields(p.quoted()); len(l.sentinel) == 0 {
		fail(at, hint, "the sentinel is empty")
	}
	p.end(hint)
	p.body(l)
}

func (p *parser) body(l *loop) {
	if !p.deeper(p.indent) {
		if len(p.lines) > 0 && !strings.HasPrefix(p.indent, p.lines[0].indent) {
			p.misaligned()
		}
		fail(l.place, "indent the lines to repeat under it", "nothing is repeated here")
	}
	l.slot, l.body = len(p.spec.loops), &block{loop: l}
	p.spec.loops = append(p.spec.loops, l)
	p.inside(l.body, func() { p.statements(p.lines[0].indent) })
	p.add(statement{place: l.place, loop: l})
}

// reference is a name in distinct(), tree() or graph(), which the block below defines.
type reference struct {
	place
	name string
}

func (p *parser) repeat(at place) {
	const hint = "a count may be followed by distinct(x,y), tree(u,v), or graph(u,v) with simple, connected, directed or dag"
	l := &loop{place: at, count: p.length()}
	var keys [][]reference
	var ends []reference
	g := &graph{}
	flags := map[string]*bool{"simple": &g.simple, "connected": &g.connected, "directed": &g.directed, "dag": &g.dag}
	for !p.ended() {
		switch word := p.peekName(); {
		case word == "distinct" && p.take(word):
			keys = append(keys, p.references())
		case (word == "tree" || word == "graph") && ends == nil && p.take(word):
			if ends = p.references(); len(ends) != 2 || ends[0].name == ends[1].name {
				fail(ends[0].place, "name the two ends of an edge, as in "+word+"(u,v)", "%s takes two names", word)
			}
			g.tree, g.connected = word == "tree", word == "tree"
		case flags[word] != nil && ends != nil && p.take(word):
			*flags[word] = true
		default:
			p.end(hint)
		}
	}
	p.body(l)
	for _, names := range keys {
		l.distinct = append(l.distinct, p.members(l, names))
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

func (p *parser) members(l *loop, names []reference) (fields []*field) {
	for _, ref := range names {
		i := slices.IndexFunc(p.spec.fields, func(f *field) bool { return f.block == l.body && f.name == ref.name && !f.isIndex })
		if i < 0 {
			fail(ref.place, "define it on a line directly under the repeat, outside any alternative", "the block below has no %s", ref.name)
		}
		fields = append(fields, p.spec.fields[i])
	}
	return fields
}

func (p *parser) vertices(l *loop, g *graph, ends []*field) {
	g.u, g.v, g.directed, l.graph = ends[0], ends[1], g.directed || g.dag, g
	for _, f := range ends {
		if !f.isNumber() || f.places > 0 || f.step > 1 {
			fail(f.place, "write it as "+f.name+":1..n", "the vertex %s must be a single integer, with no step", f.name)
		}
	}
	if !g.u.lo.knownBefore(l) || !g.u.hi.knownBefore(l) {
		fail(g.u.place, "bound it by names from above the repeat", "the range of %s gives the vertices, so it cannot change from edge to edge", g.u.name)
	}
	// With u:1..n-1 v:u+1..n, the last vertex is in v's range alone.
	g.lo, g.hi = g.u.lo, g.u.hi
	if g.v.lo.knownBefore(l) {
		g.lo = combine(opMin, g.lo, g.v.lo)
	}
	if g.v.hi.knownBefore(l) {
		g.hi = combine(opMax, g.hi, g.v.hi)
	}
}
