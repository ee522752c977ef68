package draft

import (
	"slices"
	"strings"
)

var relations = []string{"<=", "<", ">=", ">", "!=", "="}

// chain is a formula such as 1 <= l, r < N. A term that is nil stands for dots.
type chain struct {
	terms     [][]*expr
	relations []string // between the terms
}

// chains finds the formulas of a sentence, and returns the sentence without them.
func (l *layout) chains(sentence string) (found []chain, rest string) {
	f := formula{tokens: tokenize(sentence), name: l.nameIn}
	kept := 0
	for f.at < len(f.tokens) {
		start := f.at
		c := f.chain()
		// What follows an operator is the tail of a formula that could not be read, such as 2^x in a xor 2^x < 9.
		partial := start > 0 && strings.Contains("+*/^%", f.tokens[start-1].text) ||
			f.at < len(f.tokens) && strings.Contains("+*/^%!", f.tokens[f.at].text)
		if len(c.relations) == 0 || partial {
			f.at = start + 1
			continue
		}
		found = append(found, c)
		rest += sentence[kept:f.tokens[start].start] + " "
		kept = f.tokens[f.at-1].end
	}
	return found, rest + sentence[kept:]
}

func (f *formula) chain() chain {
	var c chain
	for {
		before := f.at
		if len(c.terms) > 0 {
			relation := f.take(relations...)
			if relation == "" {
				return c
			}
			c.relations = append(c.relations, relation)
			if f.take("...") != "" {
				c.terms = append(c.terms, nil)
				continue
			}
		}
		terms := f.list(len(c.terms))
		if terms == nil {
			f.at, c.relations = before, c.relations[:max(len(c.terms)-1, 0)]
			return c
		}
		c.terms = append(c.terms, terms)
	}
}

// list reads the terms that share a place in a chain. In "1 <= n, m <= 9" the comma is within
// a list, and in "1 <= n <= 9, m <= 9" and "a < b, c < d" it ends the chain.
func (f *formula) list(position int) []*expr {
	first := f.sum()
	if first == nil {
		return nil
	}
	terms, end := []*expr{first}, f.at
	for len(first.names()) > 0 && position < 2 && f.take(",") != "" {
		if f.take("...") != "" {
			f.take(",")
		}
		next := f.sum()
		if next == nil || len(next.names()) == 0 {
			break
		}
		terms = append(terms, next)
		if f.at < len(f.tokens) && slices.Contains(relations, f.tokens[f.at].text) && (position == 0 || f.tokens[f.at].text[0] == f.lastRelation(end)) {
			return terms
		}
	}
	f.at = end
	return terms[:1]
}

// lastRelation returns the first character of the relation before a position, if a constant began that chain.
func (f *formula) lastRelation(before int) byte {
	for i := before - 1; i > 0; i-- {
		if slices.Contains(relations, f.tokens[i].text) {
			if left := f.tokens[i-1].text; isDigit(left[0]) || left == "}" || i > 1 && f.tokens[i-2].text == "-" {
				return f.tokens[i].text[0]
			}
			break
		}
	}
	return 0
}

// factsOf reports whether it could say all of the chain.
func (l *layout) factsOf(c chain) (facts []fact, whole bool) {
	terms := slices.Concat(c.terms...)
	if slices.ContainsFunc(terms, isIndex) && !slices.ContainsFunc(terms, func(e *expr) bool { return e.sub != "" }) {
		return nil, true // the range of an index, as in (1 <= i <= N)
	}
	if every(c.relations, func(r string) bool { return r[0] == '>' }) {
		slices.Reverse(c.terms)
		slices.Reverse(c.relations)
		for i, r := range c.relations {
			c.relations[i] = "<" + r[1:]
		}
	}
	if len(c.terms) == 2 && c.relations[0] == "=" {
		c = chain{[][]*expr{c.terms[1], c.terms[0], c.terms[1]}, []string{"<=", "<="}}
	}
	if len(c.terms) == 2 && c.relations[0] == "!=" {
		return l.unequal(c.terms[0][0], c.terms[1][0])
	}
	if !every(c.relations, func(r string) bool { return r[0] == '<' }) {
		return nil, false
	}
	c, facts, whole = l.foldOrder(c)
	said := make([]bool, len(c.relations))
	for i, terms := range c.terms {
		for _, term := range terms {
			facts = append(facts, l.bounds(c, i, term, said)...)
		}
	}
	for i := range c.relations {
		for _, left := range c.terms[i] {
			for _, right := range c.terms[i+1] {
				if !said[i] {
					more, ok := l.require(left, c.relations[i], right)
					facts, whole = append(facts, more...), whole && ok
				}
			}
		}
	}
	return facts, whole
}

// foldOrder turns a_1 < a_2 < ... < a_N and a_i < a_{i+1} into one term, and the fact that it is sorted.
func (l *layout) foldOrder(c chain) (folded chain, facts []fact, whole bool) {
	whole = true
	folded.terms = c.terms[:1:1]
	for i, terms := range c.terms[1:] {
		last := &folded.terms[len(folded.terms)-1]
		if terms == nil {
			continue
		}
		a, b := (*last)[0], terms[0]
		found := l.named(a)
		if a.op != "name" || b.op != "name" || a.text != b.text || a.sub == b.sub || len(found) != 1 || found[0].sub != "" {
			folded.terms, folded.relations = append(folded.terms, terms), append(folded.relations, c.relations[i])
			continue
		}
		*last = []*expr{{op: "name", text: a.text, sub: "i"}}
		p, strict := found[0], c.relations[i] == "<"
		order := "asc"
		if strings.HasSuffix(a.sub, "+1") || b.sub == "1" || b.sub == "2" && a.sub != "1" || len(facts) > 0 && facts[0].text == "desc" ||
			a.sub != "i" && namePattern().MatchString(a.sub) && a.sub != "i-1" {
			order = "desc"
		}
		if p.count == nil {
			whole = false
			continue
		}
		facts = append(facts, fact{kind: modifier, field: p.field, text: order})
		if strict {
			facts = append(facts, fact{kind: modifier, field: p.field, text: "distinct"})
		}
	}
	return folded, facts, whole
}

