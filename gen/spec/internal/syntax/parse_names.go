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
		if !f.hidden && match(f) {
			return f
		}
	}
	return nil
}

// find returns the field that a name in an expression stands for.
func (p *parser) find(at Place, name string) *Field {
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
	}
	if f.Kind == IsBag {
		fail(at, "use len("+name+"), or x in "+name, "%s is a bag, not one number", name)
	}
	return f
}

func (p *parser) variable(at Place, name string) *Expr {
	f := p.find(at, name)
	if f.Count != nil && !p.summing && f != p.array {
		fail(at, "use "+name+"[1], sum("+name+"), min("+name+"), max("+name+") or count("+name+",0)", "%s is an array, not one number", name)
	}
	if f.Words != nil && !p.summing {
		return textOf(f)
	}
	return variable(f)
}

// element reads an index, after the bracket.
func (p *parser) element(at Place, name string) *Expr {
	f, index := p.find(at, name), p.nested(p.integer)
	p.expect("]", "close the bracket")
	if f.Count == nil && !f.IsString() {
		fail(at, "remove the index", "%s is not an array or a string", name)
	}
	if f == p.array && f.Count != nil {
		own, offset := offsetOf(index)
		if own != nil && own == f.Index && offset == 0 {
			return p.variable(at, name)
		} else if own != nil && own == f.Index && offset > 0 {
			fail(at, "look back instead, as in where i == 1 or a[i-1] < a[i]", "a where cannot look at a later element")
		}
		f.LooksBack = true
	}
	f.indexed, p.spec.needsMemory = true, true
	return &Expr{Op: OpElement, Field: f, A: index, B: constant(0), places: f.Places, isText: f.Words != nil || f.IsString() && f.Count == nil}
}

func (p *parser) call(at Place, name string) *Expr {
	switch name {
	case "abs":
		e := p.number()
		return &Expr{Op: OpAbs, A: e, B: constant(0), places: e.places}
	case "gcd":
		e := p.integer()
		p.expect(",", "gcd takes two or more numbers")
		for more := true; more; more = p.take(",") {
			e = combine(OpGcd, e, p.integer())
		}
		return e
	case "prev":
		return p.previous(at)
	case "len":
		return p.lengthOfName()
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
	fail(at, "the functions are sum, count, min, max, abs, gcd, len and prev", "%s is not a function", name)
	return nil
}

// lengthOfName reads the argument of len.
func (p *parser) lengthOfName() *Expr {
	const hint = "len takes the name of a bag or a string"
	at, name := p.here(), p.name(hint)
	if bag := p.lookup(name); bag != nil && bag.Kind == IsBag {
		return &Expr{Op: OpSize, Field: bag}
	}
	e := p.variable(at, name)
	if !e.Field.IsString() && e.Field.Bag == nil {
		fail(at, hint, "%s has no length", name)
	}
	return e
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
	if term.Changes() || term.Has(OpElement) || last != nil && last.Words != nil && o != OpEqual {
		fail(at, "add it up in a counter, as in k = k + a[i]", "a total covers only numbers and lengths as they are read")
	}
	if last == nil || last.Kind != IsPrinted || o == OpEqual && term.Op != OpVariable {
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
			return f.Name != last.Name || f.Kind != IsPrinted || !slices.Equal(f.Words, last.Words) || !f.Block.Within(t.Home) || f.Places != last.Places || f.IsString() != last.IsString()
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
	if f.Words != nil {
		text := p.quoted()
		if !slices.Contains(f.Words, text) {
			fail(at, "count one of its set", "%s is never %s", f.Name, Quote(text))
		}
		return constant(int64(slices.Index(f.Words, text)))
	}
	if !f.IsString() {
		e := p.number()
		if last := e.Last(); e.places > f.Places || e.Changes() || last != nil && last.Slot >= f.Slot {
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
