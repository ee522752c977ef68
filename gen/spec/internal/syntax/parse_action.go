package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// action reads a line that prints nothing, if this is one.
func (p *parser) action(at Place) bool {
	start := p.next()
	var a Action
	switch {
	case p.assigns():
		a = Action{Kind: Set, Target: p.named(IsCounter, "a counter", "declare it above, as in let k = 0")}
		p.take("=")
		a.Value = p.whole()
		a.Target.updates = append(a.Target.updates, a.Value)
	case p.word("let"):
		a = Action{Kind: Set, Target: p.declared(IsCounter)}
		p.expect("=", "give its first value, as in let k = 0")
		a.Value = p.whole()
		a.Target.Lo, a.Target.Hi = a.Value, a.Value
		p.define(a.Target)
	case p.word("bag"):
		a = Action{Kind: Empty, Target: p.declared(IsBag)}
		p.define(a.Target)
	case p.word("put"):
		a = p.move(Put, "in", "write put x in S")
	case p.word("take"):
		a = p.move(Take, "from", "write take x from S")
	default:
		return false
	}
	a.Source = strings.TrimSpace(p.text[start:p.at])
	p.end("give each of let, bag, put and take a line of its own")
	p.add(Statement{Place: at, Action: &a})
	p.spec.HasActions, p.spec.needsMemory = true, true
	return true
}

// assigns reports whether a name and a single equals sign come next.
func (p *parser) assigns() bool {
	after := *p.scanner
	name := after.peekName()
	return name != "" && after.take(name) && after.sees("=") && !after.sees("==")
}

func (p *parser) whole() *Expr {
	at, e := p.here(), p.number()
	if e.places > 0 {
		fail(at, "use a whole number", "a counter or a bag cannot hold decimals")
	}
	return e
}

// declared reads the name of a new field, counter or bag.
func (p *parser) declared(kind Kind) *Field {
	f := &Field{Place: p.here(), Kind: kind, Block: p.block, Step: 1, Lo: constant(0)}
	f.Name, f.Hi = p.name(fieldHint), f.Lo
	if slices.Contains([]string{"and", "or", "not"}, f.Name) {
		fail(f.Place, "choose another name", "%q is an operator", f.Name)
	}
	if other := p.lookup(f.Name); other != nil && other.Block == p.block {
		fail(f.Place, "choose another name", "%s is already defined on line %d", f.Name, other.Line)
	}
	return f
}

// named reads the name of a counter or bag.
func (p *parser) named(kind Kind, what, hint string) *Field {
	at, name := p.here(), p.name(hint)
	f := p.lookup(name)
	if f == nil || f.Kind != kind {
		fail(at, hint, "%s is not %s", name, what)
	}
	return f
}

func (p *parser) bag() *Field { return p.named(IsBag, "a bag", "declare it above, as in bag S") }

func (p *parser) move(kind ActionKind, preposition, hint string) Action {
	at, e := p.here(), p.sum()
	if !p.word(preposition) {
		p.unexpected(Quote(preposition), hint)
	}
	bag := p.bag()
	return Action{Kind: kind, Target: bag, Value: p.member(at, e, bag)}
}

// bagUse says that a bag holds texts, or numbers, or whatever another one does.
type bagUse struct {
	Place
	bag, like *Field
	texts     bool
}

// member returns what stands for an expression in a bag.
func (p *parser) member(at Place, e *Expr, bag *Field) *Expr {
	use := bagUse{Place: at, bag: bag}
	switch {
	case e.Op == OpVariable && e.Field.Bag != nil:
		use.like, e = e.Field.Bag, textOf(e.Field)
	case e.Op == OpVariable && e.Field.IsString():
		use.texts, e = true, textOf(e.Field)
	case e.isText:
		use.texts = true
	case mustBeNumber(at, e).places > 0:
		fail(at, "use a whole number", "a counter or a bag cannot hold decimals")
	}
	p.bagUses = append(p.bagUses, use)
	return e
}

// settleBags works out which bags hold texts. A use may come above the put that shows it.
func (p *parser) settleBags() {
	for changed := true; changed; {
		changed = false
		for _, use := range p.bagUses {
			other := cmp.Or(use.like, use.bag)
			if texts := use.texts || use.bag.HoldsTexts || other.HoldsTexts; texts != use.bag.HoldsTexts || texts != other.HoldsTexts {
				use.bag.HoldsTexts, other.HoldsTexts, changed = true, true, true
			}
		}
	}
	for _, use := range p.bagUses {
		if use.like == nil && use.texts != use.bag.HoldsTexts {
			fail(use.Place, "use one bag for each", "%s cannot hold both numbers and strings", use.bag.Name)
		}
	}
}

// recalled is a call of prev. Its two fields print nothing.
type recalled struct {
	reference
	first            *Expr // its value in the first repetition
	latest, previous *Field
	sources          []*Field
}

// previous reads the arguments of prev. The name may be defined further on in the loop.
func (p *parser) previous(at Place) *Expr {
	const hint = "write prev(r, 0), under the repeat in whose block r is defined"
	r := &recalled{reference: reference{p.here(), p.name(hint)}}
	p.expect(",", hint)
	r.first = p.number()
	l := p.block.NearestLoop()
	if f := p.lookup(r.name); f != nil && f.Block.NearestLoop() != nil && (p.array == nil || p.array.Name != r.name) {
		l, r.first = f.Block.NearestLoop(), r.first.scaled(max(f.Places, r.first.places))
	}
	if l == nil {
		fail(at, hint, "prev is outside any loop")
	}
	if last := r.first.Last(); last != nil && last.Block.Within(l.Body) {
		fail(at, "use names from above the repeat", "the first value of prev must be known before the loop")
	}
	for _, f := range []**Field{&r.latest, &r.previous} {
		*f = &Field{Place: at, Name: r.name, Kind: IsCounter, Block: l.Body, Lo: r.first, Hi: r.first, Step: 1, Places: r.first.places, hidden: true}
		p.define(*f)
	}
	l.recalled = append(l.recalled, r)
	return variable(r.previous)
}

// findRecalled ties each prev of a loop to the fields of its name.
func (p *parser) findRecalled(l *Loop) {
	for _, r := range l.recalled {
		for _, f := range p.spec.Fields {
			if f.Name != r.name || f.Kind != IsPrinted || f.Block.NearestLoop() != l {
				continue
			}
			if f.Count != nil || f.Words != nil {
				fail(r.Place, "for an array, write where i == 1 or a[i-1] < a[i]", "prev takes a single number, which %s is not", r.name)
			}
			if f.Places != r.first.places {
				fail(r.Place, "write its first value with as many, as in prev(t, 0.00)", "%s has %d decimal places", r.name, f.Places)
			}
			f.recalledAs, r.sources = append(f.recalledAs, r.latest), append(r.sources, f)
		}
		if r.sources == nil {
			fail(r.Place, "prev looks at a name of the same loop", "the repeated block has no %s", r.name)
		}
	}
}
