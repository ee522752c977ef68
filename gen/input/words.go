package input

import (
	"fmt"
	"strconv"
	"strings"
)

// wordReader splits text at white space, and knows where its last word began.
type wordReader struct {
	rest         string
	line, column int // counted from 0
	width        int // of the last word
}

// next returns the next word, or "" at the end.
func (r *wordReader) next() string {
	const space = " \t\r\n"
	r.column += r.width
	for ; r.rest != "" && strings.IndexByte(space, r.rest[0]) >= 0; r.rest = r.rest[1:] {
		if r.column++; r.rest[0] == '\n' {
			r.line, r.column = r.line+1, 0
		}
	}
	if r.width = strings.IndexAny(r.rest, space); r.width < 0 {
		r.width = len(r.rest)
	}
	word := r.rest[:r.width]
	r.rest = r.rest[r.width:]
	return word
}

// errorf places an error at the last word.
func (r *wordReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d, column %d: %s", r.line+1, r.column+1, fmt.Sprintf(format, args...))
}

// number reads an integer from lo to hi.
func (r *wordReader) number(what string, lo, hi int) (int, error) {
	word := r.next()
	if word == "" {
		return 0, r.errorf("the input ends before %s", what)
	}
	value, err := strconv.Atoi(word)
	if err != nil || value < lo || value > hi {
		return 0, r.errorf("%s must be an integer from %d to %d, not %.24q", what, lo, hi, word)
	}
	return value, nil
}

// spelled reads a word of exactly length characters from alphabet.
func (r *wordReader) spelled(what, alphabet string, length int) (string, error) {
	word := r.next()
	if word == "" {
		return "", r.errorf("the input ends before %s", what)
	}
	for i, char := range word {
		if !strings.ContainsRune(alphabet, char) {
			r.column += i
			return "", r.errorf("%s may hold only %q, not %q", what, alphabet, char)
		}
	}
	if len(word) != length {
		return "", r.errorf("%s must have %d characters, not %d", what, length, len(word))
	}
	return word, nil
}

// end reports any text that is left.
func (r *wordReader) end() error {
	if word := r.next(); word != "" {
		return r.errorf("unexpected %.24q after the end of the input", word)
	}
	return nil
}
