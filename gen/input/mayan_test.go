package input

import (
	"strings"
	"testing"
)

func TestParseMayan(t *testing.T) {
	const clean = "1\n10 10 0\n0\n10 0\n0\n0\n"
	if got, err := ParseMayan(strings.ReplaceAll(clean, "\n", " \r\n")); err != nil || got.String() != clean {
		t.Errorf("%q reads as %q, %v", clean, got, err)
	}
	for text, want := range map[string]string{
		clean + "7":         "after the end",
		"6":                 "from 1 to 5",
		"1 0 0":             "ends before a colour",
		"1 11":              "from 0 to 10",
		"1 1 2 1 2 1 2 1 2": "at most 7 blocks",
		"1\n1 1 1":          "line 2, column 5: this block completes a run",
		"1 1 0 1 0 1 0":     "completes a run",
	} {
		if _, err := ParseMayan(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
