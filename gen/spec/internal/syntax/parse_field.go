package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/value"
)

const fieldHint = `write a number as n:1..100, an array as a[n]:1..100, a string as s:[a-z]{1..n} and a literal as "text"`

// items reads the rest of a line that describes a line of the input.
func (p *parser) items() (items []Item) {
	for len(items) == 0 || !p.ended() {
		glued := len(items) > 0 && p.take("~")
		at, first := p.here(), len(items)
		if p.sees(`"`) {
			for token := range strings.FieldsSeq(p.quoted()) {
				items = append(items, Item{Literal: token})
			}
		} else {
			items = append(items, Item{Field: p.field()})
		}
		if len(items) == first {
			fail(at, "put a token between the quotes; blank lines in an input are skipped", "this literal is empty")
		}
		if glued {
			glue(at, &items[first-1], &items[first])
		}
	}
	if last := items[len(items)-1].Field; last != nil {
		last.mayBeEmpty = last.Count == nil
	}
	return items
}

func glue(at Place, before, after *Item) {
	for _, f := range []*Field{before.Field, after.Field} {
		if f != nil && f.Count != nil {
			fail(at, "write a string, or repeat single values", "~ cannot join the array %s", f.Name)
		}
	}
	after.Glued = true
	if after.Field != nil {
		after.Field.mayBeEmpty = true
	}
}

func (p *parser) field() *Field {
	f := p.declared(IsPrinted)
	if p.take("[") {
		const hint = "write a[n]:1..9, or p[i=2..n]:1..i-1"
		f.Index, f.Count = p.dimension(hint)
		p.expect("]", hint)
	}
	if f.Index != nil {
		f.Index.hidden = true
		p.define(f.Index)
	}
	if !p.take(":") {
		hint := fieldHint
		if p.sees("[") {
			hint = "for a matrix, put a[m]:1..9 under repeat n"
		}
		p.unexpected(`":" after `+f.Name, hint)
	}
	p.array = f
	p.values(f)
	p.array = nil
	p.modifiers(f)
	p.checkBounds(f)
	p.define(f)
	p.array = f
	if at := p.here(); p.word("where") {
		f.Where = p.conditions(at, "a where is a comparison that ends its line, as in where a[i] != i")
	}
	p.array = nil
	f.PerElement = f.LooksBack || f.Index != nil && (f.Lo.Uses(f.Index) || f.Hi.Uses(f.Index) ||
		slices.ContainsFunc(f.Where, func(c *Condition) bool { return c.Uses(f.Index) }))
	return f
}

// values reads what comes after a field's colon.
func (p *parser) values(f *Field) {
	word, after := p.peekName(), *p.scanner
	after.take(word)
	switch {
	case p.sees("["):
		p.pieces(f)
	case p.sees("{"):
		p.set(f)
	case word == "in" && after.peekName() != "" && p.take(word):
		f.Bag = p.bag()
	case word == "brackets" && after.sees("{") && p.take(word):
		f.Brackets, f.Step = true, 2
		f.setLetters([]rune("()"))
		p.braces(f)
		if f.Lo == f.Hi && f.Lo.Op == OpConstant && f.Lo.Value%2 != 0 {
			fail(f.Place, "the length counts both kinds of bracket", "balanced brackets cannot have an odd length")
		}
	default:
		f.Lo = p.number()
		p.expect("..", "give both bounds, as in "+f.Name+":1..100")
		f.Hi = p.number()
	}
}

