package problempkg

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Comparison is the default validator of Kattis, or one of testlib's standard checkers.
// Its zero value wants the same tokens.
type Comparison struct {
	ignoreCase, unordered bool
	spacing               spacing
	// With tolerant, numbers need only be within one of the two errors, even if they are integers.
	tolerant           bool
	absolute, relative float64
}

// spacing says which of the blanks between tokens count.
type spacing int

const (
	noBlanks spacing = iota
	lineBreaks
	innerBlanks // all but those at the end
	allBlanks
)

func within(absolute, relative float64) Comparison {
	return Comparison{tolerant: true, absolute: absolute + 1e-15, relative: relative}
}

var standardCheckers = map[string]Comparison{
	"std::wcmp": {}, "std::ncmp": {}, "std::icmp": {}, "std::hcmp": {}, "std::caseicmp": {}, "std::casencmp": {}, "std::casewcmp": {},
	"std::lcmp": {spacing: lineBreaks}, "std::fcmp": {spacing: innerBlanks}, "std::uncmp": {unordered: true},
	"std::yesno": {ignoreCase: true}, "std::nyesno": {ignoreCase: true},
	"std::rcmp4": within(1e-4, 1e-4), "std::rcmp6": within(1e-6, 1e-6), "std::rcmp9": within(1e-9, 1e-9), "std::dcmp": within(1e-6, 1e-6),
	"std::rcmp": within(1.5e-6, 0), "std::acmp": within(1.5e-6, 0), "std::rncmp": within(1.5e-5, 0),
}

// DefaultValidator reads the arguments of the default output validator of Kattis.
func DefaultValidator(args []string) (Comparison, error) {
	c := Comparison{ignoreCase: true}
	for i := 0; i < len(args); i++ {
		switch flag := args[i]; flag {
		case "case_sensitive":
			c.ignoreCase = false
		case "space_change_sensitive":
			c.spacing = allBlanks
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			value, isNumber := parseFloat(strings.Join(args[i:min(i+1, len(args))], ""))
			if !isNumber || value < 0 {
				return c, fmt.Errorf("the validator flag %s needs a number from 0 up", flag)
			}
			c.tolerant = true
			if flag != "float_relative_tolerance" {
				c.absolute = value
			}
			if flag != "float_absolute_tolerance" {
				c.relative = value
			}
		default:
			return c, fmt.Errorf("the default output validator has no flag %q", flag)
		}
	}
	return c, nil
}

// Judge is a campaign's Judge, which names the first difference.
func (c Comparison) Judge(_ context.Context, _, expected, got string) (string, error) {
	if expected == got {
		return "", nil
	}
	if c.unordered {
		sorted := func(text string) string { return strings.Join(slices.Sorted(strings.FieldsSeq(text)), " ") }
		expected, got = sorted(expected), sorted(got)
	}
	if c.spacing != allBlanks {
		trimmed := func(text string) string { return strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), blanks) }
		expected, got = trimmed(expected), trimmed(got)
	}
	for line := 1; expected != "" || got != ""; {
		var wantGap, want, haveGap, have string
		wantGap, want, expected = nextToken(expected)
		haveGap, have, got = nextToken(got)
		if c.spacing >= innerBlanks && wantGap != haveGap || c.spacing == lineBreaks && strings.Count(wantGap, "\n") != strings.Count(haveGap, "\n") {
			return fmt.Sprintf("line %d: expected %.40q, got %.40q", line, wantGap+want, haveGap+have), nil
		}
		line += strings.Count(haveGap, "\n")
		if !c.same(want, have) {
			return fmt.Sprintf("line %d: expected %s, got %s", line, describe(want), describe(have)), nil
		}
	}
	return "", nil
}

const blanks = " \f\n\r\t\v"

func nextToken(text string) (gap, token, rest string) {
	start := len(text) - len(strings.TrimLeft(text, blanks))
	end := start
	for end < len(text) && (text[end] > ' ' || strings.IndexByte(blanks, text[end]) < 0) {
		end++
	}
	return text[:start], text[start:end], text[end:]
}

func (c Comparison) same(want, have string) bool {
	if want == have {
		return true
	}
	if answer, isNumber := parseFloat(want); isNumber && c.tolerant {
		output, isNumber := parseFloat(have)
		return isNumber && math.Abs(output-answer) <= max(c.absolute, c.relative*math.Abs(answer))
	}
	return c.ignoreCase && slices.EqualFunc([]byte(want), []byte(have), func(a, b byte) bool { return lower(a) == lower(b) })
}

// lower folds ASCII letters only, as the format asks.
func lower(letter byte) byte {
	if 'A' <= letter && letter <= 'Z' {
		return letter + 'a' - 'A'
	}
	return letter
}

// parseFloat refuses nan, inf and hexadecimal, which package strconv would take.
func parseFloat(token string) (float64, bool) {
	value, err := strconv.ParseFloat(token, 64)
	return value, err == nil && strings.Trim(token, "+-0123456789.eE") == ""
}

func describe(token string) string {
	if token == "" {
		return "the end of the output"
	}
	return fmt.Sprintf("%.40q", token)
}
