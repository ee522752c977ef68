package draft

import (
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/lazy"
)

// atom is one name of a format block, such as A_{1,N}, or a row of dots.
type atom struct {
	base, sub string
	glued     bool // no blank comes before it
	dots      bool
}

// formatLine is a line of a format block. A line of dots alone has no atoms.
type formatLine []atom

var (
	atomPattern = lazy.Regexp(`^(?:\{([A-Za-z_]+)\}|([A-Za-z\p{Greek}]+'?))(` + subscript + `+|\([^()]*\)|\d+(?:,\w\d*)?)?`)
	tagPattern  = lazy.Regexp(`^(?:\d+|[-+?!])(?: |$)`)
	proseWord   = lazy.Regexp(`(?i)\b(the|is|are|of|and|all|each|has|contains?|lines?|given|integers?|distinct|letters)( |$)`)
	placeholder = lazy.Regexp(`(?i)^(test|case|testcase|query|event|operation|dataset)$`)
)

// readFormatLine fails on a line of prose or constraints.
func readFormatLine(text string) (line formatLine, ok bool) {
	if strings.Trim(text, ".:| ") == "" {
		return nil, true
	}
	if proseWord().MatchString(text) {
		return nil, false
	}
	if tag := tagPattern().FindString(text); tag != "" {
		line, text = formatLine{{sub: strings.TrimSpace(tag)}}, text[len(tag):]
	}
	for text != "" {
		rest := strings.TrimLeft(text, " ,")
		a := atom{glued: rest == text && len(line) > 0}
		parts := atomPattern().FindStringSubmatch(rest)
		switch {
		case rest == "":
			return line, len(line) > 0
		case strings.HasPrefix(rest, "..."):
			a.dots, text = true, rest[3:]
		case parts == nil:
			return nil, false
		default:
			a.base, a.sub, text = parts[1]+parts[2], bareSubscript(parts[3]), rest[len(parts[0]):]
			if a.sub == "" {
				a.sub = strings.Trim(parts[3], "()")
			}
		}
		line = append(line, a)
	}
	return line, true
}

// tag returns the literal that begins the format of a query, as in "1 x y".
func (l formatLine) tag() string {
	if len(l) > 0 && l[0].base == "" {
		return l[0].sub
	}
	return ""
}

func (l formatLine) hasDots() bool {
	return slices.ContainsFunc(l, func(a atom) bool { return a.dots })
}

func (l formatLine) isPlaceholder() bool { return len(l) == 1 && placeholder().MatchString(l[0].base) }

func endsInPlaceholder(block []formatLine) bool {
	return len(block) > 2 && block[len(block)-1].isPlaceholder() && len(block[len(block)-2]) == 0
}

// indexAs returns the subscript that the atom has as a later member of first's series, or "".
// A format with no underscores writes the last of x1, x2 and so on as xN.
func (a atom) indexAs(first atom) string {
	rest, found := strings.CutPrefix(a.base, first.base)
	if !found || first.sub == "" || first.base == "" || len(rest) > 1 {
		return ""
	}
	return rest + a.sub
}

// continues reports whether the line is a later row of the table that first belongs to.
func (l formatLine) continues(first formatLine) bool {
	if len(l) == 0 || len(first) == 0 || len(l) != len(first) && !l.hasDots() && !first.hasDots() {
		return false
	}
	return l[0].indexAs(first[0]) != ""
}

// span returns how many indexes there are from first to last, such as N from 1,1 to N,1. It is nil if that is unclear.
func span(first, last string) *expr {
	firsts, lasts := strings.Split(first, ","), strings.Split(last, ",")
	if len(firsts) == 1 && len(first) == 2 && len(last) > 1 { // two indexes with no comma, as in a_{11} and a_{1W}
		firsts, lasts = []string{first[:1], first[1:]}, []string{last[:1], last[1:]}
		if first[0] != last[0] && first[1] == last[len(last)-1] {
			lasts = []string{last[:len(last)-1], first[1:]}
		}
	}
	if len(firsts) != len(lasts) {
		return nil
	}
	var count *expr
	for i := range firsts {
		if firsts[i] == lasts[i] {
			continue
		}
		from, whole := integer(firsts[i])
		to := wholeFormula(lasts[i], anyName)
		if !whole || to == nil || from > 9 {
			return nil
		}
		to = to.plus(1 - int(from))
		if count != nil {
			to = apply("*", count, to)
		}
		count = to
	}
	return count
}

// series finds the atoms around the dots at an index that belong together, as in x_1 y_1 ... x_N y_N.
// The count is nil if it is unclear.
func (l formatLine) series(dots int) (from, to int, count *expr) {
	from, to = dots, dots+1
	for from > 0 && slices.ContainsFunc(l[dots:], func(a atom) bool { return a.indexAs(l[from-1]) != "" }) {
		from--
	}
	member := func(a atom) bool {
		return a.dots || slices.ContainsFunc(l[from:dots], func(first atom) bool { return a.indexAs(first) != "" })
	}
	for to < len(l) && member(l[to]) {
		to++
	}
	bases := map[string]bool{}
	for _, a := range l[from:dots] {
		bases[a.base] = true
	}
	for _, a := range l[dots:to] {
		if index := a.indexAs(l[from]); index != "" {
			count = span(l[from].sub, index)
		}
	}
	if count != nil && len(bases) > 1 {
		count = apply("*", number(len(bases)), count)
	}
	return from, to, count
}

// node makes a line of the layout. Its counts are not resolved yet.
func (l formatLine) node(inLoop bool) *node {
	n := &node{}
	for len(l) > 0 {
		f := &field{base: l[0].base, sub: l[0].sub}
		from, to, count := -1, 0, (*expr)(nil)
		if dots := slices.IndexFunc(l, func(a atom) bool { return a.dots }); dots >= 0 {
			from, to, count = l.series(dots)
		}
		switch {
		case from == 0 && slices.ContainsFunc(l[1:to], func(a atom) bool { return a.glued && !a.dots }):
			f.sub, f.letters, f.length = "", true, count
		case from == 0:
			f.sub, f.count = "", count
			n.open = n.open || count == nil
		default:
			to = 1
			for to < len(l) && l[to].glued && !l[to].dots {
				to++
			}
			if to > 1 {
				f.letters, f.length = true, number(to)
			}
			if inLoop {
				f.sub = withoutRowIndex(f.sub)
			}
		}
		n.fields, l = append(n.fields, f), l[to:]
	}
	return n
}

// withoutRowIndex drops the first index that is a number, which counts the rows in the first line of a table.
func withoutRowIndex(sub string) string {
	parts := strings.Split(sub, ",")
	if i := slices.IndexFunc(parts, func(part string) bool { return part != "" && isDigit(part[0]) }); i >= 0 {
		parts = slices.Delete(parts, i, i+1)
	}
	return strings.Join(parts, ",")
}
