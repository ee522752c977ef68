package input

import (
	"fmt"
	"strings"
	"testing"
)

// checkParses maps each text to its clean form, or to part of its error.
func checkParses[T fmt.Stringer](t *testing.T, parse func(string) (T, error), good, bad map[string]string) {
	t.Helper()
	for text, want := range good {
		if got, err := parse(text); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range bad {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}

func TestParseKnight(t *testing.T) {
	const clean = "3 2\nK*.\n..H\n"
	checkParses(t, ParseKnight, map[string]string{clean: clean, "3\t2\r\n\r\nK*. \r\n..H": clean}, map[string]string{
		"":                "ends before the number of columns",
		"3 151":           "from 1 to 150",
		"3 2\nK..\n":      "ends before row 2",
		"2 3\nK..\n..H\n": "row 1 must have 2 characters, not 3",
		"3 2\nK..\n.#H\n": "line 3, column 2",
		"3 2\nK.K\n..H\n": "one K, not 2",
		"3 2\nK..\n...\n": "one H, not 0",
		clean + "...":     "line 4, column 1",
	})
}
