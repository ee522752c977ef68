package spec

import (
	"cmp"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// writer prints an edited record, mending what it can: values are brought into
// range, lists are cut or padded to their counts, and sorted arrays are sorted.
// Whether the other promises hold is left to the reader.
type writer struct {
	state
	padding int // how many more missing values may be made up
}

// missing stands in for a node that the record lacks.
var missing = &choice.Node{Kind: choice.Opaque}

func (w *writer) kid(parent *choice.Node, i int) *choice.Node {
	if i < len(parent.Kids) {
		return parent.Kids[i]
	}
	w.padding--
	return missing
}

func (w *writer) block(b *block, group *choice.Node) bool {
	w.enter(b)
	next := 0
	take := func() *choice.Node { next++; return w.kid(group, next-1) }
	for _, st := range b.statements {
		ok := true
		switch {
		case st.items != nil:
			for _, it := range st.items {
				if it.field == nil {
					w.addLiteral(it.literal)
				} else if !w.field(it.field, take()) {
					return false
				}
			}
			w.endLine()
		case st.loop != nil:
			ok = w.loop(st.loop, take())
		case st.alternatives != nil:
			node := take()
			ok = w.block(st.alternatives[min(max(node.Value, 0), int64(len(st.alternatives)-1))], node)
		}
		if !ok {
			return false
		}
	}
	return w.padding >= 0
}

func (w *writer) count(e *expr, list *choice.Node) (int, bool) {
	if e == nil {
		return len(list.Kids), true
	}
	count, ok := w.length(e)
	return count, ok && count-len(list.Kids) <= w.padding
}

func (w *writer) loop(l *loop, list *choice.Node) bool {
	count, ok := w.count(l.count, list)
	for i := 0; ok && i < count; i++ {
		ok = w.block(l.body, w.kid(list, i))
	}
	w.addSentinel(l)
	return ok
}

func (w *writer) field(f *field, node *choice.Node) bool {
	if f.count == nil {
		return w.element(f, node)
	}
	count, ok := w.count(f.count, node)
	if f.order != 0 && !f.isString() {
		node = node.WithKids(slices.SortedFunc(slices.Values(node.Kids), func(a, b *choice.Node) int {
			return f.order * cmp.Compare(a.Value, b.Value)
		}))
	}
	for i := 0; ok && i < count; i++ {
		w.setIndex(f, i)
		ok = w.element(f, w.kid(node, i))
	}
	return ok
}

func (w *writer) element(f *field, node *choice.Node) bool {
	lo, hi, ok := w.bounds(f)
	if !ok {
		return false
	}
	if !f.isString() {
		number := min(max(node.Value, lo), hi)
		snapped := f.snap(number, lo)
		if snapped < number && number < 0 && snapped+f.step <= hi { // toward zero, as minimizing goes
			snapped += f.step
		}
		return w.addNumber(f, snapped)
	}
	length := min(max(int64(len(node.Kids)), lo), hi)
	if length-int64(len(node.Kids)) > int64(w.padding) {
		return false
	}
	if length > 0 {
		w.separate()
	}
	for i := range int(length) {
		w.addLetter(f, f.letters[min(max(w.kid(node, i).Value, 0), int64(len(f.letters)-1))])
	}
	return w.assign(f, length)
}
