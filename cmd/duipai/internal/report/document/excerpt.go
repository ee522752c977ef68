package document

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
)

const (
	maxLines     = 30
	maxLineBytes = 200
	linesAround  = 5  // a mark that is far down
	bytesBefore  = 60 // the mark, in a long line
	maxMarkBytes = 60
)

// excerpt is a bounded part of a user's text, with all that is invisible spelt out.
type excerpt struct {
	Lines []line
	Cut   string // says that some is left out, if it is
}

// line has either a Mark or what is Missing, if the first difference is in it.
type line struct {
	Number                       int
	Before, Mark, Missing, After string
}

func head(text string) excerpt { return window(text, 0, maxLines, -1, false) }

func tail(text string) excerpt {
	text = strings.TrimRight(text, "\r\n")
	start := lineStart(text, len(text), maxLines-1)
	return window(text, start, maxLines, -1, false)
}

// around marks the token at an offset, or under an exact comparison the character.
func around(text string, at int, exact bool) excerpt {
	at = runeStart(text, at)
	if strings.Count(text[:at], "\n") < maxLines-linesAround {
		return window(text, 0, maxLines, at, exact)
	}
	return window(text, lineStart(text, at, linesAround), 2*linesAround+1, at, exact)
}

// lineStart returns the start of the line that is some lines above an offset.
func lineStart(text string, at, above int) int {
	for ; above >= 0 && at >= 0; above-- {
		at = strings.LastIndexByte(text[:at], '\n')
	}
	return at + 1
}

func runeStart(text string, at int) int {
	for i := at; i >= 0 && i > at-utf8.UTFMax && i < len(text); i-- {
		if utf8.RuneStart(text[i]) {
			if _, size := utf8.DecodeRuneInString(text[i:]); i+size > at {
				return i
			}
			break
		}
	}
	return at
}

func window(text string, start, lines, mark int, exact bool) (e excerpt) {
	cut, number := start > 0, 1+strings.Count(text[:start], "\n")
	for ; len(e.Lines) < lines && (start < len(text) || start == mark); number++ {
		row, _, _ := strings.Cut(text[start:], "\n")
		l := line{Number: number}
		if at := mark - start; 0 <= at && at <= len(row) {
			l.split(row, at, exact)
			if rest := text[mark:]; rest == "" || !exact && strings.TrimSpace(rest) == "" {
				l.Missing = "end of output"
			}
		} else {
			l.Before = visible(clip(strings.TrimSuffix(row, "\r"), maxLineBytes))
		}
		cut = cut || len(row) > maxLineBytes
		e.Lines, start = append(e.Lines, l), start+len(row)+1
	}
	if cut || start < len(text) {
		e.Cut = fmt.Sprintf("cut from %s in %s", count(len(text), "byte"), count(1+strings.Count(strings.TrimSuffix(text, "\n"), "\n"), "line"))
	}
	return e
}

// split fills in a line whose first difference is at an offset.
func (l *line) split(row string, at int, exact bool) {
	before, rest := row[:at], row[at:]
	size := strings.IndexAny(rest[:min(len(rest), maxLineBytes)], " \t\r\v\f")
	if exact {
		_, size = utf8.DecodeRuneInString(rest)
	} else if size < 0 {
		size = len(rest)
	}
	mark, after := rest[:size], strings.TrimSuffix(rest[size:], "\r")
	if len(row) > maxLineBytes {
		if len(before) > bytesBefore {
			before = "…" + before[runeStart(before, len(before)-bytesBefore):]
		}
		mark, after = clip(mark, maxMarkBytes), clip(after, bytesBefore)
	}
	if mark == "" {
		before, l.Missing = strings.TrimSuffix(before, "\r"), "end of line"
	}
	l.Before, l.Mark, l.After = visible(before), report.Line(mark), visible(after)
}

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return text[:runeStart(text, most)] + "…"
}

func visible(text string) string { return report.Line(strings.ReplaceAll(text, "\t", "    ")) }

// oneLine bounds a name, path or message, and makes it safe to show.
func oneLine(text string) string { return report.Line(clip(text, 1000)) }

// String returns the excerpt as plain text, with a pointer under the first difference.
func (e excerpt) String() string {
	var text strings.Builder
	for _, l := range e.Lines {
		fmt.Fprintf(&text, "  %s%s%s\n", l.Before, l.Mark, l.After)
		if l.Mark != "" || l.Missing != "" {
			fmt.Fprintf(&text, "  %*s^ first difference, line %d\n", utf8.RuneCountInString(l.Before), "", l.Number)
		}
	}
	if e.Cut != "" {
		fmt.Fprintf(&text, "  (%s)\n", e.Cut)
	}
	return text.String()
}

// count writes a number of things, such as "1 run" or "2,048 runs".
func count[N int | uint64](n N, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return humanize.Comma(int64(n)) + " " + thing
}
