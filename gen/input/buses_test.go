package input

import (
	"strings"
	"testing"
)

func TestParseBuses(t *testing.T) {
	const clean = "2\n20 41\n"
	if got, err := ParseBuses(strings.ReplaceAll(clean, "\n", " \r\n")); err != nil || got.String() != clean {
		t.Errorf("%q reads as %q, %v", clean, got, err)
	}
	for text, want := range map[string]string{
		clean + "7": "after the end",
		"0":         "from 2 to 300",
		"2 0":       "ends before",
		"2 0 60":    "from 0 to 59",
		"2\n41 20":  "line 2, column 4: the minutes must not decrease",
	} {
		if _, err := ParseBuses(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
