package input

import (
	"strings"
	"testing"
)

func TestParseSudoku(t *testing.T) {
	const row, empty = "1 2 3 4 5 6 7 8 0\n", "0 0 0 0 0 0 0 0 0\n"
	clashing := strings.Repeat(row, 3) + strings.Repeat(empty, 6)
	checkParses(t, ParseSudoku, map[string]string{
		clashing: clashing,
		strings.ReplaceAll(clashing, "\n", "\t\r\n"): clashing,
	}, map[string]string{
		row:                "ends before a cell",
		row + "1 10":       "line 2, column 3",
		"123456780":        "from 0 to 9",
		clashing + "0":     "line 10, column 1",
		"0" + clashing[1:]: "at least 24 cells must be given, not 23",
	})
}
