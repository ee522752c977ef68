package input_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

func TestParseFloodIt(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"sample":          {"2\n0 0\n0 0\n3\n0 1 2\n1 1 2\n2 2 1\n0\n", "2\n0 0\n0 0\n3\n0 1 2\n1 1 2\n2 2 1\n0\n"},
		"single cell":     {"1\n5\n0\n", "1\n5\n0\n"},
		"trailing blanks": {"2 \r\n0\t1 \r\n\r\n2 3 \r\n0", "2\n0 1\n2 3\n0\n"},
	} {
		if got, err := input.ParseFloodIt(test.text); err != nil || got.String() != test.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestParseFloodItRejects(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"empty":              {"", "line 1"},
		"side too large":     {"9\n", "line 1"},
		"negative side":      {"-2\n", "line 1"},
		"colour too large":   {"2\n0 0\n0 6\n0\n", "line 3"},
		"not a number":       {"2\n0 x\n0 0\n0\n", "line 2"},
		"truncated board":    {"2\n0 0\n0", "line 3"},
		"no terminator":      {"2\n0 0\n0 0", "line 3"},
		"junk after the end": {"1\n0\n0\n7\n", "line 4"},
		"too many boards":    {strings.Repeat("1\n0\n", 21) + "0\n", "line 41"},
	} {
		if _, err := input.ParseFloodIt(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got the error %v, want one with %q", name, err, test.want)
		}
	}
}
