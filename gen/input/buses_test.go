package input

import (
	"testing"
)

func TestParseBuses(t *testing.T) {
	const clean = "2\n20 41\n"
	checkParses(t, ParseBuses, map[string]string{clean: clean}, map[string]string{
		clean + "7": "after the end",
		"0":         "from 2 to 300",
		"2 0":       "ends before",
		"2 0 60":    "from 0 to 59",
		"2\n41 20":  "line 2, column 4: the minutes must not decrease",
	})
}
