package input

import (
	"testing"
)

func TestParseAlphametic(t *testing.T) {
	const sample = "5\nABCED\nBDACE\nEBBAA\n"
	checkParses(t, ParseAlphametic, map[string]string{sample: sample, "1\r\nA \r\nA\r\nA": "1\nA\nA\nA\n"}, map[string]string{
		"27":            "from 1 to 26",
		"2\nAB\nAB":     "ends before the sum",
		"2\nAB\nAC\nBA": "line 3, column 2",
		"2\nAB\nA\nBA":  "must have 2 characters, not 1",
		"2\nAA\nAA\nAA": "the letter B never occurs",
		sample + "A":    "line 5, column 1",
	})
}
