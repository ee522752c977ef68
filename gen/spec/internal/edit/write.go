package edit

import (
	"cmp"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Writer prints an edited record, mending what it can: values are brought into
// range, lists are cut or padded to their counts, and sorted arrays are sorted.
// Whether the other promises hold is left to the reader.
type Writer struct {
	syntax.State
	padding int // how many more missing values may be made up
}

// missing stands in for a node that the record lacks.
var missing = &choice.Node{Kind: choice.Opaque}

func (w *Writer) kid(parent *choice.Node, i int) *choice.Node {
	if i < len(parent.Kids) {
		return parent.Kids[i]
	}
	w.padding--
	return missing
}

func (w *Writer) block(b *syntax.Block, group *choice.Node) bool {
	w.Enter(b)
	next := 0
	take := func() *choice.Node { next++; return w.kid(group, next-1) }
	for _, st := range b.Statements {
		ok := true
		switch {
		case st.Items != nil:
			for _, it := range st.Items {
				if it.Field == nil {
					w.AddLiteral(it.Literal)
				} else if !w.Field(it.Field, take()) {
					return false
				}
			}
			w.EndLine()
		case st.Loop != nil:
			ok = w.loop(st.Loop, take())
		case st.Alternatives != nil:
			node := take()
			ok = w.block(st.Alternatives[min(max(node.Value, 0), int64(len(st.Alternatives)-1))], node)
		}
		if !ok {
			return false
		}
	}
	return w.padding >= 0
}

func (w *Writer) count(e *syntax.Expr, list *choice.Node) (int, bool) {
	if e == nil {
		return len(list.Kids), true
	}
	count, ok := w.Length(e)
	return count, ok && count-len(list.Kids) <= w.padding
}

func (w *Writer) loop(l *syntax.Loop, list *choice.Node) bool {
	count, ok := w.count(l.Count, list)
	for i := 0; ok && i < count; i++ {
		ok = w.block(l.Body, w.kid(list, i))
	}
	w.AddSentinel(l)
	return ok
}

func (w *Writer) Field(f *syntax.Field, node *choice.Node) bool {
	if f.Count == nil {
		return w.element(f, node)
	}
	count, ok := w.count(f.Count, node)
	if f.Order != 0 && !f.IsString() {
		node = node.WithKids(slices.SortedFunc(slices.Values(node.Kids), func(a, b *choice.Node) int {
			return f.Order * cmp.Compare(a.Value, b.Value)
		}))
	}
	for i := 0; ok && i < count; i++ {
		w.SetIndex(f, i)
		ok = w.element(f, w.kid(node, i))
	}
	return ok
}

func (w *Writer) element(f *syntax.Field, node *choice.Node) bool {
	lo, hi, ok := w.Bounds(f)
	if !ok {
		return false
	}
	if !f.IsString() {
		number := min(max(node.Value, lo), hi)
		snapped := f.Snap(number, lo)
		if snapped < number && number < 0 && snapped+f.Step <= hi { // toward zero, as minimizing goes
			snapped += f.Step
		}
		return w.AddNumber(f, snapped)
	}
	length := min(max(int64(len(node.Kids)), lo), hi)
	if length-int64(len(node.Kids)) > int64(w.padding) {
		return false
	}
	if length > 0 {
		w.Separate()
	}
	for i := range int(length) {
		w.AddLetter(f, f.Letters[min(max(w.kid(node, i).Value, 0), int64(len(f.Letters)-1))])
	}
	return w.Assign(f, length)
}
