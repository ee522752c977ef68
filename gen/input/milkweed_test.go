package input

import (
	"strings"
	"testing"
)

func TestParseMilkweed(t *testing.T) {
	const clean = "2 2 1 1\n*.\n.*\n"
	if got, err := ParseMilkweed(strings.ReplaceAll(clean, "\n", " \r\n")); err != nil || got.String() != clean {
		t.Errorf("%q reads as %q, %v", clean, got, err)
	}
	for text, want := range map[string]string{
		clean + "7":     "after the end",
		"101":           "from 1 to 100",
		"2 1 1 2":       "from 1 to 1",
		"1 2 1 1 .":     "ends before row 2",
		"2 1 1 1 .":     "must have 2 cells",
		"3 1 1 1 .x.":   "only . and *",
		"1 2 1 1\n.\n*": "line 3, column 1: the start",
	} {
		if _, err := ParseMilkweed(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
