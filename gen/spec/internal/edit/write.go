package edit

import (
	"cmp"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Writer prints an edited record, mending what it can: values are brought into range, lists are cut
// or padded to their counts, sorted arrays are sorted, and repetitions that needed a deleted put are dropped.
// Whether the other promises hold is left to the reader.
type Writer struct {
	syntax.State
	spec    *syntax.Spec
	padding int             // how many more missing values may be made up
	puts    map[int64]int64 // the member that each put of the record has added

	written []int              // by slot: how many values a field has had
	counts  map[occurrence]int // what the counts of loops that dropped repetitions should have been
}

// occurrence is one value of a field.
type occurrence struct{ slot, nth int }

// NewWriter returns a writer at the start of an input.
func NewWriter(s *syntax.Spec) *Writer {
	const padding = 256
	w := &Writer{State: s.NewState(), spec: s, padding: padding}
	if s.HasActions {
		w.puts, w.written, w.counts = map[int64]int64{}, make([]int, len(s.Fields)), map[occurrence]int{}
	}
	return w
}

// write prints a whole record. A count is printed before its loop, so dropping repetitions takes a second pass.
func write(s *syntax.Spec, record *choice.Node) (string, bool) {
	w := NewWriter(s)
	ok := w.block(s.Root, record)
	if counts := w.counts; ok && len(counts) > 0 {
		w = NewWriter(s)
		w.counts = counts
		ok = w.block(s.Root, record)
	}
	return string(w.Out), ok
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
				w.BeginItem(it)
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
		case st.Action != nil:
			ok = w.Action(st.Action, take)
		case w.spec.HasActions && b.Parent != nil && st.Require.Changes():
			ok = w.Holds(st.Require.Expr)
		}
		if !ok {
			return false
		}
	}
	return w.padding >= 0
}

// Action carries out an action. A put has a node, which take supplies.
func (w *Writer) Action(a *syntax.Action, take func() *choice.Node) bool {
	if a.Kind == syntax.Put {
		if node := take(); node.Tag == a {
			w.puts[node.Value], _ = w.Number(a.Value)
		}
	}
	return w.Do(a)
}

func (w *Writer) count(e *syntax.Expr, list *choice.Node) (int, bool) {
	count, ok := w.Length(e)
	return count, ok && count-len(list.Kids) <= w.padding
}

func (w *Writer) loop(l *syntax.Loop, list *choice.Node) bool {
	count, ok := len(list.Kids), true
	if l.Count != nil {
		count, ok = w.count(l.Count, list)
	}
	kept := 0
	for i := 0; ok && kept < count && (i < len(list.Kids) || i == kept); i++ {
		w.BeginRepetition(l, kept)
		before := w.Save()
		if ok = w.block(l.Body, w.kid(list, i)); ok {
			kept++
		} else if w.spec.HasActions && i < len(list.Kids) && w.padding >= 0 {
			w.Restore(before)
			ok = true
		}
		w.Release(before)
	}
	if ok && kept < count && l.Count != nil {
		if l.Count.Op != syntax.OpVariable {
			return false
		}
		slot := l.Count.Field.Slot
		w.counts[occurrence{slot, w.written[slot]}] = kept
	}
	w.AddSentinel(l)
	return ok
}

// Field prints a value or an array.
func (w *Writer) Field(f *syntax.Field, node *choice.Node) bool {
	if f.Count == nil {
		return w.element(f, node, 0)
	}
	count, ok := w.count(f.Count, node)
	if f.Order != 0 && !f.IsString() {
		node = node.WithKids(slices.SortedFunc(slices.Values(node.Kids), func(a, b *choice.Node) int {
			return f.Order * cmp.Compare(a.Value, b.Value)
		}))
	}
	for i := 0; ok && i < count; i++ {
		w.SetIndex(f, i)
		ok = w.element(f, w.kid(node, i), i)
	}
	return ok
}

func (w *Writer) element(f *syntax.Field, node *choice.Node, i int) bool {
	lo, hi, ok := w.Bounds(f)
	switch {
	case !ok:
		return false
	case f.Bag != nil:
		return w.member(f, node)
	case f.IsString():
		return w.word(f, node, lo, hi)
	}
	number := node.Value
	if mirrored, ok := w.Mirrored(f, i); ok {
		number = mirrored
	}
	if w.written != nil {
		w.written[f.Slot]++
		if count, lowered := w.counts[occurrence{f.Slot, w.written[f.Slot]}]; lowered {
			number = int64(count)
		}
	}
	number = f.TowardZero(number, lo, hi)
	if f.Where != nil {
		number = w.nearbyMeeting(f, number, lo, hi)
	}
	return w.AddNumber(f, number, int(node.Shift))
}

// nearbyMeeting mends a value that an edit has put at odds with its where, if a close or very simple one will do.
func (w *Writer) nearbyMeeting(f *syntax.Field, number, lo, hi int64) int64 {
	for _, other := range [...]int64{number, number - f.Step, number + f.Step, 0, f.Step, 2 * f.Step} {
		other = f.TowardZero(other, lo, hi)
		w.Values[f.Slot] = other
		if w.Unmet(f) == nil {
			return other
		}
	}
	return number
}

// member prints what the node's put has added, or else what it was before. A node of another kind takes any member.
func (w *Writer) member(f *syntax.Field, node *choice.Node) bool {
	bag := w.Bags[f.Bag.Slot]
	old, isMember := node.Tag.(read.Member)
	if !isMember {
		return bag.Len() > 0 && w.AddMember(f, bag.At(bag.Len()-1))
	}
	member, held := w.puts[node.Value]
	if !held || !bag.Holds(member) {
		member, held = read.MemberOf(&w.State, f.Bag, old.Token)
	}
	return held && w.AddMember(f, member)
}

func (w *Writer) word(f *syntax.Field, node *choice.Node, lo, hi int64) bool {
	if f.Brackets && lo < hi {
		node = withoutUnmatched(f, node)
	}
	length := f.Snap(min(max(int64(len(node.Kids)), lo), hi), lo)
	if length-int64(len(node.Kids)) > int64(w.padding) {
		return false
	}
	letters := make([]int64, length)
	for i := range letters {
		letters[i] = min(max(w.kid(node, i).Value, 0), int64(len(f.Letters)-1))
		if mirrored, ok := w.Mirrored(f, i); ok {
			letters[i] = int64(f.Position(rune(mirrored)))
		}
	}
	if f.Brackets {
		f.Balance(letters)
	} else if f.Pieces != nil {
		if _, ok := w.MatchPieces(f, letters); !ok {
			w.FitPieces(f, letters, func(lo, _ int64) int64 { return lo })
		}
	}
	w.BeginString(f, length)
	for _, at := range letters {
		w.AddLetter(f, f.Letters[at])
	}
	return w.EndString(f, length)
}

// withoutUnmatched deletes the brackets whose partners were deleted.
func withoutUnmatched(f *syntax.Field, word *choice.Node) *choice.Node {
	gone := make([]bool, len(word.Kids))
	var open []int
	for i, letter := range word.Kids {
		switch {
		case letter.Value == int64(f.Position('(')):
			open, gone[i] = append(open, i), true
		case len(open) == 0:
			gone[i] = true
		default:
			gone[open[len(open)-1]], open = false, open[:len(open)-1]
		}
	}
	return without(word, gone)
}
