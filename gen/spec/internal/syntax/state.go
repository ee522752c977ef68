package syntax

import (
	"math"
	"math/big"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/prime"
)

// State is what drawing, reading and writing an input have in common: the
// values of the names so far, and the text in its strict form.
type State struct {
	Values  []int64  // by the field's slot; for a string, its length
	Spans   [][2]int // where in out each field was last printed
	Totals  []Tally
	Saved   []Tally // the totals at each open checkpoint
	Out     []byte
	Glued   bool     // the next token follows the last with no blank
	letters int      // where in Out the present string began
	changes []change // since the input began, so that a checkpoint can undo them
	*memory          // nil if the spec needs none
	// Rough makes any element of an array equal to its last, for estimates that draw nothing.
	Rough bool
	Work  int // values and repetitions, including those that were taken back
}

// NewState returns a state at the start of an input.
func (s *Spec) NewState() State {
	state := State{Values: make([]int64, len(s.Fields)), Spans: make([][2]int, len(s.Fields)), Totals: make([]Tally, len(s.totals))}
	if s.needsMemory {
		state.memory = newMemory(len(s.Fields))
	}
	return state
}

// Reset makes the state ready for another input.
func (s *State) Reset() {
	s.Out, s.Saved, s.changes, s.Glued = s.Out[:0], s.Saved[:0], s.changes[:0], false
	if s.memory != nil && len(s.numberOf) > 0 {
		s.numberOf, s.textOf = map[string]int64{}, nil
	}
}

// BeginItem comes before each item of a line.
func (s *State) BeginItem(it Item) {
	s.Glued = it.Glued
	if f := it.Field; f != nil && f.indexed {
		s.elements[f.Slot], s.starts[f.Slot] = s.elements[f.Slot][:0], 1
		if f.Index != nil {
			s.starts[f.Slot], _ = s.Number(f.Index.Lo)
		}
	}
}

// Tally is the value of a total.
type Tally struct {
	Value int64
	huge  *big.Int // set if it does not fit
	Quota int64    // while drawing: the count to reach, plus 1; 0 until that is chosen
}

func (t Tally) exact() *big.Int {
	if t.huge != nil {
		return t.huge
	}
	return big.NewInt(t.Value)
}

// Enter starts the totals of a block.
func (s *State) Enter(b *Block) {
	for _, t := range b.totals {
		s.Totals[t.Slot] = Tally{}
		switch t.Op { // so that a limit on no values at all holds
		case OpMin:
			s.Totals[t.Slot].Value = math.MaxInt64
		case OpMax:
			s.Totals[t.Slot].Value = math.MinInt64
		}
	}
}

// Assign gives a field its next value. It fails if a sum's term then has none.
func (s *State) Assign(f *Field, value int64) bool {
	s.Values[f.Slot] = value
	s.Work++
	if f.indexed && f.Count != nil {
		s.elements[f.Slot] = append(s.elements[f.Slot], value)
	}
	for _, latest := range f.recalledAs {
		s.set(latest.Slot, value)
	}
	for _, feed := range f.Feeds {
		t := &s.Totals[feed.Slot]
		if feed.Wanted != nil {
			if wanted, ok := s.quick(feed.Wanted); ok && wanted == value && !f.IsString() {
				t.Value++
			}
			continue
		}
		term, fits := s.quick(feed.Term)
		if next, ok := apply(feed.Op, t.Value, term); ok && fits && t.huge == nil {
			t.Value = next
			continue
		}
		exact := s.exact(feed.Term)
		if exact == nil {
			return false
		}
		next := bigConstant(applyExact(feed.Op, t.exact(), exact))
		t.Value, t.huge = next.Value, next.huge
	}
	return true
}

// BeginString comes before the letters of a string of the given length.
func (s *State) BeginString(f *Field, length int64) {
	if length > 0 {
		s.Separate()
	}
	s.letters = len(s.Out)
	if f.indexed && f.Count == nil {
		s.elements[f.Slot] = s.elements[f.Slot][:0]
	}
}

// EndString comes after them, and assigns the field.
func (s *State) EndString(f *Field, length int64) bool {
	if f.keepsText {
		s.texts[f.Slot] = s.Intern(string(s.Out[s.letters:]))
	}
	return s.Assign(f, length)
}

// AddLetter prints one character of a string.
func (s *State) AddLetter(f *Field, r rune) {
	s.Out = utf8.AppendRune(s.Out, r)
	s.Work++
	if f.indexed && f.Count == nil {
		s.elements[f.Slot] = append(s.elements[f.Slot], int64(r))
	}
	for _, feed := range f.Feeds {
		if feed.Wanted != nil && feed.Wanted.Value == int64(r) {
			s.Totals[feed.Slot].Value++
		}
	}
}

// AddNumber prints a value, with zeros as in [Field.AppendValue], and assigns it.
func (s *State) AddNumber(f *Field, number int64, zeros int) bool {
	s.Separate()
	s.Out = f.AppendValue(s.Out, number, zeros)
	return s.Assign(f, number)
}

// Unmet returns a condition of the field's where that its last value breaks, or nil.
func (s *State) Unmet(f *Field) *Condition {
	for _, c := range f.Where {
		if !s.Holds(c.Expr) {
			return c
		}
	}
	return nil
}

