package spec

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/value"
)

// state is what drawing, reading and writing an input have in common: the
// values of the names so far, and the text in its strict form.
type state struct {
	values []int64  // by the field's slot; for a string, its length
	spans  [][2]int // where in out each field was last printed
	totals []tally
	saved  []tally // the totals at each open checkpoint
	out    []byte
	work   int // values and repetitions, including those that were taken back
}

func (s *Spec) newState() state {
	return state{values: make([]int64, len(s.fields)), spans: make([][2]int, len(s.fields)), totals: make([]tally, len(s.totals))}
}

// tally is the value of a total.
type tally struct {
	value int64
	huge  *big.Int // set if it does not fit
	quota int64    // while drawing: the count to reach, plus 1; 0 until that is chosen
}

func (t tally) exact() *big.Int {
	if t.huge != nil {
		return t.huge
	}
	return big.NewInt(t.value)
}

func (s *state) enter(b *block) {
	for _, t := range b.totals {
		s.totals[t.slot] = tally{}
		switch t.op { // so that a limit on no values at all holds
		case opMin:
			s.totals[t.slot].value = math.MaxInt64
		case opMax:
			s.totals[t.slot].value = math.MinInt64
		}
	}
}

// assign gives a field its next value. It fails if a sum's term then has none.
func (s *state) assign(f *field, value int64) bool {
	s.values[f.slot] = value
	s.work++
	for _, feed := range f.feeds {
		t := &s.totals[feed.slot]
		if feed.wanted != nil {
			if wanted, ok := s.quick(feed.wanted); ok && wanted == value && !f.isString() {
				t.value++
			}
			continue
		}
		term, fits := s.quick(feed.term)
		if next, ok := apply(feed.op, t.value, term); ok && fits && t.huge == nil {
			t.value = next
			continue
		}
		exact := s.exact(feed.term)
		if exact == nil {
			return false
		}
		next := bigConstant(applyExact(feed.op, t.exact(), exact))
		t.value, t.huge = next.value, next.huge
	}
	return true
}

// addLetter prints one character of a string.
func (s *state) addLetter(f *field, r rune) {
	s.out = utf8.AppendRune(s.out, r)
	s.work++
	for _, feed := range f.feeds {
		if feed.wanted != nil && feed.wanted.value == int64(r) {
			s.totals[feed.slot].value++
		}
	}
}

func (s *state) addNumber(f *field, number int64) bool {
	s.separate()
	s.out = value.AppendDecimal(s.out, number, f.places)
	return s.assign(f, number)
}

func (s *state) addLiteral(token string) {
	s.separate()
	s.out = append(s.out, token...)
}

func (s *state) atLineStart() bool { return len(s.out) == 0 || s.out[len(s.out)-1] == '\n' }

func (s *state) separate() {
	if !s.atLineStart() {
		s.out = append(s.out, ' ')
	}
}

func (s *state) endLine() { s.out = append(s.out, '\n') }

func (s *state) addSentinel(l *loop) {
	for _, token := range l.sentinel {
		s.addLiteral(token)
	}
	if l.sentinel != nil {
		s.endLine()
	}
}

// bounds returns the least and greatest value that a field may take now.
func (s *state) bounds(f *field) (lo, hi int64, ok bool) {
	lo, loFits := s.quick(f.lo)
	hi, hiFits := s.quick(f.hi)
	if !loFits || !hiFits {
		low, high := s.exact(f.lo), s.exact(f.hi)
		if low == nil || high == nil || !low.IsInt64() && low.Sign() > 0 || !high.IsInt64() && high.Sign() < 0 {
			return 1, 0, false
		}
		lo, hi = saturate(low), saturate(high)
	}
	if f.isString() {
		// Only at the end of a line can an empty string be told from the next token.
		if lo = max(lo, 0); hi > 0 && !f.endsLine {
			lo = max(lo, 1)
		}
	}
	return lo, hi, lo <= hi
}

// length evaluates a count.
func (s *state) length(e *expr) (int, bool) {
	n, ok := s.number(e)
	return int(min(n, math.MaxInt)), ok && n >= 0
}

// setIndex makes an array's index that of its element i.
func (s *state) setIndex(f *field, i int) {
	if f.index != nil {
		first, _ := s.number(f.index.lo)
		s.values[f.index.slot] = first + int64(i)
	}
}

// checkpoint is a state to go back to.
type checkpoint struct{ out, saved int }

func (s *state) save() checkpoint {
	c := checkpoint{len(s.out), len(s.saved)}
	s.saved = append(s.saved, s.totals...)
	return c
}

func (s *state) restore(c checkpoint) {
	s.out = s.out[:c.out]
	copy(s.totals, s.saved[c.saved:])
}

func (s *state) release(c checkpoint) { s.saved = s.saved[:c.saved] }

// keySets holds, for each distinct() of a loop, the combinations so far.
type keySets []map[string]struct{}

// addKeys notes the combinations that the last repetition printed. If one is a
// repeat, it notes none and returns the fields of that one.
func (s *state) addKeys(l *loop, sets *keySets) []*field {
	keys := make([]string, 0, 2)
	for i, fields := range l.distinct {
		if i == len(*sets) {
			*sets = append(*sets, map[string]struct{}{})
		}
		key := make([]byte, 0, 64)
		for _, f := range fields {
			key = append(append(key, s.out[s.spans[f.slot][0]:s.spans[f.slot][1]]...), '\n')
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

// markSpan notes that a field was printed from start on.
func (s *state) markSpan(f *field, start int) {
	if start < len(s.out) && s.out[start] == ' ' {
		start++
	}
	s.spans[f.slot] = [2]int{start, len(s.out)}
}

// position returns where a letter is in the alphabet, or -1.
func (f *field) position(r rune) int {
	if r < utf8.RuneSelf {
		return int(f.ascii[r]) - 1
	}
	if i, found := slices.BinarySearchFunc(f.letters, r, value.CompareChars); found {
		return i
	}
	return -1
}

// snap returns the greatest value at or below v that lies on a step from lo.
func (f *field) snap(v, lo int64) int64 {
	if f.step == 1 {
		return v
	}
	return v - int64((uint64(v)-uint64(lo))%uint64(f.step))
}

func (f *field) show(number int64) string {
	if f.isString() {
		return strconv.FormatInt(number, 10)
	}
	return string(value.AppendDecimal(nil, number, f.places))
}

func (f *field) showRange(lo, hi int64) string { return f.show(lo) + ".." + f.show(hi) }
