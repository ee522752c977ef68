package harness

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Comparison says when two texts are the same answer. Its zero value wants the
// same tokens on each line, and ignores CR, extra blanks and trailing empty lines.
type Comparison struct {
	// Tokens ignores where lines break.
	Tokens bool
	// Unordered takes the lines in any order, and the tokens of each line too. It overrides Tokens.
	Unordered bool
	// IgnoreCase takes YES for yes.
	IgnoreCase bool
	// Exact wants the same bytes, and overrides the other fields.
	Exact bool
	// Tolerance is the absolute or relative error allowed between two numbers,
	// unless both are written as integers.
	Tolerance float64
}

// Judge is a [Campaign.Judge] that names the first difference.
func (c Comparison) Judge(_ context.Context, _, expected, got string) (string, error) {
	if c.Tolerance >= 1 && !c.Exact {
		return "", fmt.Errorf("a tolerance of %g accepts nearly any number; one in a million is 1e-6", c.Tolerance)
	}
	inExpected, inGot, differ := c.FirstDifference(expected, got)
	if !differ {
		return "", nil
	}
	line := 1 + strings.Count(got[:inGot], "\n")
	if c.Unordered && !c.Exact {
		if inGot < len(got) {
			return fmt.Sprintf("line %d: %s is not expected, in any order", line, quoteLine(got[inGot:])), nil
		}
		return "a line is missing: " + quoteLine(expected[inExpected:]), nil
	}
	return fmt.Sprintf("line %d: expected %s, got %s", line, c.describe(expected[inExpected:]), c.describe(got[inGot:])), nil
}

// FirstDifference returns the offsets at which two texts first disagree, if they do.
func (c Comparison) FirstDifference(expected, got string) (inExpected, inGot int, differ bool) {
	if expected == got {
		return 0, 0, false
	}
	i, j := 0, 0
	if c.Exact {
		for i < min(len(expected), len(got)) && expected[i] == got[i] {
			i++
		}
		return i, i, true
	}
	if c.Unordered {
		return c.firstUnmatched(expected, got)
	}
	expected, got = strings.TrimRight(expected, blanks+"\n"), strings.TrimRight(got, blanks+"\n")
	for i < len(expected) || j < len(got) {
		var want, have string
		i, want = c.token(expected, i)
		j, have = c.token(got, j)
		if !c.same(want, have) {
			return i, j, true
		}
		i, j = i+len(want), j+len(have)
	}
	return 0, 0, false
}

const blanks = " \t\r\v\f"

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// token returns the next token and where it starts. A line break is one, unless breaks are ignored.
func (c Comparison) token(text string, start int) (int, string) {
	for ; start < len(text) && isSpace(text[start]); start++ {
		if text[start] == '\n' && !c.Tokens {
			return start, "\n"
		}
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return start, text[start:end]
}

func (c Comparison) same(want, have string) bool {
	return want == have || c.IgnoreCase && foldCase(want) == foldCase(have) || c.close(want, have)
}

// foldCase changes only A to Z, as judges do, so that bytes that are not UTF-8 stay apart.
func foldCase(token string) string {
	folded := []byte(token)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] = b - 'A' + 'a'
		}
	}
	return string(folded)
}

func (c Comparison) close(want, have string) bool {
	// ParseFloat alone would also read nan, inf and hexadecimal.
	const integer, decimal = "+-0123456789", "+-0123456789.eE"
	if c.Tolerance <= 0 || strings.Trim(want+have, integer) == "" || strings.Trim(want+have, decimal) != "" {
		return false
	}
	x, wantErr := strconv.ParseFloat(want, 64)
	y, haveErr := strconv.ParseFloat(have, 64)
	// The slack forgives rounding when the difference is exactly the tolerance.
	slack := 0x1p-51 * max(math.Abs(x), math.Abs(y))
	return wantErr == nil && haveErr == nil && math.Abs(x-y) <= c.Tolerance*max(1, math.Abs(x))+slack
}

func (c Comparison) describe(rest string) string {
	_, token := Comparison{}.token(rest, 0)
	switch {
	case c.Exact && rest != "":
		return fmt.Sprintf("%.20q", rest)
	case strings.TrimLeft(rest, blanks+"\n") == "":
		return "the end of the output"
	case token == "\n":
		return "the end of the line"
	case len(token) > 40:
		return fmt.Sprintf("%.40q…", token)
	}
	return strconv.Quote(token)
}
