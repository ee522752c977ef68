package input_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/input"
)

func TestParseBloxorz(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"sample":           {"U 0 0\nH 0 0\nV 1 0\n", "U 0 0\nH 0 0\nV 1 0\n"},
		"farthest corner":  {"U 1000000000 1000000000\n", "U 1000000000 1000000000\n"},
		"no final newline": {"H\t1 2\r\n\r\nV 3 4", "H 1 2\nV 3 4\n"},
	} {
		if got, err := input.ParseBloxorz(test.text); err != nil || got.String() != test.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestParseBloxorzRejects(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"empty":              {"", "line 1"},
		"unknown pose":       {"U 0 0\nX 0 0\n", "line 2"},
		"two poses":          {"UH 0 0\n", "line 1"},
		"negative":           {"U -1 0\n", "line 1"},
		"too far":            {"U 0 1000000001\n", "line 1"},
		"truncated":          {"U 0 0\nH 1", "line 2"},
		"junk after the end": {"U 0 0\n0\n", "line 2"},
	} {
		if _, err := input.ParseBloxorz(test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got the error %v, want one with %q", name, err, test.want)
		}
	}
}
