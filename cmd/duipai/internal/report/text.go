package report

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"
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
		safe = append(safe, printable(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")))
	}
	return safe
}

// printable is [Line] for a program's output, in which a tab is only space.
func printable(line string) string { return Line(strings.ReplaceAll(line, "\t", "    ")) }

// Command quotes words to be pasted into a POSIX shell, or on Windows into PowerShell.
func Command(words []string) string {
	quote := strings.NewReplacer("'", `'\''`)
	if runtime.GOOS == "windows" {
		// PowerShell takes curly quotes for straight ones.
		quote = strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛")
	}
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+"+string(filepath.Separator), r)
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + quote.Replace(Line(word)) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Error prints an error, which may quote a user's text.
func Error(w io.Writer, err error) {
	fmt.Fprintln(w, "duipai:", strings.Join(lines(err.Error()), "\n"))
}
