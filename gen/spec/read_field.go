package spec

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/choice"
)

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// peek skips blanks, and returns the token that comes next on this line, or "".
func (r *reader) peek() string {
	for r.at < len(r.text) && isBlank(r.text[r.at]) {
		r.at++
	}
	end := r.at
	for end < len(r.text) && (r.text[end] > ' ' || r.text[end] != '\n' && !isBlank(r.text[end])) {
		end++
	}
	return r.text[r.at:end]
}

func (r *reader) skipBlankLines() {
	for r.at < len(r.text) && (isBlank(r.text[r.at]) || r.text[r.at] == '\n') {
		r.at++
	}
}

func (r *reader) nextToken() string {
	if r.atLineStart() {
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
		return quote(f.token)
	case f.atEnd:
		return "the end of the input"
	}
	return "the end of the line"
}

// element names a field, or one element of it, in a complaint.
type element struct {
	f        *field
	i, count int
}

func (e element) String() string {
	if e.f.count == nil {
		return e.f.name
	}
	return fmt.Sprintf("%s (value %d of %d)", e.f.name, e.i+1, e.count)
}

func (r *reader) field(f *field) bool {
	start := len(r.out)
	var ok bool
	if f.count == nil {
		_, ok = r.element(element{f: f})
	} else {
		ok = r.array(f)
	}
	r.markSpan(f, start)
	return ok
}

func (r *reader) array(f *field) bool {
	count, ok := r.count(f.count, f.place)
	if !ok {
		return false
	}
	var seen map[string]struct{}
	if f.distinct && f.order == 0 {
		seen = make(map[string]struct{}, min(count, len(r.text)-r.at))
	}
	nodes, previous := len(r.nodes), ""
	for i := range count {
		r.setIndex(f, i)
		e, before := element{f, i, count}, r.values[f.slot]
		token, ok := r.element(e)
		if !ok || !r.proceed() {
			return false
		}
		sign := cmp.Compare(r.values[f.slot], before)
		if f.isString() {
			sign = strings.Compare(token, previous)
		}
		if seen != nil {
			seen[token] = struct{}{}
		}
		switch {
		case i > 0 && sign*f.order < 0:
			return r.fail(r.token, "%s is out of order: %s follows %s", e, quote(token), quote(previous))
		case i > 0 && f.distinct && sign == 0, seen != nil && len(seen) <= i:
			return r.fail(r.token, "%s repeats %s, but the values must be distinct", e, quote(token))
		}
		previous = token
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: int64(count), Hi: int64(count), Tag: f})
	return true
}

func (r *reader) element(e element) (token string, ok bool) {
	f := e.f
	lo, hi, ok := r.bounds(f)
	if !ok {
		r.nextToken()
		return "", r.fail(r.token, "%s has no legal value here: its range is empty", e)
	}
	if !f.isString() || lo > 0 || hi > 0 && r.peek() != "" {
		if token = r.nextToken(); token == "" {
			return "", r.fail(r.token, "expected %s, found %s", e, found{"", r.token == len(r.text)})
		}
	}
	var number int64
	if f.isString() {
		number, ok = r.word(e, token, lo, hi)
	} else {
		number, ok = r.numeral(e, token, lo, hi)
	}
	if r.largest != nil {
		r.largest[f.slot] = max(r.largest[f.slot], number)
	}
	return token, ok && (r.assign(f, number) || r.fail(r.token, "a sum over %s divides by zero", e))
}

func (r *reader) numeral(e element, token string, lo, hi int64) (int64, bool) {
	f := e.f
	number, wellFormed, fits := parseDecimal(token, f.places)
	switch {
	case !wellFormed && f.places > 0:
		return 0, r.fail(r.token, "%s must be a plain number with %d decimal places, not %s", e, f.places, quote(token))
	case !wellFormed:
		return 0, r.fail(r.token, "%s must be a plain integer, not %s", e, quote(token))
	case !fits || number < lo || number > hi:
		return 0, r.fail(r.token, "%s is %.40s, outside %s", e, token, f.showRange(lo, hi))
	case f.snap(number, lo) != number:
		return 0, r.fail(r.token, "%s is %s, not on a step of %s from %s", e, token, f.show(f.step), f.show(lo))
	}
	r.addLiteral(token)
	if r.recording {
		leaf := choice.Number(choice.Int, number, lo, hi)
		leaf.Goal, leaf.Counts, leaf.Tag = f.snap(leaf.Goal, lo), f.counts, f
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
		r.separate()
	}
	for at, letter := range token {
		position := f.position(letter)
		if position < 0 {
			return 0, r.fail(r.token+at, "%s holds %q, which is not in its alphabet", e, letter)
		}
		if r.addLetter(f, letter); r.recording {
			r.nodes = append(r.nodes, f.leaves[position])
		}
	}
	length := int64(utf8.RuneCountInString(token))
	if length < lo || length > hi {
		return 0, r.fail(r.token, "%s has length %d, outside %s", e, length, f.showRange(lo, hi))
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: lo, Hi: hi, Tag: (*letters)(f)})
	return length, true
}

// letters tags the list that is a string, as opposed to an array of strings.
type letters field
