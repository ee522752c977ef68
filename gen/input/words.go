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
		r.column++
		if r.rest[0] == '\n' {
			r.line, r.column = r.line+1, 0
		}
	}
	r.width = strings.IndexAny(r.rest, space)
	if r.width < 0 {
		r.width = len(r.rest)
	}
	word := r.rest[:r.width]
	r.rest = r.rest[r.width:]
	return word
}

// complaint is the panic that ends the reading of a faulty text.
type complaint struct{ error }

// parse reads a whole text, and returns what read complains of as an error.
func parse[T any](text string, read func(*wordReader) T) (input T, err error) {
	defer func() {
		cause := recover()
		if fault, ok := cause.(complaint); ok {
			err = fault.error
		} else if cause != nil {
			panic(cause)
		}
	}()
	words := &wordReader{rest: text}
	input = read(words)
	if word := words.next(); word != "" {
		words.failf("unexpected %.24q after the end of the input", word)
	}
	return input, nil
}

// failf places an error at the last word. It does not return.
func (r *wordReader) failf(format string, args ...any) {
	panic(complaint{fmt.Errorf("line %d, column %d: %s", r.line+1, r.column+1, fmt.Sprintf(format, args...))})
}

// number reads an integer from lo to hi.
func (r *wordReader) number(what string, lo, hi int) int {
	word := r.next()
	if word == "" {
		r.failf("the input ends before %s", what)
	}
	value, err := strconv.Atoi(word)
	if err != nil || value < lo || value > hi {
		r.failf("%s must be an integer from %d to %d, not %.24q", what, lo, hi, word)
	}
	return value
}

// spelled reads a word of exactly length characters from alphabet.
func (r *wordReader) spelled(what, alphabet string, length int) string {
	word := r.next()
	if word == "" {
		r.failf("the input ends before %s", what)
	}
	for i, char := range word {
		if !strings.ContainsRune(alphabet, char) {
			r.column += i
			r.failf("%s may hold only %q, not %q", what, alphabet, char)
		}
	}
	if len(word) != length {
		r.failf("%s must have %d characters, not %d", what, length, len(word))
	}
	return word
}