// set reads the likes of {-1,1} and {"L","R"}.
func (p *parser) set(f *Field) {
	const hint = `list constants, as in {-1,1}, or single tokens in quotes, as in {"L","R"}`
	p.take("{")
	var numbers []*Expr
	p.inList = true
	for more := true; more; more = p.take(",") {
		at, e := p.here(), p.sum()
		switch {
		case e.Op == OpQuoted && numbers == nil && len(strings.Fields(e.text)) == 1:
			if word := strings.TrimSpace(e.text); !slices.Contains(f.Words, word) {
				f.Words = append(f.Words, word)
			}
		case e.Op == OpConstant && f.Words == nil:
			numbers, f.Places = append(numbers, mustBeNumber(at, e)), max(f.Places, e.places)
		default:
			fail(at, hint, "this cannot be in the set")
		}
	}
	p.inList = false
	p.expect("}", hint)
	if f.Words != nil {
		f.Hi = constant(int64(len(f.Words) - 1))
		return
	}
	for i, e := range numbers {
		numbers[i] = e.scaled(f.Places)
		f.Members = append(f.Members, numbers[i].Value)
	}
	byValue := func(a, b *Expr) int { return new(State).exact(a).Cmp(new(State).exact(b)) }
	f.Lo, f.Hi = slices.MinFunc(numbers, byValue), slices.MaxFunc(numbers, byValue)
	f.Members = slices.Compact(slices.Sorted(slices.Values(f.Members)))
}

func (p *parser) define(f *Field) {
	f.Slot = len(p.spec.Fields)
	p.spec.Fields = append(p.spec.Fields, f)
}

// dimension reads a count, or an index and its range, as in i=2..n.
func (p *parser) dimension(hint string) (index *Field, count *Expr) {
	if !p.assigns() {
		return nil, p.length()
	}
	index = &Field{Place: p.here(), Name: p.name(hint), Kind: IsIndex, Block: p.block, Step: 1}
	p.take("=")
	index.Lo = p.integer()
	p.expect("..", hint)
	index.Hi = p.integer()
	count = combine(OpAdd, combine(OpSubtract, index.Hi, index.Lo), constant(1))
	if index.Lo.Op == OpConstant && index.Lo.Value == 1 {
		count = index.Hi
	}
	checkLength(index.Place, count)
	return index, count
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

func (f *Field) setLetters(letters []rune) {
	f.Letters = letters
	for i, r := range letters {
		if r < utf8.RuneSelf {
			f.ascii[r] = int32(i + 1)
		}
	}
}

// braces reads the length of a string.
func (p *parser) braces(f *Field) {
	const hint = "give the length in braces, as in [a-z]{1..n} or [01]{n}"
	p.expect("{", hint)
	f.Lo = p.length()
	f.Hi = f.Lo
	if p.take("..") {
		f.Hi = p.integer()
	}
	p.expect("}", hint)
}

// pieces reads alphabets in a row, each with a length or else one letter long.
func (p *parser) pieces(f *Field) {
	var letters []rune
	fixed := true
	for more := true; more; more = p.touches("[") {
		piece := &Field{Place: p.here(), Name: f.Name, Lo: constant(1)}
		piece.Hi = piece.Lo
		piece.setLetters(p.letters())
		if p.sees("{") {
			p.braces(piece)
			p.checkBounds(piece)
		} else if p.touches("+") || p.touches("*") {
			p.unexpected("a length", "give it in braces, as in [a-z]{1..n}")
		}
		f.Pieces, letters, fixed = append(f.Pieces, piece), append(letters, piece.Letters...), fixed && piece.Lo == piece.Hi
		if len(f.Pieces) > maxPieces {
			fail(piece.Place, "use fewer", "a string can have at most %d pieces", maxPieces)
		}
	}
	slices.SortFunc(letters, value.CompareChars)
	f.setLetters(slices.Compact(letters))
	f.Lo, f.Hi = f.Pieces[0].Lo, f.Pieces[0].Hi
	for _, piece := range f.Pieces[1:] {
		f.Lo, f.Hi = combine(OpAdd, f.Lo, piece.Lo), combine(OpAdd, f.Hi, piece.Hi)
	}
	if fixed {
		f.Hi = f.Lo
	}
	if len(f.Pieces) == 1 {
		f.Pieces = nil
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
