package spec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
)

const fieldHint = `write a number as n:1..100, an array as a[n]:1..100, a string as s:[a-z]{1..n} and a literal as "text"`

// items reads the rest of a line that describes a line of the input.
func (p *parser) items() (items []item) {
	for at := p.here(); len(items) == 0 || !p.ended(); at = p.here() {
		if !p.sees(`"`) {
			items = append(items, item{field: p.field()})
			continue
		}
		tokens := strings.Fields(p.quoted())
		if len(tokens) == 0 {
			fail(at, "put a token between the quotes; blank lines in an input are skipped", "this literal is empty")
		}
		for _, token := range tokens {
			items = append(items, item{literal: token})
		}
	}
	if last := items[len(items)-1].field; last != nil {
		last.endsLine = last.count == nil
	}
	return items
}

func (p *parser) field() *field {
	f := &field{place: p.here(), block: p.block, step: 1}
	f.name = p.name(fieldHint)
	if slices.Contains([]string{"and", "or", "not"}, f.name) {
		fail(f.place, "choose another name", "%q is an operator", f.name)
	}
	if other := p.lookup(f.name); other != nil && other.block == p.block {
		fail(f.place, "choose another name", "%s is already defined on line %d", f.name, other.line)
	}
	if p.take("[") {
		p.dimension(f)
	}
	if !p.take(":") {
		hint := fieldHint
		if p.sees("[") {
			hint = "for a matrix, put a[m]:1..9 under repeat n"
		}
		p.unexpected(`":" after `+f.name, hint)
	}
	p.array = f
	if p.sees("[") {
		p.alphabet(f)
	} else {
		f.lo = p.number()
		p.expect("..", "give both bounds, as in "+f.name+":1..100")
		f.hi = p.number()
	}
	p.array = nil
	p.modifiers(f)
	f.perElement = f.index != nil && (f.lo.uses(f.index) || f.hi.uses(f.index))
	p.checkBounds(f)
	p.define(f)
	return f
}

func (p *parser) define(f *field) {
	f.slot = len(p.spec.fields)
	p.spec.fields = append(p.spec.fields, f)
}

// dimension reads [n] or [i=2..n], after the bracket.
func (p *parser) dimension(f *field) {
	const hint = "write a[n]:1..9, or p[i=2..n]:1..i-1"
	start, at, name := p.next(), p.here(), p.peekName()
	if name != "" && p.take(name) && p.take("=") {
		index := &field{place: at, name: name, block: p.block, isIndex: true, step: 1, lo: p.integer()}
		p.expect("..", hint)
		index.hi = p.integer()
		f.index, f.count = index, combine(opAdd, combine(opSubtract, index.hi, index.lo), constant(1))
		checkLength(at, f.count)
		p.define(index)
	} else {
		p.at = start
		f.count = p.length()
	}
	p.expect("]", hint)
}

func (p *parser) length() *expr {
	at, e := p.here(), p.integer()
	checkLength(at, e)
	return e
}

func checkLength(at place, e *expr) {
	switch {
	case e.op != opConstant:
	case e.huge != nil || e.value > maxValues:
		fail(at, "use a name with a range for the count, so that it can be drawn small", "an input can hold at most %d values", maxValues)
	case e.value < 0:
		fail(at, "a count is 0 or more", "this count is %d", e.value)
	}
}

func (p *parser) alphabet(f *field) {
	const hint = "give the length in braces, as in [a-z]{1..n} or [01]{n}"
	f.letters = p.letters()
	for i, r := range f.letters {
		f.leaves = append(f.leaves, &choice.Node{Kind: choice.Char, Value: int64(i), Hi: int64(len(f.letters) - 1), Tag: f})
		if r < utf8.RuneSelf {
			f.ascii[r] = int32(i + 1)
		}
	}
	p.expect("{", hint)
	f.lo = p.length()
	if f.hi = f.lo; p.take("..") {
		f.hi = p.integer()
	}
	p.expect("}", hint)
}

func (p *parser) modifiers(f *field) {
	step := constant(1)
	stepped := false
	for {
		at, word := p.here(), p.peekName()
		if !slices.Contains([]string{"size", "step", "distinct", "asc", "desc"}, word) || !p.keyword(word) {
			break
		}
		switch {
		case word == "size":
			f.size = true
		case word == "step":
			if step, stepped = p.number(), true; step.op != opConstant || step.value <= 0 || f.isString() {
				fail(at, "write it as x:0..100 step 2", "a step must be a positive constant, after a range of numbers")
			}
		case f.count == nil:
			fail(at, "use it after an array, or write repeat n distinct("+f.name+")", "%s is not an array, so it cannot be %s", f.name, word)
		case word == "distinct":
			f.distinct = true
		case f.order != 0:
			fail(at, "keep one of asc and desc", "the order is given twice")
		case word == "asc":
			f.order = 1
		default:
			f.order = -1
		}
	}
	f.places = max(f.lo.places, f.hi.places, step.places)
	f.lo, f.hi = f.lo.scaled(f.places), f.hi.scaled(f.places)
	if stepped {
		f.step = step.scaled(f.places).value
	}
}

func (p *parser) checkBounds(f *field) {
	const hint = "values, with any decimal point removed, must fit in a signed 64-bit integer"
	if f.places > maxPlaces || f.lo.huge != nil || f.hi.huge != nil {
		fail(f.place, hint, "the range of %s is too wide", f.name)
	}
	if f.lo.op == opConstant && f.hi.op == opConstant && f.lo.value > f.hi.value {
		fail(f.place, "put the lower bound first", "the range of %s, %s, is empty", f.name, f.showRange(f.lo.value, f.hi.value))
	}
}
