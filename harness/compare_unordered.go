package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sortedLine is a line of an output, with its tokens in order.
type sortedLine struct {
	offset int
	tokens []string
}

// firstUnmatched returns the offsets of the first line in each text that the other
// lacks. For a text that has no such line, that is its length.
func (c Comparison) firstUnmatched(expected, got string) (inExpected, inGot int, differ bool) {
	want, have := c.sortedLines(expected), c.sortedLines(got)
	inExpected, inGot = len(expected), len(got)
	for len(want) > 0 || len(have) > 0 {
		both := len(want) > 0 && len(have) > 0
		switch {
		case both && slices.EqualFunc(want[0].tokens, have[0].tokens, c.same):
			want, have = want[1:], have[1:]
		case len(have) == 0 || both && c.orderLines(want[0], have[0]) < 0:
			inExpected, want, differ = min(inExpected, want[0].offset), want[1:], true
		default:
			inGot, have, differ = min(inGot, have[0].offset), have[1:], true
		}
	}
	return inExpected, inGot, differ
}

// sortedLines leaves out the empty lines, since any of them could have come last.
func (c Comparison) sortedLines(text string) (lines []sortedLine) {
	offset := 0
	for line := range strings.Lines(text) {
		written := line
		if c.IgnoreCase {
			line = foldCase(line)
		}
		tokens := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' && isSpace(byte(r)) })
		if len(tokens) > 0 {
			slices.SortFunc(tokens, c.orderTokens)
			lines = append(lines, sortedLine{offset, tokens})
		}
		offset += len(written)
	}
	slices.SortStableFunc(lines, c.orderLines)
	return lines
}

// orderLines lets the first tokens that really differ decide.
func (c Comparison) orderLines(a, b sortedLine) int {
	return slices.CompareFunc(a.tokens, b.tokens, func(a, b string) int {
		if c.same(a, b) {
			return 0
		}
		return c.orderTokens(a, b)
	})
}

// orderTokens puts numbers first and by value under a tolerance, so that near ones meet.
func (c Comparison) orderTokens(a, b string) int {
	if c.Tolerance <= 0 {
		return strings.Compare(a, b)
	}
	x, notX := strconv.ParseFloat(a, 64)
	y, notY := strconv.ParseFloat(b, 64)
	switch {
	case notX == nil && notY == nil:
		return cmp.Or(cmp.Compare(x, y), strings.Compare(a, b))
	case notX == nil:
		return -1
	case notY == nil:
		return 1
	}
	return strings.Compare(a, b)
}

func quoteLine(rest string) string {
	const most = 40
	line, _, _ := strings.Cut(rest, "\n")
	line = strings.Trim(line, blanks)
	if len(line) > most {
		return fmt.Sprintf("%.*q…", most, line)
	}
	return strconv.Quote(line)
}
