package syntax

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/duipai/duipai/gen/internal/lazy"
	"github.com/duipai/duipai/gen/internal/value"
)

// letterRange is one letter, or a range, of an alphabet as it was typed.
type letterRange struct {
	Place
	first, last rune
	escaped     bool
}

// rangeMarks are what people type for the hyphen of a range. They count as one only between letters of one kind.
var rangeMarks = []string{"...", "..", "…", "–", "—", "−", "－", "~", "～"}

const (
	quotedLetter = `['"‘“](\S)['"’”]`
	quotedRange  = quotedLetter + `(?:\s*(?:-|–|\.\.\.?)\s*` + quotedLetter + `)?`
)

var (
	quotedItem     = lazy.Regexp(quotedRange)
	quotedAlphabet = lazy.Regexp(`^\s*` + quotedRange + `(?:[\s,]*` + quotedRange + `)*\s*\]`)
)

// letters reads an alphabet in brackets, and returns its letters, simplest first.
func (p *parser) letters() []rune {
	start := p.here()
	closer := ']'
	if !strings.HasPrefix(p.rest(), "[") {
		closer = '］'
	}
	p.take("[")
	ranges := p.quotedRanges()
	if ranges == nil {
		ranges = p.bareRanges(start, closer)
		refuseSeparators(ranges)
	}
	set := map[rune]bool{}
	for _, r := range ranges {
		r.addTo(set)
	}
	if len(set) == 0 {
		fail(start, `list its letters, as in [a-z]; a bracket is written \]`, "the alphabet is empty")
	}
	return slices.SortedFunc(maps.Keys(set), value.CompareChars)
}

// quotedRanges reads the likes of ['a'-'z'] and ['L', 'R'], and is nil for any other form.
func (p *parser) quotedRanges() (ranges []letterRange) {
	list := quotedAlphabet().FindString(p.text[p.at:])
	for _, item := range quotedItem().FindAllStringSubmatch(list, -1) {
		letters := []rune(item[1] + item[2])
		ranges = append(ranges, letterRange{Place: p.placeOf(p.at), first: letters[0], last: letters[len(letters)-1]})
	}
	p.at += len(list)
	return ranges
}

func (p *parser) bareRanges(start Place, closer rune) (ranges []letterRange) {
	const unclosed = "close it with ]"
	for {
		r := letterRange{Place: p.placeOf(p.at)}
		r.first, r.escaped = p.character(start, unclosed)
		if (r.first == ']' || r.first == closer) && !r.escaped {
			return ranges
		}
		r.last = r.first
		if mark := rangeMark(r.first, p.text[p.at:]); mark != "" {
			p.at += len(mark)
			r.last, _ = p.character(start, unclosed)
		}
		ranges = append(ranges, r)
	}
}

// rangeMark returns the start of rest, if that joins a letter to the last of its range.
func rangeMark(first rune, rest string) string {
	if strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "-]") {
		return "-"
	}
	for _, mark := range rangeMarks {
		after, found := strings.CutPrefix(rest, mark)
		last, _ := utf8.DecodeRuneInString(after)
		if found && sameKind(first, last) {
			return mark
		}
	}
	return ""
}

func sameKind(a, b rune) bool {
	return unicode.IsDigit(a) && unicode.IsDigit(b) || unicode.IsLower(a) && unicode.IsLower(b) || unicode.IsUpper(a) && unicode.IsUpper(b)
}

// refuseSeparators stops at [L|R] and [0,1], where the mark is hardly meant as a letter.
func refuseSeparators(ranges []letterRange) {
	if len(ranges) < 3 || len(ranges)%2 == 0 {
		return
	}
	mark := ranges[1]
	if mark.escaped || mark.first != mark.last || !strings.ContainsRune("|,/;，、", mark.first) {
		return
	}
	allAlphanumeric := true
	for i, r := range ranges {
		if i%2 == 1 && r.first != mark.first {
			return
		}
		if i%2 == 0 && !unicode.IsLetter(r.first) && !unicode.IsDigit(r.first) {
			allAlphanumeric = false
		}
	}
	if allAlphanumeric || len(ranges) > 3 {
		fail(mark.Place, `list the letters with nothing between them, as in [LR]; if it is one of them, write \`+string(mark.first),
			"%q would be a letter of this alphabet", mark.first)
	}
}

func (r letterRange) addTo(set map[rune]bool) {
	if r.last < r.first {
		fail(r.Place, "for a minus sign, put it first or last", "the range %q-%q runs backwards", r.first, r.last)
	}
	if r.first == 'A' && r.last == 'z' {
		fail(r.Place, "write [A-Za-z]", "the range A-z holds six marks besides the letters")
	}
	for letter := r.first; letter <= r.last; letter++ {
		if unicode.IsSpace(letter) || unicode.IsControl(letter) || !utf8.ValidRune(letter) || letter == utf8.RuneError || letter == ByteOrderMark {
			fail(r.Place, "a string is one token; describe words as an array, as in w[n]:[a-z]{1..9}", "an alphabet cannot hold %q", letter)
		}
		set[letter] = true
		if len(set) > maxLetters {
			fail(r.Place, "use fewer", "an alphabet can hold at most %d letters", maxLetters)
		}
	}
}
