package syntax

import (
	"slices"
	"strings"
)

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
	l.Repeats = &Field{Place: at, Name: "repetitions", Kind: IsRepeats, Block: p.block, Step: 1, Lo: constant(1), Hi: constant(openRows), hidden: true}
	if !p.ended() {
		l.Bounded = true
		l.Repeats.Lo = p.length()
		p.expect("..", "give both bounds on the repetitions, as in until eof 1..40")
		l.Repeats.Hi = p.integer()
		p.checkBounds(l.Repeats)
	}
	p.end(hint)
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
	if l.Index != nil {
		l.Index.Block, p.spec.needsMemory = l.Body, true
		p.define(l.Index)
	}
	p.inside(l.Body, func() { p.statements(p.lines[0].indent) })
	p.findRecalled(l)
	p.add(Statement{Place: l.Place, Loop: l})
}

// reference is a name in distinct(), tree() or graph(), which the block below defines.
type reference struct {
	Place
	name string
}

func (p *parser) repeat(at Place) {
	const hint = "a count may be followed by distinct(x,y), tree(u,v), convex(x,y), symmetric, or graph(u,v) with simple, connected, directed, dag, forest or bipartite"
	l := &Loop{Place: at}
	l.Index, l.Count = p.dimension("write repeat n, or repeat i=1..n")
	var keys [][]reference
	var ends, corner []reference
	var symmetric, clockwise bool
	g := &Graph{}
	flags := map[string]*bool{"simple": &g.Simple, "connected": &g.Connected, "directed": &g.Directed, "dag": &g.Dag, "forest": &g.Forest, "bipartite": &g.Bipartite}
	for !p.ended() {
		switch word, planned := p.peekName(), ends != nil || corner != nil; {
		case word == "distinct" && p.take(word):
			keys = append(keys, p.references())
		case (word == "tree" || word == "graph") && !planned && p.take(word):
			ends = p.pair(word, "name the two ends of an edge, as in "+word+"(u,v)")
			g.Tree = word == "tree"
		case flags[word] != nil && ends != nil && p.take(word):
			*flags[word] = true
		case word == "convex" && !planned && p.take(word):
			corner = p.pair(word, "name the two coordinates, as in convex(x,y)")
		case word == "clockwise" && corner != nil && p.take(word):
			clockwise = true
		case word == "symmetric" && p.take(word):
			symmetric = true
		default:
			p.end(hint)
		}
	}
	p.body(l)
	for _, names := range keys {
		l.Distinct = append(l.Distinct, p.members(l, names))
	}
	if ends != nil {
		g.Tree = g.Tree || g.Forest && g.Connected
		g.Connected, g.Forest = g.Connected || g.Tree, g.Forest || g.Tree
		p.vertices(l, g, p.members(l, ends))
	}
	if corner != nil {
		l.Polygon = polygonOf(l, p.members(l, corner), clockwise)
	}
	if symmetric {
		l.Symmetric, p.spec.needsMemory = rowOf(l), true
	}
}

func (p *parser) pair(word, hint string) []reference {
	names := p.references()
	if len(names) != 2 || names[0].name == names[1].name {
		fail(names[0].Place, hint, "%s takes two names", word)
	}
	return names
}

func polygonOf(l *Loop, coordinates []*Field, clockwise bool) *Polygon {
	for _, f := range coordinates {
		if !f.IsNumber() || f.HasGaps() || !f.Lo.KnownBefore(l) || !f.Hi.KnownBefore(l) {
			fail(f.Place, "write it as "+f.Name+":-1e9..1e9", "the coordinate %s must be a single number, with the same range on every line", f.Name)
		}
	}
	return &Polygon{coordinates[0], coordinates[1], clockwise}
}

// rowOf finds the one array, or string of a set length, in the block of a symmetric loop.
func rowOf(l *Loop) *Field {
	var rows []*Field
	for _, st := range l.Body.Statements {
		for _, it := range st.Items {
			if f := it.Field; f != nil && f.Bag == nil && (f.Count != nil && !f.IsString() || f.Count == nil && f.IsString() && f.Lo == f.Hi) {
				rows = append(rows, f)
			}
		}
	}
	if len(rows) != 1 || rows[0].Order != 0 {
		fail(l.Place, "put one row under it, as in d[n]:0..9 or s:[01]{n}", "a symmetric block needs exactly one array or string, in no set order")
	}
	row := rows[0]
	row.IsRow, row.indexed, row.PerElement = true, true, row.Count != nil
	return row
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
		i := slices.IndexFunc(p.spec.Fields, func(f *Field) bool { return f.Block == l.Body && f.Name == ref.name && f.Kind == IsPrinted })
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
		if !f.IsNumber() || f.Places > 0 || f.Step > 1 || f.HasGaps() {
			fail(f.Place, "write it as "+f.Name+":1..n", "the vertex %s must be a single integer, with no step", f.Name)
		}
	}
	if !g.U.Lo.KnownBefore(l) || !g.U.Hi.KnownBefore(l) {
		fail(g.U.Place, "bound it by names from above the repeat", "the range of %s gives the vertices, so it cannot change from edge to edge", g.U.Name)
	}
	// With u:1..n-1 v:u+1..n, the last vertex is in v's range alone.
	g.Lo, g.Hi = g.U.Lo, g.U.Hi
	if g.V.Lo.KnownBefore(l) {
		g.Lo = combine(OpMin, g.Lo, g.V.Lo)
	}
	if g.V.Hi.KnownBefore(l) {
		g.Hi = combine(OpMax, g.Hi, g.V.Hi)
	}
}
