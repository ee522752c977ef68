package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const fieldHint = `write a number as n:1..100, an array as a[n]:1..100, a string as s:[a-z]{1..n} and a literal as "text"`

// items reads the rest of a line that describes a line of the input.
func (p *parser) items() (items []Item) {
	for at := p.here(); len(items) == 0 || !p.ended(); at = p.here() {
		if !p.sees(`"`) {
			items = append(items, Item{Field: p.field()})
			continue
		}
		tokens := strings.Fields(p.quoted())
		if len(tokens) == 0 {
			fail(at, "put a token between the quotes; blank lines in an input are skipped", "this literal is empty")
		}
		for _, token := range tokens {
			items = append(items, Item{Literal: token})
		}
	}
	if last := items[len(items)-1].Field; last != nil {
		last.endsLine = last.Count == nil
	}
	return items
}

func (p *parser) field() *Field {
	f := &Field{Place: p.here(), Block: p.block, Step: 1}
	f.Name = p.name(fieldHint)
	if slices.Contains([]string{"and", "or", "not"}, f.Name) {
		fail(f.Place, "choose another name", "%q is an operator", f.Name)
	}
	if other := p.lookup(f.Name); other != nil && other.Block == p.block {
		fail(f.Place, "choose another name", "%s is already defined on line %d", f.Name, other.Line)
	}
	if p.take("[") {
		p.dimension(f)
	}
	if !p.take(":") {
		hint := fieldHint
		if p.sees("[") {
			hint = "for a matrix, put a[m]:1..9 under repeat n"
		}
		p.unexpected(`":" after `+f.Name, hint)
	}
	p.array = f
	if p.sees("[") {
		p.alphabet(f)
	} else {
		f.Lo = p.number()
		p.expect("..", "give both bounds, as in "+f.Name+":1..100")
		f.Hi = p.number()
	}
	p.array = nil
	p.modifiers(f)
	f.PerElement = f.Index != nil && (f.Lo.Uses(f.Index) || f.Hi.Uses(f.Index))
	p.checkBounds(f)
	p.define(f)
	return f
}

func (p *parser) define(f *Field) {
	f.Slot = len(p.spec.Fields)
	p.spec.Fields = append(p.spec.Fields, f)
}

// dimension reads [n] or [i=2..n], after the bracket.
func (p *parser) dimension(f *Field) {
	const hint = "write a[n]:1..9, or p[i=2..n]:1..i-1"
	start, at, name := p.next(), p.here(), p.peekName()
	if name != "" && p.take(name) && p.take("=") {
		index := &Field{Place: at, Name: name, Block: p.block, IsIndex: true, Step: 1, Lo: p.integer()}
		p.expect("..", hint)
		index.Hi = p.integer()
		f.Index, f.Count = index, combine(OpAdd, combine(OpSubtract, index.Hi, index.Lo), constant(1))
		checkLength(at, f.Count)
		p.define(index)
	} else {
		p.at = start
		f.Count = p.length()
	}
	p.expect("]", hint)
}

func (p *parser) length() *Expr {
	at, e := p.here(), p.integer()
	checkLength(at, e)
	return e
}

func checkLength(at Place, e *Expr) {
	switch {
	case e.Op != OpConstant:
	case e.huge != nil || e.Value > MaxValues:
		fail(at, "use a name with a range for the count, so that it can be drawn small", "an input can hold at most %d values", MaxValues)
	case e.Value < 0:
		fail(at, "a count is 0 or more", "this count is %d", e.Value)
	}
}

func (p *parser) alphabet(f *Field) {
	const hint = "give the length in braces, as in [a-z]{1..n} or [01]{n}"
	f.Letters = p.letters()
	for i, r := range f.Letters {
		if r < utf8.RuneSelf {
			f.ascii[r] = int32(i + 1)
		}
	}
	p.expect("{", hint)
	f.Lo = p.length()
	if f.Hi = f.Lo; p.take("..") {
		f.Hi = p.integer()
	}
	p.expect("}", hint)
}

func (p *parser) modifiers(f *Field) {
	step := constant(1)
	stepped := false
	for {
		at, word := p.here(), p.peekName()
		if !slices.Contains([]string{"size", "step", "distinct", "asc", "desc"}, word) || !p.keyword(word) {
			break
		}
		switch {
		case word == "size":
			f.Size = true
		case word == "step":
			if step, stepped = p.number(), true; step.Op != OpConstant || step.Value <= 0 || f.IsString() {
				fail(at, "write it as x:0..100 step 2", "a step must be a positive constant, after a range of numbers")
			}
		case f.Count == nil:
			fail(at, "use it after an array, or write repeat n distinct("+f.Name+")", "%s is not an array, so it cannot be %s", f.Name, word)
		case word == "distinct":
			f.Distinct = true
		case f.Order != 0:
			fail(at, "keep one of asc and desc", "the order is given twice")
		case word == "asc":
			f.Order = 1
		default:
			f.Order = -1
		}
	}
	f.Places = max(f.Lo.places, f.Hi.places, step.places)
	f.Lo, f.Hi = f.Lo.scaled(f.Places), f.Hi.scaled(f.Places)
	if stepped {
		f.Step = step.scaled(f.Places).Value
	}
}

func (p *parser) checkBounds(f *Field) {
	const hint = "values, with any decimal point removed, must fit in a signed 64-bit integer"
	if f.Places > maxPlaces || f.Lo.huge != nil || f.Hi.huge != nil {
		fail(f.Place, hint, "the range of %s is too wide", f.Name)
	}
	if f.Lo.Op == OpConstant && f.Hi.Op == OpConstant && f.Lo.Value > f.Hi.Value {
		fail(f.Place, "put the lower bound first", "the range of %s, %s, is empty", f.Name, f.ShowRange(f.Lo.Value, f.Hi.Value))
	}
}