// bounds gives a term that is a plain field the nearest term on each side that is known before it.
// It marks in said the relations that those bounds state.
func (l *layout) bounds(c chain, at int, term *expr, said []bool) []fact {
	name := term
	if term.op == "abs" {
		name = term.args[0]
	}
	if name.op != "name" {
		return nil
	}
	var facts []fact
	for _, p := range l.named(name) {
		if isParticular(name) && p.sub == "" && len(c.terms[at]) == 1 {
			continue
		}
		// |x| is the size of a number, or the length of a string.
		v := l.seen[p.field]
		isLength := term != name && (v.isText || strings.ContainsAny(name.text[:1], "sStTw") && v.mostPlaces == 0 && !strings.HasPrefix(v.least, "-"))
		if isLength {
			facts = append(facts, fact{kind: isText, field: p.field})
		} else if v.isText {
			continue // the value of a long numeral, or of each letter
		}
		for _, side := range []struct {
			kind factKind
			step int
		}{{atLeast, -1}, {atMost, 1}} {
			bound, strict, reach := l.nearest(c, at, side.step, p)
			absolute := term != name && !isLength
			if bound == nil || absolute && side.kind == atLeast && bound.value(nil) != 0 {
				continue
			}
			if reach == 1 && (len(c.terms[at+side.step]) == 1 || len(c.terms[at]) == 1) {
				said[min(at, at+side.step)] = true
			}
			found := fact{kind: side.kind, field: p.field, bound: bound, strict: strict > 0}
			if strict > 1 && v.mostPlaces == 0 {
				found.bound = bound.plus(-side.step * (strict - 1))
			}
			if absolute && side.kind == atMost {
				facts = append(facts, found, fact{kind: atLeast, field: p.field, bound: apply("neg", found.bound), strict: found.strict})
			} else if !absolute {
				facts = append(facts, found)
			}
		}
	}
	return facts
}

// nearest walks along a chain to the first term that can bound a field. It counts the strict relations on the way, and all of them.
func (l *layout) nearest(c chain, from, step int, p place) (bound *expr, strict, reach int) {
	for i := from + step; i >= 0 && i < len(c.terms); i += step {
		reach++
		if c.relations[min(i, i-step)] == "<" {
			strict++
		}
		for _, term := range c.terms[i] {
			known := l.knownAt(term, p, false)
			switch {
			case known == nil:
			case bound == nil:
				bound = known
			case step > 0:
				bound = apply("min", bound, known)
			default:
				bound = apply("max", bound, known)
			}
		}
		if bound != nil {
			break
		}
	}
	return bound, strict, reach
}

// unequal reads a_i != a_j as distinct, and anything else as a condition.
func (l *layout) unequal(a, b *expr) ([]fact, bool) {
	if a.op == "name" && b.op == "name" && a.text == b.text && a.sub == "i" && b.sub == "j" {
		facts := distinct(l.named(a))
		return facts, facts != nil
	}
	return l.require(a, "!=", b)
}

func distinct(fields []place) []fact {
	if len(fields) == 1 && fields[0].count != nil {
		return []fact{{kind: modifier, field: fields[0].field, text: "distinct"}}
	}
	var names []string
	for _, p := range fields {
		if p.loop() == nil || p.loop() != fields[0].loop() || p.count != nil {
			return nil
		}
		names = append(names, p.name)
	}
	if names == nil {
		return nil
	}
	return []fact{{kind: modifier, loop: fields[0].loop(), text: "distinct(" + strings.Join(names, ",") + ")"}}
}

// require states a relation as a condition, at the first place where all its names are known.
func (l *layout) require(left *expr, relation string, right *expr) ([]fact, bool) {
	both := apply("+", left, right)
	if both.contains("sum") {
		return l.requireTotal(left, relation, right)
	}
	subscripts := map[string]bool{}
	for _, name := range both.names() {
		if !isParticular(name) && name.sub != "" {
			subscripts[name.sub] = true
		}
	}
	if len(both.names()) == 0 || len(subscripts) > 1 { // a_i and b_j are in different rows
		return nil, len(both.names()) == 0
	}
	for _, p := range l.places {
		if known := l.knownAt(both, p, true); known != nil {
			return []fact{{kind: condition, field: p.field, text: known.args[0].String() + " " + relation + " " + known.args[1].String()}}, true
		}
	}
	return nil, false
}

func (l *layout) requireTotal(left *expr, relation string, right *expr) ([]fact, bool) {
	var last place
	known := apply("+", left, right).resolved(func(name *expr) *field {
		found := l.named(name)
		if len(found) == 0 {
			return nil
		}
		if len(found[0].loops) >= len(last.loops) {
			last = found[0]
		}
		return found[0].field
	})
	if known == nil {
		return nil, false
	}
	for _, side := range known.args {
		if side.op == "sum" && side.args[0].op == "abs" && l.seen[last.field].isText {
			side.args[0] = side.args[0].args[0] // a string's name is its length
		}
	}
	return []fact{{kind: total, field: last.field, text: known.args[0].String() + " " + relation + " " + known.args[1].String()}}, true
}
