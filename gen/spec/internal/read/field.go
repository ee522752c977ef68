package read

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/prime"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// peek skips blanks, and returns the token that comes next on this line, or "".
func (r *Reader) peek() string {
	for r.at < len(r.Text) && isBlank(r.Text[r.at]) {
		r.at++
	}
	end := r.at
	for end < len(r.Text) && (r.Text[end] > ' ' || r.Text[end] != '\n' && !isBlank(r.Text[end])) {
		end++
	}
	return r.Text[r.at:end]
}

func (r *Reader) skipBlankLines() {
	for r.at < len(r.Text) && (isBlank(r.Text[r.at]) || r.Text[r.at] == '\n') {
		r.at++
	}
}

func (r *Reader) nextToken() string {
	if r.Glued && r.at < len(r.Text) && isBlank(r.Text[r.at]) {
		r.token = r.at
		return ""
	}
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
	token          string
	atEnd, atBlank bool
}

func (r *Reader) found(token string) found {
	return found{token, r.token == len(r.Text), r.token < len(r.Text) && isBlank(r.Text[r.token])}
}

func (f found) String() string {
	switch {
	case f.token != "":
		return syntax.Quote(f.token)
	case f.atBlank:
		return "a blank"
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

func (r *Reader) field(f *syntax.Field) bool {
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

func (r *Reader) array(f *syntax.Field) bool {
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
		if seen != nil && f.FewestPlaces < f.Places { // 0.5 and 0.50 are the same
			seen[f.Show(r.Values[f.Slot])] = struct{}{}
		} else if seen != nil {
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

func (r *Reader) element(e element) (token string, ok bool) {
	f := e.f
	lo, hi, ok := r.Bounds(f)
	if !ok {
		r.nextToken()
		return "", r.fail(r.token, "%s has no legal value here: its range is empty", e)
	}
	mayBeEmpty := f.IsString() && lo == 0
	if !mayBeEmpty || hi > 0 && (r.Glued || r.peek() != "") {
		token = r.nextToken()
		if token == "" && !mayBeEmpty {
			return "", r.fail(r.token, "expected %s, found %s", e, r.found(""))
		}
		if r.followed {
			token = r.ownPart(f, token, lo, hi)
			r.at = r.token + len(token)
		}
	}
	switch {
	case f.Bag != nil:
		ok = r.member(e, token)
	case f.IsString():
		ok = r.word(e, token, lo, hi)
	default:
		ok = r.numeral(e, token, lo, hi)
	}
	if !ok {
		return "", false
	}
	if r.Largest != nil {
		r.Largest[f.Slot] = max(r.Largest[f.Slot], r.Values[f.Slot], -r.Values[f.Slot])
	}
	if c := r.Unmet(f); c != nil {
		return "", r.fail(r.token, "%s is %s, for which %s does not hold (line %d of the spec)", e, syntax.Quote(token), c.Source, f.Line)
	}
	return token, true
}

func (r *Reader) dividesByZero(e element) bool {
	return r.fail(r.token, "a sum over %s divides by zero", e)
}

func (r *Reader) numeral(e element, token string, lo, hi int64) bool {
	f := e.f
	number, wellFormed, fits := parseValue(f, token)
	mirrored, isMirrored := r.Mirrored(f, e.i)
	switch {
	case !wellFormed:
		return r.fail(r.token, "%s must be %s, not %s", e, notation{f}, syntax.Quote(token))
	case f.Members != nil && (!fits || f.Snap(number, lo) != number):
		return r.fail(r.token, "%s is %.40s, which is not in its set", e, token)
	case f.Prime && fits && !prime.Is(number):
		return r.fail(r.token, "%s is %s, which is not prime", e, token)
	case !fits || number < lo || number > hi:
		return r.fail(r.token, "%s is %.40s, outside %s", e, token, f.ShowRange(lo, hi))
	case f.Step > 1 && f.Snap(number, lo) != number:
		return r.fail(r.token, "%s is %s, not on a step of %s from %s", e, token, f.Show(f.Step), f.Show(lo))
	case isMirrored && number != mirrored:
		return r.fail(r.token, "%s is %s, but the matrix is symmetric, and row %d has %s there", e, token, e.i+1, f.Show(mirrored))
	}
	r.AddLiteral(token)
	if r.Recording {
		leaf := choice.Number(choice.Int, number, lo, hi)
		leaf.Goal, leaf.Counts, leaf.Tag = f.TowardZero(0, lo, hi), f.Counts, f
		if f.FewestPlaces < f.Places { // the zeros that it need not end in
			leaf.Shift = uint8(placesOf(token) - placesOf(f.Show(number)))
		}
		r.nodes = append(r.nodes, leaf)
	}
	return r.Assign(f, number) || r.dividesByZero(e)
}

// notation says, in a complaint, how a field is written.
type notation struct{ *syntax.Field }

func (n notation) String() string {
	text := "a plain integer"
	switch {
	case n.Words != nil:
		return "one of " + strings.Join(edit.Map(edit.First(n.Words, 12), syntax.Quote), ", ")
	case n.FewestPlaces < n.Places:
		text = fmt.Sprintf("a plain number with %d to %d decimal places", n.FewestPlaces, n.Places)
	case n.Places > 0:
		text = fmt.Sprintf("a plain number with %d decimal places", n.Places)
	}
	if n.Pad > 0 {
		text += fmt.Sprintf(", padded with zeros to %d digits", n.Pad)
	}
	return text
}

func placesOf(token string) int {
	_, fraction, _ := strings.Cut(token, ".")
	return len(fraction)
}

// parseValue reads a token in the notation of a field.
func parseValue(f *syntax.Field, token string) (number int64, wellFormed, fits bool) {
	if f.Words != nil {
		at := slices.Index(f.Words, token)
		return int64(at), at >= 0, true
	}
	if f.Pad > 0 {
		digits, _ := strings.CutPrefix(token, "-")
		whole, _, _ := strings.Cut(digits, ".")
		if len(whole) < f.Pad || len(whole) > f.Pad && whole[0] == '0' {
			return 0, false, false
		}
		zeros := min(len(whole)-len(strings.TrimLeft(whole, "0")), len(whole)-1)
		token = token[:len(token)-len(digits)] + digits[zeros:]
	}
	if places := f.Places; f.FewestPlaces < places {
		written := placesOf(token)
		if written < f.FewestPlaces || written > places {
			return 0, false, false
		}
		if written == 0 {
			token += "."
		}
		token += strings.Repeat("0", places-written)
	}
	return parseDecimal(token, f.Places)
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

func (r *Reader) word(e element, token string, lo, hi int64) bool {
	f, nodes := e.f, len(r.nodes)
	r.BeginString(f, int64(len(token)))
	var length, depth int64
	var letters []int64
	for at, letter := range token {
		position := f.Position(letter)
		if position < 0 {
			return r.fail(r.token+at, "%s holds %q, which is not in its alphabet", e, letter)
		}
		if mirrored, ok := r.Mirrored(f, int(length)); ok && rune(mirrored) != letter {
			return r.fail(r.token+at, "%s holds %q, but the matrix is symmetric, and row %d has %q there", e, letter, length+1, rune(mirrored))
		}
		switch {
		case f.Pieces != nil:
			letters = append(letters, int64(position))
		case !f.Brackets:
		case letter == '(':
			depth++
		case depth == 0:
			return r.fail(r.token+at, "this bracket of %s closes nothing", e)
		default:
			depth--
		}
		r.AddLetter(f, letter)
		length++
		if r.Recording {
			r.nodes = append(r.nodes, r.letterLeaf(f, position))
		}
	}
	if depth > 0 {
		return r.fail(r.token, "%s leaves %d of its brackets open", e, depth)
	}
	if length < lo || length > hi {
		return r.fail(r.token, "%s has length %d, outside %s", e, length, f.ShowRange(lo, hi))
	}
	if f.Pieces != nil {
		if good, ok := r.MatchPieces(f, letters); !ok {
			return r.fail(r.token+len(string([]rune(token)[:good])), "from here on, %s does not fit its pieces (line %d of the spec)", e, f.Line)
		}
	}
	r.gather(nodes, choice.Node{Kind: choice.List, Lo: lo, Hi: hi, Tag: (*Letters)(f)})
	return r.EndString(f, length) || r.dividesByZero(e)
}

// Letters tags the list that is a string, as opposed to an array of strings.
type Letters syntax.Field

func (r *Reader) letterLeaf(f *syntax.Field, position int) *choice.Node {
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
