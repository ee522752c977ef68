package spec

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// lookup finds the innermost definition of a name in an open block.
func (p *parser) lookup(name string) *field {
	if p.array != nil && p.array.index != nil && p.array.index.name == name {
		return p.array.index
	}
	return p.latest(func(f *field) bool { return f.name == name && p.block.within(f.block) })
}

func (p *parser) latest(match func(*field) bool) *field {
	for _, f := range slices.Backward(p.spec.fields) {
		if !f.isIndex && match(f) {
			return f
		}
	}
	return nil
}

func (p *parser) variable(at place, name string) *expr {
	f, anywhere := p.lookup(name), p.latest(func(f *field) bool { return f.name == name })
	switch {
	case anywhere != nil && p.summing:
		f = anywhere
	case f == nil && anywhere == nil:
		hint := "a name must be defined before it is used"
		if like := p.latest(func(f *field) bool { return strings.EqualFold(f.name, name) }); like != nil {
			hint = "names are case-sensitive; did you mean " + like.name + "?"
		}
		fail(at, hint, "%s is not defined", name)
	case f == nil:
		fail(at, "use it inside that block, or use sum("+name+"), min("+name+") or max("+name+")", "%s belongs to the block of line %d", name, anywhere.line)
	case f.count != nil:
		fail(at, "use sum("+name+"), min("+name+"), max("+name+") or count("+name+",0)", "%s is an array, not one number", name)
	}
	return variable(f)
}

func (p *parser) call(at place, name string) *expr {
	switch name {
	case "abs":
		e := p.number()
		return &expr{op: opAbs, a: e, b: constant(0), places: e.places}
	case "sum":
		return p.total(at, opAdd)
	case "count":
		return p.total(at, opEqual)
	case "min", "max":
		o := map[string]op{"min": opMin, "max": opMax}[name]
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
func (p *parser) total(at place, o op) *expr {
	if p.summing {
		fail(at, "give each its own require line", "one total cannot be inside another")
	}
	p.summing = true
	term := p.number()
	p.summing = false
	last := term.last()
	if last == nil || last.isIndex || o == opEqual && term.op != opVariable {
		fail(at, `write it as sum(n), sum(n*m), count(a,0) or count(s,"A")`, "this needs a name to cover")
	}
	t := &total{slot: len(p.spec.totals), op: o, home: p.block, sources: []*field{last}}
	for !last.block.within(t.home) {
		t.home = t.home.parent
	}
	term.names(func(f *field) {
		if f != last && (f.count != nil || !last.block.within(f.block)) {
			fail(at, "total them one at a time", "%s and %s do not take their values together", f.name, last.name)
		}
	})
	if term.op == opVariable { // several alternatives may use the name
		t.sources = slices.DeleteFunc(slices.Clone(p.spec.fields), func(f *field) bool {
			return f.name != last.name || f.isIndex || !f.block.within(t.home) || f.places != last.places || f.isString() != last.isString()
		})
	}
	e := &expr{op: opTotal, total: t, places: term.places}
	if o == opEqual {
		t.wanted, e.places = p.wanted(last), 0
		// Two limits on one count must share its quota.
		if i := slices.IndexFunc(t.home.totals, t.countsLike); i >= 0 {
			e.total = t.home.totals[i]
			return e
		}
	}
	for _, f := range t.sources {
		if term.op == opVariable {
			term = variable(f)
		}
		f.feeds = append(f.feeds, feed{t, term})
	}
	p.spec.totals, t.home.totals = append(p.spec.totals, t), append(t.home.totals, t)
	return e
}

func (t *total) countsLike(other *total) bool {
	return other.wanted != nil && *t.wanted == *other.wanted && slices.Equal(t.sources, other.sources)
}

// wanted reads the second argument of count.
func (p *parser) wanted(f *field) *expr {
	const hint = `count a letter of a string, as in count(s,"A"), or a number, as in count(a,0)`
	p.expect(",", hint)
	at := p.here()
	if !f.isString() {
		e := p.number()
		if last := e.last(); e.places > f.places || last != nil && last.slot >= f.slot {
			fail(at, hint, "this must be a value that %s can take, and be known before it", f.name)
		}
		return e.scaled(f.places)
	}
	text := p.quoted()
	r, width := utf8.DecodeRuneInString(text)
	if width != len(text) || f.position(r) < 0 {
		fail(at, hint, "%s is not one letter of the alphabet of %s", quote(text), f.name)
	}
	return constant(int64(r))
}
