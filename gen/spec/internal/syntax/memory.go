package syntax

import (
	"slices"
	"strconv"
	"unicode/utf8"
)

// Bag is a multiset of numbers, or of the numbers that stand for texts.
type Bag struct {
	items  []bagItem
	places map[int64][]int32 // where in items each member is
}

type bagItem struct {
	member int64
	rank   int32 // where in its member's places it is
}

// Len counts the members, with repeats.
func (b *Bag) Len() int { return len(b.items) }

// At returns member number i. Those put in last tend to come last.
func (b *Bag) At(i int) int64 { return b.items[i].member }

// Holds reports whether the bag has a member.
func (b *Bag) Holds(member int64) bool { return len(b.places[member]) > 0 }

func (b *Bag) put(member int64) {
	if b.places == nil {
		b.places = map[int64][]int32{}
	}
	places := b.places[member]
	b.places[member] = append(places, int32(len(b.items)))
	b.items = append(b.items, bagItem{member, int32(len(places))})
}

// take removes one copy of a member, and moves the last item into its place.
func (b *Bag) take(member int64) bool {
	places := b.places[member]
	if len(places) == 0 {
		return false
	}
	at, last := places[len(places)-1], b.items[len(b.items)-1]
	b.places[last.member][last.rank] = at
	b.items[at], b.items = last, b.items[:len(b.items)-1]
	if len(places) == 1 {
		delete(b.places, member)
	} else {
		b.places[member] = places[:len(places)-1]
	}
	return true
}

// memory is what a state keeps besides the last value of each name. All is by slot.
type memory struct {
	Bags     []*Bag
	elements [][]int64   // of the arrays and strings that an expression indexes
	starts   []int64     // the index of the first of those
	rows     [][][]int64 // of a symmetric matrix, above the present one
	texts    []int64     // the number that stands for a field's last text, or the member that it took from a bag

	numberOf map[string]int64
	textOf   []string
}

// change is an action that was done, with what it takes to undo it.
type change struct {
	kind  ActionKind
	slot  int32
	value int64
	bag   *Bag
}

func newMemory(slots int) *memory {
	return &memory{
		Bags: make([]*Bag, slots), elements: make([][]int64, slots), starts: make([]int64, slots),
		rows: make([][][]int64, slots), texts: make([]int64, slots), numberOf: map[string]int64{},
	}
}

// Intern returns the number that stands for a text.
func (s *State) Intern(text string) int64 {
	number, known := s.numberOf[text]
	if !known {
		number = int64(len(s.textOf))
		s.numberOf[text], s.textOf = number, append(s.textOf, text)
	}
	return number
}

// ShowMember returns the token of a member of a bag.
func (s *State) ShowMember(bag *Field, member int64) string {
	if bag.HoldsTexts {
		return s.textOf[member]
	}
	return strconv.FormatInt(member, 10)
}

// AddMember prints a member of a bag as the value of a field.
func (s *State) AddMember(f *Field, member int64) bool {
	token := s.ShowMember(f.Bag, member)
	s.AddLiteral(token)
	s.texts[f.Slot] = member
	if f.Bag.HoldsTexts {
		member = int64(utf8.RuneCountInString(token))
	}
	return s.Assign(f, member)
}

// Do carries out an action. It fails if its value is undefined, or is not there to take.
func (s *State) Do(a *Action) bool {
	slot := a.Target.Slot
	if a.Kind == Empty {
		s.changes = append(s.changes, change{kind: Empty, slot: int32(slot), bag: s.Bags[slot]})
		s.Bags[slot] = new(Bag)
		return true
	}
	value, ok := s.quick(a.Value)
	if !ok {
		exact := s.exact(a.Value)
		if exact == nil || !exact.IsInt64() {
			return false
		}
		value = exact.Int64()
	}
	switch {
	case a.Kind == Set:
		s.set(slot, value)
		return true
	case a.Kind == Put:
		s.Bags[slot].put(value)
	case !s.Bags[slot].take(value):
		return false
	}
	s.changes = append(s.changes, change{kind: a.Kind, slot: int32(slot), value: value})
	return true
}

func (s *State) set(slot int, value int64) {
	s.changes = append(s.changes, change{kind: Set, slot: int32(slot), value: s.Values[slot]})
	s.Values[slot] = value
}

// undo takes back all but the first so many changes.
func (s *State) undo(kept int) {
	for _, c := range slices.Backward(s.changes[kept:]) {
		switch c.kind {
		case Set:
			s.Values[c.slot] = c.value
		case Empty:
			s.Bags[c.slot] = c.bag
		case Put:
			s.Bags[c.slot].take(c.value)
		case Take:
			s.Bags[c.slot].put(c.value)
		}
	}
	s.changes = s.changes[:kept]
}

// BeginRepetition sets what the block of a loop knows of the repetitions before number i.
func (s *State) BeginRepetition(l *Loop, i int) {
	if l.Index != nil {
		first, _ := s.Number(l.Index.Lo)
		if i > 0 { // the bound may use a counter that has changed since
			first = s.starts[l.Index.Slot]
		}
		s.starts[l.Index.Slot], s.Values[l.Index.Slot] = first, first+int64(i)
	}
	for _, p := range l.recalled {
		if i == 0 {
			s.Values[p.latest.Slot], _ = s.Number(p.first)
		}
		s.Values[p.previous.Slot] = s.Values[p.latest.Slot]
	}
	if f := l.Symmetric; f != nil && i == 0 {
		s.rows[f.Slot] = nil
	} else if f != nil && i > len(s.rows[f.Slot]) {
		s.rows[f.Slot] = append(s.rows[f.Slot], slices.Clone(s.elements[f.Slot]))
	}
}

// RowLength is the length of the last row of a symmetric matrix.
func (s *State) RowLength(f *Field) int { return len(s.elements[f.Slot]) }

// Mirrored returns the value or letter that an earlier row of a symmetric matrix gives to element j of this one.
func (s *State) Mirrored(f *Field, j int) (int64, bool) {
	if !f.IsRow {
		return 0, false
	}
	rows := s.rows[f.Slot]
	if j >= len(rows) || len(rows) >= len(rows[j]) {
		return 0, false
	}
	return rows[j][len(rows)], true
}

// recall evaluates the parts of an expression that need the memory.
func (s *State) recall(e *Expr) (int64, bool) {
	f := e.Field
	switch {
	case e.Op == OpQuoted:
		return s.Intern(e.text), true
	case s.Rough:
		return s.Values[f.Slot], true
	case e.Op == OpText && f.Words != nil:
		return s.Intern(f.Words[s.Values[f.Slot]]), true
	case e.Op == OpText:
		return s.texts[f.Slot], true
	case e.Op == OpSize:
		return int64(s.Bags[f.Slot].Len()), true
	}
	operand, ok := s.Number(e.A)
	if e.Op == OpIn {
		if ok && s.Bags[f.Slot].Holds(operand) {
			return 1, true
		}
		return 0, ok
	}
	at := uint64(operand) - uint64(s.starts[f.Slot])
	if !ok || at >= uint64(len(s.elements[f.Slot])) {
		return 0, false
	}
	element := s.elements[f.Slot][at]
	switch {
	case f.Words != nil:
		return s.Intern(f.Words[element]), true
	case f.IsString() && f.Count == nil:
		return s.Intern(string(rune(element))), true
	}
	return element, true
}