// AddLiteral prints a token.
func (s *State) AddLiteral(token string) {
	s.Separate()
	s.Out = append(s.Out, token...)
}

// AtLineStart reports whether the present line is empty so far.
func (s *State) AtLineStart() bool { return len(s.Out) == 0 || s.Out[len(s.Out)-1] == '\n' }

// Separate prints the blank before a token, if one is due.
func (s *State) Separate() {
	if !s.AtLineStart() && !s.Glued {
		s.Out = append(s.Out, ' ')
	}
}

// EndLine prints a newline.
func (s *State) EndLine() { s.Out, s.Glued = append(s.Out, '\n'), false }

// AddSentinel prints the line that ends a loop, if it has one.
func (s *State) AddSentinel(l *Loop) {
	for _, token := range l.Sentinel {
		s.AddLiteral(token)
	}
	if l.Sentinel != nil {
		s.EndLine()
	}
}

// Bounds returns the least and greatest value that a field may take now.
func (s *State) Bounds(f *Field) (lo, hi int64, ok bool) {
	lo, loFits := s.quick(f.Lo)
	hi, hiFits := s.quick(f.Hi)
	if !loFits || !hiFits {
		low, high := s.exact(f.Lo), s.exact(f.Hi)
		if low == nil || high == nil || !low.IsInt64() && low.Sign() > 0 || !high.IsInt64() && high.Sign() < 0 {
			return 1, 0, false
		}
		lo, hi = saturate(low), saturate(high)
	}
	switch {
	case f.IsString() && hi > 0 && !f.mayBeEmpty:
		lo = max(lo, 1)
	case f.IsString(), f.Kind == IsRepeats:
		lo = max(lo, 0)
	case f.Prime && lo > prime.Largest:
		return 1, 0, false
	case f.Prime:
		lo = prime.AtLeast(lo)
	}
	if f.Brackets && lo%2 == 1 {
		return min(lo, math.MaxInt64-1) + 1, hi, lo < hi
	}
	return lo, hi, lo <= hi
}

// Length evaluates a count.
func (s *State) Length(e *Expr) (int, bool) {
	n, ok := s.Number(e)
	return int(min(n, math.MaxInt)), ok && n >= 0
}

// SetIndex makes an array's index that of its element i.
func (s *State) SetIndex(f *Field, i int) {
	if f.Index != nil {
		first, _ := s.Number(f.Index.Lo)
		s.Values[f.Index.Slot] = first + int64(i)
	}
	if f.indexed {
		s.elements[f.Slot] = s.elements[f.Slot][:min(i, len(s.elements[f.Slot]))]
	}
}

// Checkpoint is a state to go back to.
type Checkpoint struct{ Out, saved, changes int }

// Save returns a checkpoint, which must be released.
func (s *State) Save() Checkpoint {
	c := Checkpoint{len(s.Out), len(s.Saved), len(s.changes)}
	s.Saved = append(s.Saved, s.Totals...)
	return c
}

// Restore goes back to a checkpoint.
func (s *State) Restore(c Checkpoint) {
	s.Out = s.Out[:c.Out]
	copy(s.Totals, s.Saved[c.saved:])
	s.undo(c.changes)
}

// Release forgets a checkpoint, and any later ones.
func (s *State) Release(c Checkpoint) { s.Saved = s.Saved[:c.saved] }

// KeySets holds, for each distinct() of a loop, the combinations so far.
type KeySets []map[string]struct{}

// AddKeys notes the combinations that the last repetition printed. If one is a
// repeat, it notes none and returns the fields of that one.
func (s *State) AddKeys(l *Loop, sets *KeySets) []*Field {
	keys := make([]string, 0, 2)
	for i, fields := range l.Distinct {
		if i == len(*sets) {
			*sets = append(*sets, map[string]struct{}{})
		}
		key := make([]byte, 0, 64)
		for _, f := range fields {
			if f.FewestPlaces < f.Places && f.Count == nil { // 0.5 and 0.50 are the same
				key = append(f.AppendValue(key, s.Values[f.Slot], 0), '\n')
				continue
			}
			key = append(append(key, s.Out[s.Spans[f.Slot][0]:s.Spans[f.Slot][1]]...), '\n')
		}
		if _, seen := (*sets)[i][string(key)]; seen {
			return fields
		}
		keys = append(keys, string(key))
	}
	for i, key := range keys {
		(*sets)[i][key] = struct{}{}
	}
	return nil
}

// MarkSpan notes that a field was printed from start on.
func (s *State) MarkSpan(f *Field, start int) {
	if start < len(s.Out) && s.Out[start] == ' ' {
		start++
	}
	s.Spans[f.Slot] = [2]int{start, len(s.Out)}
}

// Edge joins two vertices.
type Edge struct{ U, V int64 }

// Key is the same for two edges that a simple graph cannot both have.
func (g *Graph) Key(e Edge) Edge {
	if !g.Directed && e.U > e.V {
		return Edge{U: e.V, V: e.U}
	}
	return e
}

// Vertices returns the first vertex and how many there are, up to the most that an int holds.
func (s *State) Vertices(g *Graph) (first int64, n int) {
	first, _ = s.Number(g.Lo)
	last, _ := s.Number(g.Hi)
	if last < first {
		return first, 0
	}
	return first, int(min(uint64(last)-uint64(first), uint64(^uint(0)>>2))) + 1
}
