package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// guessMark ends each line of a draft that holds something which the statement did not give.
const guessMark = "# guessed"

// writer prints a layout as a spec, with some facts about it.
type writer struct {
	*layout
	facts   []fact
	text    strings.Builder
	guessed bool // something on the current line is
}

func (l *layout) write(facts []fact) string {
	w := writer{layout: l, facts: facts}
	w.block(l.nodes, "")
	for _, text := range w.texts(func(f fact) bool { return f.kind == total }) {
		w.endLine("require " + text)
	}
	return w.text.String()
}

func (w *writer) endLine(line string) {
	if w.guessed {
		line += "  " + guessMark
	}
	w.text.WriteString(line + "\n")
	w.guessed = false
}

func (w *writer) selected(wanted func(fact) bool) []fact {
	var facts []fact
	for _, f := range w.facts {
		if wanted(f) {
			facts = append(facts, f)
			w.guessed = w.guessed || f.sentence < 0
		}
	}
	return facts
}

func (w *writer) texts(wanted func(fact) bool) []string {
	var texts []string
	for _, f := range w.selected(wanted) {
		if !slices.Contains(texts, f.text) {
			texts = append(texts, f.text)
		}
	}
	return texts
}

func about(f *field, kind factKind) func(fact) bool {
	return func(other fact) bool { return other.field == f && other.kind == kind }
}

func (w *writer) block(nodes []*node, indent string) {
	for _, n := range nodes {
		switch {
		case n.isLoop():
			w.endLine(indent + w.loopHead(n))
			w.block(n.body, indent+"  ")
		case n.alternatives != nil:
			for _, alternative := range n.alternatives {
				w.line(alternative, indent+"| "+quote(alternative.tag)+" ", indent+"  ")
			}
		default:
			w.line(n, indent, indent)
		}
	}
}

func (w *writer) loopHead(n *node) string {
	if n.count == nil {
		end := "eof"
		if n.sentinel != "" {
			end = quote(n.sentinel)
		}
		w.guessed = true
		return "until " + end + " 1.." + strconv.Itoa(max(w.repeats[n], 1))
	}
	head := "repeat " + n.count.String()
	modifiers := w.texts(func(f fact) bool { return f.loop == n })
	isTree := slices.ContainsFunc(modifiers, func(text string) bool { return strings.HasPrefix(text, "tree(") })
	// A graph is named once, and its properties follow it.
	slices.Sort(modifiers)
	for _, text := range modifiers {
		for word := range strings.FieldsSeq(text) {
			if !strings.Contains(head, " "+word) && (!isTree || !strings.HasPrefix(text, "graph(")) {
				head += " " + word
			}
		}
	}
	return head
}

func (w *writer) line(n *node, start, indent string) {
	var items []string
	for _, f := range n.fields {
		items = append(items, w.field(f))
	}
	w.endLine(strings.TrimRight(start+strings.Join(items, " "), " "))
	for _, text := range w.texts(func(f fact) bool { return f.kind == condition && slices.Contains(n.fields, f.field) }) {
		w.endLine(indent + "require " + text)
	}
}

func (w *writer) field(f *field) string {
	text := f.name
	if f.count != nil {
		text += "[" + f.count.String() + "]"
	}
	return strings.Join(append([]string{text + ":" + w.domain(f)}, w.texts(about(f, modifier))...), " ")
}

func (w *writer) domain(f *field) string {
	v := w.seen[f]
	if sets := w.texts(about(f, oneOf)); sets != nil {
		return "{" + sets[0] + "}"
	}
	alphabets := w.texts(about(f, isText))
	if !v.isText && alphabets == nil {
		least, greatest := w.bounds(f, false)
		switch {
		case v.mostPlaces == 0:
			return least + ".." + greatest
		case v.fewestPlaces == v.mostPlaces:
			return least + ".." + greatest + " step " + lastPlace(v.mostPlaces)
		}
		return least + ".." + greatest + " places " + strconv.Itoa(v.fewestPlaces) + ".." + strconv.Itoa(v.mostPlaces)
	}
	alphabet := strings.Join(alphabets, "")
	if alphabet == "" {
		alphabet, w.guessed = cmp.Or(v.letters, "a-z"), true
	}
	if f.length != nil {
		return "[" + alphabet + "]{" + f.length.String() + "}"
	}
	shortest, longest := w.bounds(f, true)
	if shortest != longest {
		shortest += ".." + longest
	}
	return "[" + alphabet + "]{" + shortest + "}"
}

func lastPlace(places int) string { return "0." + strings.Repeat("0", places-1) + "1" }

// bounds takes from the samples whichever of them the facts do not give.
func (w *writer) bounds(f *field, ofLength bool) (least, greatest string) {
	lower, upper := w.bound(f, atLeast), w.bound(f, atMost)
	least, greatest = w.seen[f].sampleRange(ofLength)
	if lower == nil && least == "1" && w.mustExceedOne(f) {
		least = "2"
	}
	w.guessed = w.guessed || lower == nil || upper == nil
	if lower != nil {
		least = lower.String()
		if lower.value(nil) > toFloat(greatest) {
			greatest = least
		}
	}
	if upper != nil {
		greatest = upper.String()
		if lower == nil && upper.value(nil) < toFloat(least) {
			least = greatest
		}
	}
	return least, greatest
}

// mustExceedOne reports whether a table has one row fewer than the field, and no sample shows it empty.
func (w *writer) mustExceedOne(f *field) bool {
	return toFloat(w.seen[f].least) > 1 && slices.ContainsFunc(w.places, func(p place) bool {
		loop := p.loop()
		return loop != nil && loop.count != nil && loop.count.op == "-" && loop.count.args[0].field == f
	})
}

// bound joins the facts of one kind into the tightest of them.
func (w *writer) bound(f *field, kind factKind) *expr {
	op, sign, inward := "max", "+", 1
	if kind == atMost {
		op, sign, inward = "min", "-", -1
	}
	var joined *expr
	for _, found := range w.selected(about(f, kind)) {
		e := found.bound
		if places := w.seen[f].mostPlaces; found.strict && places > 0 {
			e = apply(sign, e, &expr{op: "number", text: lastPlace(places)})
		} else if found.strict {
			e = e.plus(inward)
		}
		if joined == nil {
			joined = e
			continue
		}
		switch gain := (e.value(nil) - joined.value(nil)) * float64(inward); {
		case gain > 0:
			joined = e
		case gain <= 0 || e.String() == joined.String():
		default: // one of them has names
			joined = apply(op, joined, e)
		}
	}
	return joined
}
