package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes a user's text safe for a terminal, by spelling out whatever is not a visible character.
func Line(text string) string {
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			safe.WriteString(text[:size])
		} else {
			quoted := strconv.Quote(text[:size])
			safe.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return safe.String()
}

// lines splits a user's text into lines that are safe for a terminal.
func lines(text string) []string {
	var safe []string
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		safe = append(safe, Line(strings.ReplaceAll(line, "\t", "    ")))
	}
	return safe
}

// Error prints an error, which may quote a user's text.
func Error(w io.Writer, err error) {
	fmt.Fprintln(w, "duipai:", strings.Join(lines(err.Error()), "\n"))
}
