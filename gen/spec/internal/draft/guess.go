package draft

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// enough is how many values must agree before a pattern among them is taken for a rule.
const enough = 6

// guesses are the rules that all the samples keep to, where the statement is silent. A rule that is
// wrongly assumed costs some coverage, while one that is missed gives illegal counterexamples.
func (l *layout) guesses(stated []fact) []fact {
	isStated := func(p place, kinds ...factKind) bool {
		return slices.ContainsFunc(stated, func(f fact) bool { return f.field == p.field && slices.Contains(kinds, f.kind) })
	}
	var facts []fact
	for i, p := range l.places {
		if !isStated(p, atMost, oneOf) {
			facts = append(facts, l.guessUpper(i)...)
		}
		if !isStated(p, atLeast, oneOf) && l.followsSmaller(i) {
			facts = append(facts, fact{kind: atLeast, field: p.field, bound: nameOf(l.places[i-1].field)})
		}
		if words := l.seen[p.field].words(); words != nil && l.seen[p.field].isText && !p.letters && !isStated(p, isText, oneOf) {
			for i, word := range words {
				words[i] = quote(word)
			}
			facts = append(facts, fact{kind: oneOf, field: p.field, text: strings.Join(words, ",")})
		}
	}
	for _, ends := range l.edges() {
		loop := ends[0].loop()
		if loop.count.op == "-" && !slices.ContainsFunc(stated, func(f fact) bool { return f.loop == loop }) && len(l.seen[ends[0].field].tokens) > 2 {
			facts = l.guessTree(facts, ends, !isStated(ends[0], atMost))
		}
	}
	for i := range facts {
		facts[i].sentence = -1
	}
	return facts
}

// guessTree proposes that N-1 pairs are a tree. Like every guess, it is dropped if a sample disagrees.
func (l *layout) guessTree(facts []fact, ends [2]place, withBounds bool) []fact {
	loop := ends[0].loop()
	if withBounds {
		facts = slices.DeleteFunc(facts, func(f fact) bool { return f.field == ends[0].field || f.field == ends[1].field })
		first := 1
		if l.seen[ends[0].field].least == "0" || l.seen[ends[1].field].least == "0" {
			first = 0
		}
		for _, p := range ends {
			facts = append(facts, fact{kind: atLeast, field: p.field, bound: number(first)},
				fact{kind: atMost, field: p.field, bound: loop.count.plus(first)})
		}
	}
	return append(facts, fact{kind: modifier, loop: loop, text: graphHead("tree", ends)})
}

// guessUpper finds an earlier value that is the length of a text, or that a number never passes.
func (l *layout) guessUpper(at int) []fact {
	p, isCounter := l.places[at], counters(l.nodes)
	v := l.seen[p.field]
	// A row of a grid takes its length from a value other than the number of rows, if one fits.
	earlier := slices.Clone(l.places[:at])
	slices.SortStableFunc(earlier, func(a, b place) int {
		switch {
		case !v.isText || isCounter[a.field] == isCounter[b.field]:
			return 0
		case isCounter[a.field]:
			return 1
		}
		return -1
	})
	for _, q := range earlier {
		if !q.isSingle() || !q.visibleAt(p) || p.length != nil {
			continue
		}
		bound := fact{kind: atMost, field: p.field, bound: nameOf(q.field)}
		isLength := v.always(func(token string, known *binding) bool {
			return float64(utf8.RuneCountInString(token)) == known.lookUp(q.field)
		})
		if isLength && (v.isText && l.seen[q.field].greatest != "1" || v.mostPlaces == 0 && p.count == nil && len(v.greatest) > 3 && v.least[0] != '-' && len(v.tokens) > 1) {
			return []fact{{kind: isText, field: p.field}, bound, {kind: atLeast, field: p.field, bound: bound.bound}}
		}
		if v.isText || v.mostPlaces > 0 || len(v.tokens) < enough || q.line == p.line && p.loop() != nil || len(l.seen[q.field].tokens) >= len(v.tokens) {
			continue
		}
		near := false
		isIndex := v.always(func(token string, known *binding) bool {
			near = near || toFloat(token) >= max(3, known.lookUp(q.field)-1)
			return toFloat(token) >= 0 && toFloat(token) <= known.lookUp(q.field)
		})
		if !isIndex || !near {
			continue
		}
		if v.least == "0" && v.always(func(token string, known *binding) bool { return toFloat(token) < known.lookUp(q.field) }) {
			bound.strict = true
		}
		if p.count != nil && p.count.field == q.field && (v.least == "1" || bound.strict) {
			return []fact{bound, {kind: modifier, field: p.field, text: "distinct"}} // a permutation
		}
		return []fact{bound}
	}
	return nil
}

// followsSmaller reports whether a value is never below the one before it on its line, as r is after l.
func (l *layout) followsSmaller(at int) bool {
	if at == 0 {
		return false
	}
	before, p := l.places[at-1], l.places[at]
	v := l.seen[p.field]
	if before.line != p.line || p.loop() == nil || !p.isSingle() || v.isText || len(v.tokens) < enough || counters(l.nodes)[p.field] {
		return false
	}
	// The two must be of one kind, unlike a vertex and the weight after it.
	alike := toFloat(v.greatest) <= 2*toFloat(l.seen[before.field].greatest) && l.guessUpper(at) != nil
	return alike && v.always(func(token string, known *binding) bool { return toFloat(token) >= known.lookUp(before.field) })
}

// sampleRange is the range of a field's numbers or lengths in the samples, widened down to 1.
func (v *values) sampleRange(ofLengths bool) (least, greatest string) {
	if len(v.tokens) == 0 {
		return "1", strconv.Itoa(unknownLimit)
	}
	least, greatest = v.least, v.greatest
	if ofLengths {
		least, greatest = v.shortest, v.longest
	}
	fixedLength := ofLengths && least == greatest && len(v.tokens) > 2
	if toFloat(least) > 1 && !fixedLength {
		least = "1"
	}
	return least, greatest
}

// unknownLimit stands where neither the statement nor a sample gives one.
const unknownLimit = 10
