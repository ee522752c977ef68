package input

import (
	"testing"
)

func TestParseSquares(t *testing.T) {
	checkParses(t, ParseSquares, map[string]string{
		"2\n2\n0\n3\n3 12 17 23\n": "2\n2\n0\n3\n3 12 17 23\n",
		"1\n2\n3 12 1 7\n":         "1\n2\n3 12 1 7\n",
		"1 1\r\n4\t1 2 3 4":        "1\n1\n4 1 2 3 4\n",
	}, map[string]string{
		"":                    "line 1", // empty
		"0\n":                 "line 1", // no grids
		"99999999999999\n":    "line 1", // huge count
		"1\n6\n0\n":           "line 2", // side too large
		"1\n0\n0\n":           "line 2", // side zero
		"1\n1\n5 1 2 3 4 4\n": "line 3", // more sticks than exist
		"1\n1\n1 0\n":         "line 3", // stick zero
		"1\n2\n1 13\n":        "line 3", // stick too large
		"1\n2\n2 5 5\n":       "line 3", // repeated stick
		"2\n1\n0":             "line 3", // truncated
		"1\n1\n0\n1\n":        "line 4", // junk after the end
	})
}
