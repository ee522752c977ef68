package input

import (
	"testing"
)

func TestParseBloxorz(t *testing.T) {
	checkParses(t, ParseBloxorz, map[string]string{
		"U 0 0\nH 0 0\nV 1 0\n":     "U 0 0\nH 0 0\nV 1 0\n",
		"U 1000000000 1000000000\n": "U 1000000000 1000000000\n",
		"H\t1 2\r\n\r\nV 3 4":       "H 1 2\nV 3 4\n",
	}, map[string]string{
		"":                 "line 1", // empty
		"U 0 0\nX 0 0\n":   "line 2", // unknown pose
		"UH 0 0\n":         "line 1", // two poses
		"U -1 0\n":         "line 1", // negative
		"U 0 1000000001\n": "line 1", // too far
		"U 0 0\nH 1":       "line 2", // truncated
		"U 0 0\n0\n":       "line 2", // junk after the end
	})
}
