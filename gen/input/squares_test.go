package input_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

func TestParseSquares(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"sample":              {"2\n2\n0\n3\n3 12 17 23\n", "2\n2\n0\n3\n3 12 17 23\n"},
		"sticks in any order": {"1\n2\n3 12 1 7\n", "1\n2\n3 12 1 7\n"},
		"every stick gone":    {"1 1\r\n4\t1 2 3 4", "1\n1\n4 1 2 3 4\n"},
	} {
		if got, err := input.ParseSquares(test.text); err != nil || got.String() != test.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestParseSquaresRejects(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"empty":                  {"", "line 1"},
		"no grids":               {"0\n", "line 1"},
		"huge count":             {"99999999999999\n", "line 1"},
		"side too large":         {"1\n6\n0\n", "line 2"},
		"side zero":              {"1\n0\n0\n", "line 2"},
		"more sticks than exist": {"1\n1\n5 1 2 3 4 4\n", "line 3"},
		"stick zero":             {"1\n1\n1 0\n", "line 3"},
		"stick too large":        {"1\n2\n1 13\n", "line 3"},
		"repeated stick":         {"1\n2\n2 5 5\n", "line 3"},
		"truncated":              {"2\n1\n0", "line 3"},
		"junk after the end":     {"1\n1\n0\n1\n", "line 4"},
	} {
		if _, err := input.ParseSquares(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got the error %v, want one with %q", name, err, test.want)
		}
	}
}
