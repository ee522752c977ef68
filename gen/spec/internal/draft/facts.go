package draft

import (
	"slices"
	"strings"
)

// fact is one thing that a sentence says, or that the samples suggest, about a field or a loop.
type fact struct {
	kind  factKind
	field *field
	loop  *node
	bound *expr
	// strict excludes the bound itself.
	strict bool
	text   string

	sentence int // -1 if it was guessed from the samples
}

type factKind int

const (
	atLeast factKind = iota // of a number, or of the length of a text
	atMost
	isText    // with the alphabet in text, if that is known
	oneOf     // text is the set
	modifier  // text follows the field, or the count of the loop
	condition // text is required after the line of the field
	total     // text is required at the end
)

// layout is a tree of nodes, with what is known about its fields.
type layout struct {
	nodes   []*node
	places  []place
	seen    map[*field]*values
	repeats map[*node]int // the most in any sample
}

func newLayout(nodes []*node, samples []cursor) *layout {
	l := &layout{nodes: nodes, places: places(nodes), seen: map[*field]*values{}}
	m := newMatcher()
	m.readAll(nodes, samples)
	l.repeats = m.repeats
	for _, p := range l.places {
		l.seen[p.field] = summarize(p.field, m.fields[p.field])
	}
	nameFields(nodes, l.seen)
	return l
}

func (l *layout) index(f *field) int {
	return slices.IndexFunc(l.places, func(p place) bool { return p.field == f })
}

// named returns the fields that a name in a sentence covers: x_1 is one field, and x_i is both x_1 and x_2.
func (l *layout) named(name *expr) []place {
	numbered := name.sub != "" && isDigit(name.sub[0])
	for _, matches := range []func(p place) bool{
		func(p place) bool {
			return p.base+p.sub == name.text+name.sub && (p.isSingle() && p.loop() == nil || name.sub != "")
		},
		func(p place) bool { return p.base == name.text && !numbered },
		func(p place) bool { return p.base == name.text && p.sub == "" },
	} {
		found := slices.DeleteFunc(slices.Clone(l.places), func(p place) bool { return p.base == "" || !matches(p) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// nameIn says what a word of a sentence stands for: a field, an index, or a product such as NM.
func (l *layout) nameIn(t token) *expr {
	name := anyName(t)
	if len(l.named(name)) > 0 || isIndex(name) {
		return name
	}
	if t.sub != "" || len(t.text) < 2 || len(t.text) > 3 {
		return nil
	}
	first, rest := anyName(token{text: t.text[:1]}), anyName(token{text: t.text[1:]})
	switch {
	case len(l.named(first)) == 0:
		return nil
	case strings.Trim(rest.text, "ij0123456789") == "": // a subscript that was copied as plain text
		first.sub = rest.text
		return first
	case len(l.named(rest)) > 0 && len(t.text) == 2 && !slices.Contains(fillers, t.text):
		return apply("*", first, rest)
	}
	return nil
}

func isIndex(e *expr) bool {
	return e.op == "name" && e.sub == "" && (e.text == "i" || e.text == "j")
}

// knownAt resolves an expression over the single values that come before a field, or returns nil.
// With itself, it may name that field too.
func (l *layout) knownAt(e *expr, at place, itself bool) *expr {
	if e == nil || e.contains("sum") {
		return nil
	}
	return e.resolved(func(name *expr) *field {
		if isParticular(name) && !slices.ContainsFunc(l.named(name), func(p place) bool { return p.sub == name.sub }) {
			return nil
		}
		for _, p := range slices.Backward(l.named(name)) {
			before := l.index(p.field) < l.index(at.field) || itself && p.field == at.field
			// In a spec a string's name is its length, which a statement writes as |s|.
			if before && p.visibleAt(at) && p.count == nil && (!l.seen[p.field].isText || e.contains("abs")) {
				return p.field
			}
		}
		return nil
	})
}

// isParticular reports whether a name picks one element, as a_1 and a_{i+1} do, and a_i does not.
func isParticular(name *expr) bool { return strings.Trim(name.sub, "ijk,") != "" }

func (e *expr) contains(op string) bool {
	return e.op == op || slices.ContainsFunc(e.args, func(arg *expr) bool { return arg.contains(op) })
}
