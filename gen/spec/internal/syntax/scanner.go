package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mistake is an error in a description. The parser panics with it.
type Mistake struct {
	File string
	Place
	Cause, Hint string
}

func (m *Mistake) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s; hint: %s", m.File, m.Line, m.column, m.Cause, m.Hint)
}

// scanner reads one line of a description.
type scanner struct {
	text   string
	line   int
	at     int
	indent string
}

func (s *scanner) placeOf(at int) Place {
	return Place{s.line, 1 + utf8.RuneCountInString(s.text[:at])}
}

// next skips blanks and returns the offset of what follows.
func (s *scanner) next() int {
	s.at = len(s.text) - len(strings.TrimLeftFunc(s.text[s.at:], unicode.IsSpace))
	return s.at
}

func (s *scanner) here() Place  { return s.placeOf(s.next()) }
func (s *scanner) rest() string { return s.text[s.next():] }
func (s *scanner) ended() bool  { return s.rest() == "" || s.sees("#") }

// typedAs lists other ways in which statements write a symbol.
var typedAs = map[string][]string{
	"<=": {"≤", "⩽", "≦"}, ">=": {"≥", "⩾", "≧"}, "!=": {"≠"},
	"*": {"·", "×", "⋅", "∙"}, "-": {"−", "–"}, "..": {"…", "。。"}, `"`: {"“", "”"},
}

// narrow returns the plain form of a full-width character.
func narrow(r rune) rune {
	if '！' <= r && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// lengthOf returns how many bytes at the start of a text spell a symbol, or 0.
func lengthOf(symbol, text string) int {
	if strings.HasPrefix(text, symbol) {
		return len(symbol)
	}
	for _, other := range typedAs[symbol] {
		if strings.HasPrefix(text, other) {
			return len(other)
		}
	}
	length := 0
	for _, wanted := range symbol {
		r, width := utf8.DecodeRuneInString(text[length:])
		if narrow(r) != wanted {
			return 0
		}
		length += width
	}
	return length
}

func (s *scanner) sees(symbol string) bool { return lengthOf(symbol, s.rest()) > 0 }

// touches reports whether a symbol comes next with no blank before it.
func (s *scanner) touches(symbol string) bool {
	before, _ := utf8.DecodeLastRuneInString(s.text[:s.next()])
	return !unicode.IsSpace(before) && s.sees(symbol)
}

func (s *scanner) take(symbol string) bool {
	length := lengthOf(symbol, s.rest())
	s.at += length
	return length > 0
}

func (s *scanner) expect(symbol, hint string) {
	if !s.take(symbol) {
		s.unexpected(fmt.Sprintf("%q", symbol), hint)
	}
}

func (s *scanner) unexpected(wanted, hint string) {
	found := "the end of the line"
	if !s.ended() {
		r, _ := utf8.DecodeRuneInString(s.rest())
		found = Quote(strings.Fields(s.rest())[0])
		if r >= utf8.RuneSelf && !unicode.IsLetter(r) {
			found, hint = fmt.Sprintf("%q (%U)", r, r), "type plain ASCII punctuation; "+hint
		}
	}
	fail(s.here(), hint, "expected %s, found %s", wanted, found)
}

func fail(at Place, hint, format string, args ...any) {
	panic(&Mistake{Place: at, Cause: fmt.Sprintf(format, args...), Hint: hint})
}

// Quote shows the start of a token, with control characters escaped.
func Quote(token string) string {
	if utf8.RuneCountInString(token) > 24 {
		return fmt.Sprintf("%.24q...", token)
	}
	return fmt.Sprintf("%q", token)
}

// peekName returns the name that comes next, or "".
func (s *scanner) peekName() string {
	rest := s.rest()
	for i, r := range rest {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return rest[:i]
		}
	}
	return rest
}

func (s *scanner) name(hint string) string {
	name := s.peekName()
	if name == "" {
		s.unexpected("a name", hint)
	}
	s.at += len(name)
	return name
}

// keyword takes a word, unless it begins a field of that name.
func (s *scanner) keyword(word string) bool {
	if s.peekName() != word {
		return false
	}
	after := s.rest()[len(word):]
	return lengthOf(":", after) == 0 && lengthOf("[", after) == 0 && s.take(word)
}

// word is as keyword, for the words that can also name a field with a blank before its colon.
func (s *scanner) word(word string) bool {
	after := *s
	return s.peekName() == word && after.take(word) && !after.sees(":") && !after.sees("[") && s.take(word)
}

// quoted reads a text in double quotes, in which a backslash escapes the next character.
func (s *scanner) quoted() string {
	start, plain := s.here(), strings.HasPrefix(s.rest(), `"`)
	s.expect(`"`, `put the text in double quotes, as in "A"`)
	var text strings.Builder
	for {
		r, escaped := s.character(start, `close it with "`)
		if !escaped && (r == '"' || !plain && lengthOf(`"`, string(r)) > 0) {
			return text.String()
		}
		text.WriteRune(r)
	}
}

// character reads one character of the quotes or brackets that opened at start.
func (s *scanner) character(start Place, hint string) (r rune, escaped bool) {
	if escaped = strings.HasPrefix(s.text[s.at:], `\`); escaped {
		s.at++
	}
	r, width := utf8.DecodeRuneInString(s.text[s.at:])
	if width == 0 {
		fail(start, hint+`; a backslash is written \\`, "this is never closed")
	}
	if escaped && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		fail(s.placeOf(s.at-1), `list the characters, as in [0-9]; a backslash is written \\`, `\%c has no meaning`, r)
	}
	if unicode.IsControl(r) || r == ByteOrderMark {
		fail(s.placeOf(s.at), "remove it", "the character %U cannot be part of a token", r)
	}
	s.at += width
	return r, escaped
}

// ByteOrderMark may begin a spec or an input.
const ByteOrderMark = '\uFEFF'

// scanLines returns the lines that hold more than blanks and a comment.
func scanLines(text string) (lines []*scanner) {
	start := Place{1, 1}
	if len(text) > maxSpecBytes {
		fail(start, "a spec describes the input in a few lines; is this the input itself?", "the spec is longer than %d bytes", maxSpecBytes)
	}
	if strings.Contains(text, "\x00") {
		fail(start, "save it as UTF-8", "the spec is UTF-16 or binary")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, string(ByteOrderMark)))
	for i, line := range strings.Split(text, "\n") {
		s := &scanner{text: line, line: i + 1}
		if s.ended() {
			continue
		}
		if code, _, _ := strings.Cut(line, "#"); !utf8.ValidString(code) {
			fail(s.here(), "save the spec as UTF-8", "this line is not UTF-8")
		}
		s.indent = line[:s.at]
		lines = append(lines, s)
	}
	if lines == nil {
		fail(start, "describe each line of the input, as in n:1..100", "the spec is empty")
	}
	return lines
}
