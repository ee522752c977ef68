package input

import (
	"strings"
	"testing"
)

func TestParseFloodIt(t *testing.T) {
	checkParses(t, ParseFloodIt, map[string]string{
		"2\n0 0\n0 0\n3\n0 1 2\n1 1 2\n2 2 1\n0\n": "2\n0 0\n0 0\n3\n0 1 2\n1 1 2\n2 2 1\n0\n",
		"1\n5\n0\n":                    "1\n5\n0\n",
		"2 \r\n0\t1 \r\n\r\n2 3 \r\n0": "2\n0 1\n2 3\n0\n",
	}, map[string]string{
		"":                                   "line 1",  // empty
		"9\n":                                "line 1",  // side too large
		"-2\n":                               "line 1",  // negative side
		"2\n0 0\n0 6\n0\n":                   "line 3",  // colour too large
		"2\n0 x\n0 0\n0\n":                   "line 2",  // not a number
		"2\n0 0\n0":                          "line 3",  // truncated board
		"2\n0 0\n0 0":                        "line 3",  // no terminator
		"1\n0\n0\n7\n":                       "line 4",  // junk after the end
		strings.Repeat("1\n0\n", 21) + "0\n": "line 41", // too many boards
	})
}
