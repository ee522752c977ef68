package input

import (
	"testing"
)

func TestParseMayan(t *testing.T) {
	const clean = "1\n10 10 0\n0\n10 0\n0\n0\n"
	checkParses(t, ParseMayan, map[string]string{clean: clean}, map[string]string{
		clean + "7":         "after the end",
		"6":                 "from 1 to 5",
		"1 0 0":             "ends before a colour",
		"1 11":              "from 0 to 10",
		"1 1 2 1 2 1 2 1 2": "at most 7 blocks",
		"1\n1 1 1":          "line 2, column 5: this block completes a run",
		"1 1 0 1 0 1 0":     "completes a run",
	})
}
