package input

import (
	"testing"
)

func TestParseMilkweed(t *testing.T) {
	const clean = "2 2 1 1\n*.\n.*\n"
	checkParses(t, ParseMilkweed, map[string]string{clean: clean}, map[string]string{
		clean + "7":       "after the end",
		"101":             "from 1 to 100",
		"2 1 1 2":         "from 1 to 1",
		"1 2 1 1 .":       "ends before row 2",
		"2 1 1 1 .":       "must have 2 characters",
		"3 1 1 1 .x.":     `column 10: row 1 may hold only ".*"`,
		"2 2 2 1\n..\n.*": "line 3, column 2: the start",
	})
}
