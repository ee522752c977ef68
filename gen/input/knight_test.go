package input

import (
	"testing"
)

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
