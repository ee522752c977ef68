package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// lookup finds the innermost definition of a name in an open block.
func (p *parser) lookup(name string) *Field {
	if p.array != nil && p.array.Index != nil && p.array.Index.Name == name {
		return p.array.Index
	}
	return p.latest(func(f *Field) bool { return f.Name == name && p.block.Within(f.Block) })
}

func (p *parser) latest(match func(*Field) bool) *Field {
	for _, f := range slices.Backward(p.spec.Fields) {
		if !f.IsIndex && !f.hidden && match(f) {
			return f
		}
	}
	return nil
}

func (p *parser) variable(at Place, name string) *Expr {
	f, anywhere := p.lookup(name), p.latest(func(f *Field) bool { return f.Name == name })
	switch {
	case anywhere != nil && p.summing:
		f = anywhere
	case f == nil && anywhere == nil:
		hint := "a name must be defined before it is used"
		if like := p.latest(func(f *Field) bool { return strings.EqualFold(f.Name, name) }); like != nil {
			hint = "names are case-sensitive; did you mean " + like.Name + "?"
		}
		fail(at, hint, "%s is not defined", name)
	case f == nil:
		fail(at, "use it inside that block, or use sum("+name+"), min("+name+") or max("+name+")", "%s belongs to the block of line %d", name, anywhere.Line)
	case f.Count != nil:
		fail(at, "use sum("+name+"), min("+name+"), max("+name+") or count("+name+",0)", "%s is an array, not one number", name)
	}
	return variable(f)
}

func (p *parser) call(at Place, name string) *Expr {
	switch name {
	case "abs":
		e := p.number()
		return &Expr{Op: OpAbs, A: e, B: constant(0), places: e.places}
	case "sum":
		return p.total(at, OpAdd)
	case "count":
		return p.total(at, OpEqual)
	case "min", "max":
		o := map[string]Op{"min": OpMin, "max": OpMax}[name]
		if after := strings.TrimSpace(p.rest()[len(p.peekName()):]); strings.HasPrefix(after, ")") {
			return p.total(at, o)
		}
		e := p.number()
		for p.take(",") {
			e = arithmetic(at, o, e, p.number())
		}
		return e
	}
	fail(at, "the functions are sum, count, min, max and abs; a string's name stands for its length", "%s is not a function", name)
	return nil
}

// total reads the arguments of a function that covers all the values of a name.
func (p *parser) total(at Place, o Op) *Expr {
	if p.summing {
		fail(at, "give each its own require line", "one total cannot be inside another")
	}
	p.summing = true
	term := p.number()
	p.summing = false
	last := term.Last()
	if last == nil || last.IsIndex || o == OpEqual && term.Op != OpVariable {
		fail(at, `write it as sum(n), sum(n*m), count(a,0) or count(s,"A")`, "this needs a name to cover")
	}
	t := &Total{Slot: len(p.spec.totals), Op: o, Home: p.block, sources: []*Field{last}}
	for !last.Block.Within(t.Home) {
		t.Home = t.Home.Parent
	}
	term.Names(func(f *Field) {
		if f != last && (f.Count != nil || !last.Block.Within(f.Block)) {
			fail(at, "total them one at a time", "%s and %s do not take their values together", f.Name, last.Name)
		}
	})
	if term.Op == OpVariable { // several alternatives may use the name
		t.sources = slices.DeleteFunc(slices.Clone(p.spec.Fields), func(f *Field) bool {
			return f.Name != last.Name || f.IsIndex || !f.Block.Within(t.Home) || f.Places != last.Places || f.IsString() != last.IsString()
		})
	}
	e := &Expr{Op: OpTotal, Total: t, places: term.places}
	if o == OpEqual {
		t.Wanted, e.places = p.wanted(last), 0
		// Two limits on one count must share its quota.
		if i := slices.IndexFunc(t.Home.totals, t.countsLike); i >= 0 {
			e.Total = t.Home.totals[i]
			return e
		}
	}
	for _, f := range t.sources {
		if term.Op == OpVariable {
			term = variable(f)
		}
		f.Feeds = append(f.Feeds, Feed{t, term})
	}
	p.spec.totals, t.Home.totals = append(p.spec.totals, t), append(t.Home.totals, t)
	return e
}

func (t *Total) countsLike(other *Total) bool {
	return other.Wanted != nil && *t.Wanted == *other.Wanted && slices.Equal(t.sources, other.sources)
}

// wanted reads the second argument of count.
func (p *parser) wanted(f *Field) *Expr {
	const hint = `count a letter of a string, as in count(s,"A"), or a number, as in count(a,0)`
	p.expect(",", hint)
	at := p.here()
	if !f.IsString() {
		e := p.number()
		if last := e.Last(); e.places > f.Places || last != nil && last.Slot >= f.Slot {
			fail(at, hint, "this must be a value that %s can take, and be known before it", f.Name)
		}
		return e.scaled(f.Places)
	}
	text := p.quoted()
	r, width := utf8.DecodeRuneInString(text)
	if width != len(text) || f.Position(r) < 0 {
		fail(at, hint, "%s is not one letter of the alphabet of %s", Quote(text), f.Name)
	}
	return constant(int64(r))
}
