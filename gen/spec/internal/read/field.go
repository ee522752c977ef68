package read

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// peek skips blanks, and returns the token that comes next on this line, or "".
func (r *reader) peek() string {
	for r.at < len(r.Text) && isBlank(r.Text[r.at]) {
		r.at++
	}
	end := r.at
	for end < len(r.Text) && (r.Text[end] > ' ' || r.Text[end] != '\n' && !isBlank(r.Text[end])) {
		end++
	}
	return r.Text[r.at:end]
}

func (r *reader) skipBlankLines() {
	for r.at < len(r.Text) && (isBlank(r.Text[r.at]) || r.Text[r.at] == '\n') {
		r.at++
	}
}

func (r *reader) nextToken() string {
	if r.AtLineStart() {
		r.skipBlankLines()
		r.lineStart = r.at
	}
	token := r.peek()
	r.token, r.at = r.at, r.at+len(token)
	return token
}

// found describes a token in a complaint.
type found struct {
	token string
	atEnd bool
}

func (f found) String() string {
	switch {
	case f.token != "":
		return syntax.Quote(f.token)
	case f.atEnd:
		return "the end of the input"
	}
	return "the end of the line"
}

// element names a field, or one element of it, in a complaint.
type element struct {
	f        *syntax.Field
	i, count int
}

func (e element) String() string {
	if e.f.Count == nil {
		return e.f.Name
	}
	return fmt.Sprintf("%s (value %d of %d)", e.f.Name, e.i+1, e.count)
}

func (r *reader) field(f *syntax.Field) bool {
	start := len(r.Out)
	var ok bool
	if f.Count == nil {
		_, ok = r.element(element{f: f})
	} else {
		ok = r.array(f)
	}
	r.MarkSpan(f, start)
	return ok
}

func (r *reader) array(f *syntax.Field) bool {
	count, ok := r.count(f.Count, f.Place)
	if !ok {
		return false
	}
	var seen map[string]struct{}
	if f.Distinct && f.Order == 0 {
		seen = make(map[string]struct{}, min(count, len(r.Text)-r.at))
	}
	nodes, previous := len(r.nodes), ""
	for i := range count {
		r.SetIndex(f, i)
		e, before := element{f: f, i: i, count: count}, r.Values[f.Slot]
		token, ok := r.element(e)
		if !ok || !r.proceed() {
			return false
		}
		sign := cmp.Compare(r.Values[f.Slot], before)
		if f.IsString() {
			sign = strings.Compare(token, previous)
		}
		if seen != nil {
			seen[token] = struct{}{}
		}
		switch {
		case i > 0 && sign*f.Order < 0:
			return r.fail(r.token, "%s is out of order: %s follows %s", e, syntax.Quote(token), syntax.Quote(previous))
		case i > 0 && f.Distinct && sign == 0, seen != nil && len(seen) <= i:
			return r.fail(r.token, "%s repeats %s, but the values must be distinct", e, syntax.Quote(token))
		}
		previous = token
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: int64(count), Hi: int64(count), Tag: f})
	return true
}

func (r *reader) element(e element) (token string, ok bool) {
	f := e.f
	lo, hi, ok := r.Bounds(f)
	if !ok {
		r.nextToken()
		return "", r.fail(r.token, "%s has no legal value here: its range is empty", e)
	}
	if !f.IsString() || lo > 0 || hi > 0 && r.peek() != "" {
		if token = r.nextToken(); token == "" {
			return "", r.fail(r.token, "expected %s, found %s", e, found{"", r.token == len(r.Text)})
		}
	}
	var number int64
	if f.IsString() {
		number, ok = r.word(e, token, lo, hi)
	} else {
		number, ok = r.numeral(e, token, lo, hi)
	}
	if r.Largest != nil {
		r.Largest[f.Slot] = max(r.Largest[f.Slot], number, -number)
	}
	return token, ok && (r.Assign(f, number) || r.fail(r.token, "a sum over %s divides by zero", e))
}

func (r *reader) numeral(e element, token string, lo, hi int64) (int64, bool) {
	f := e.f
	number, wellFormed, fits := parseDecimal(token, f.Places)
	switch {
	case !wellFormed && f.Places > 0:
		return 0, r.fail(r.token, "%s must be a plain number with %d decimal places, not %s", e, f.Places, syntax.Quote(token))
	case !wellFormed:
		return 0, r.fail(r.token, "%s must be a plain integer, not %s", e, syntax.Quote(token))
	case !fits || number < lo || number > hi:
		return 0, r.fail(r.token, "%s is %.40s, outside %s", e, token, f.ShowRange(lo, hi))
	case f.Snap(number, lo) != number:
		return 0, r.fail(r.token, "%s is %s, not on a step of %s from %s", e, token, f.Show(f.Step), f.Show(lo))
	}
	r.AddLiteral(token)
	if r.Recording {
		leaf := choice.Number(choice.Int, number, lo, hi)
		leaf.Goal, leaf.Counts, leaf.Tag = f.Snap(leaf.Goal, lo), f.Counts, f
		r.nodes = append(r.nodes, leaf)
	}
	return number, true
}

// parseDecimal accepts only what would be printed: no plus sign, leading zero or -0.
func parseDecimal(token string, places int) (number int64, wellFormed, fits bool) {
	digits, negative := strings.CutPrefix(token, "-")
	point := len(digits)
	if places > 0 {
		point -= places + 1
	}
	if point < 1 || places > 0 && digits[point] != '.' || digits[0] == '0' && point > 1 {
		return 0, false, false
	}
	var size uint64
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case i == point:
		case digit > 9:
			return 0, false, false
		case size > math.MaxInt64/10:
			size = math.MaxUint64
		default:
			size = 10*size + uint64(digit)
		}
	}
	if negative {
		return -int64(size), size > 0, size <= 1<<63
	}
	return int64(size), true, size < 1<<63
}

func (r *reader) word(e element, token string, lo, hi int64) (int64, bool) {
	f, nodes := e.f, len(r.nodes)
	if token != "" {
		r.Separate()
	}
	for at, letter := range token {
		position := f.Position(letter)
		if position < 0 {
			return 0, r.fail(r.token+at, "%s holds %q, which is not in its alphabet", e, letter)
		}
		if r.AddLetter(f, letter); r.Recording {
			r.nodes = append(r.nodes, r.letterLeaf(f, position))
		}
	}
	length := int64(utf8.RuneCountInString(token))
	if length < lo || length > hi {
		return 0, r.fail(r.token, "%s has length %d, outside %s", e, length, f.ShowRange(lo, hi))
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: lo, Hi: hi, Tag: (*Letters)(f)})
	return length, true
}

// Letters tags the list that is a string, as opposed to an array of strings.
type Letters syntax.Field

func (r *reader) letterLeaf(f *syntax.Field, position int) *choice.Node {
	if r.leaves == nil {
		r.leaves = make([][]*choice.Node, len(r.spec.Fields))
	}
	if r.leaves[f.Slot] == nil {
		r.leaves[f.Slot] = make([]*choice.Node, len(f.Letters))
	}
	leaf := &r.leaves[f.Slot][position]
	if *leaf == nil {
		*leaf = &choice.Node{Kind: choice.Char, Value: int64(position), Hi: int64(len(f.Letters) - 1), Tag: f}
	}
	return *leaf
}
