package report

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// window is the part of a text that there is room for.
type window struct {
	rows, columns int
	focus         int  // the offset to keep in view, or unmarked
	caret         bool // point at the focus
	tail          bool // with no focus, show the last rows
}

// show returns lines that are safe for a terminal, which of them is the caret's,
// and whether anything was left out. Its cost does not depend on the text's size,
// but for finding line breaks.
func (w window) show(text string) (shown []string, caretRow int, cut bool) {
	caretRow = unmarked
	start := w.firstRow(text)
	cut = start > 0
	for rows := 0; rows < w.rows && (start < len(text) || start == w.focus); rows++ {
		line, _, _ := strings.Cut(text[start:], "\n")
		at := w.focus - start
		focused := w.focus != unmarked && 0 <= at && at <= len(line)
		if !focused {
			at = 0
		}
		visible, column, clipped := w.clip(line, at)
		shown, cut = append(shown, visible), cut || clipped
		if focused && w.caret {
			caretRow, shown = len(shown), append(shown, strings.Repeat(" ", column)+"^")
		}
		start += len(line) + 1
	}
	return shown, caretRow, cut || start < len(text)
}

// firstRow returns the offset of the first line to show.
func (w window) firstRow(text string) int {
	end, above := w.focus, w.rows/2
	switch {
	case w.focus != unmarked && strings.Count(text[:w.focus], "\n") >= w.rows:
	case w.focus == unmarked && w.tail:
		end, above = len(text), w.rows-1
	default:
		return 0
	}
	for range above + 1 {
		if end = strings.LastIndexByte(text[:end], '\n'); end < 0 {
			break
		}
	}
	return end + 1
}

// clip fits a line to the columns with an offset in view, and returns that offset's column.
func (w window) clip(line string, at int) (visible string, column int, clipped bool) {
	reach := utf8.UTFMax * w.columns // in bytes; more could not be shown
	before, after := printable(line[max(0, at-reach):at]), printable(strings.TrimSuffix(line[at:min(len(line), at+reach)], "\r"))
	width := runewidth.StringWidth(before)
	if width+runewidth.StringWidth(after) <= w.columns && len(line) <= reach {
		return before + after, width, false
	}
	if excess := width - w.columns/2; excess > 0 {
		before = runewidth.TruncateLeft(before, excess+1, "…")
		width = runewidth.StringWidth(before)
	}
	return before + runewidth.Truncate(after, w.columns-width, "…"), width, true
}
