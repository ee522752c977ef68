package input

import (
	"strings"
	"testing"
)

func TestParseWeather(t *testing.T) {
	const day = "0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0\n"
	checkParses(t, ParseWeather, map[string]string{
		"1\n" + day + "2\n" + day + day + "0":                      "1\n" + day + "2\n" + day + day + "0\n",
		"1\r\n" + strings.ReplaceAll(day, " ", "  ") + "\r\n0\r\n": "1\n" + day + "0\n",
		"0": "0\n",
	}, map[string]string{
		"1\n" + day:          "ends before the number of days",
		"2\n" + day + "0\n":  "ends before a cell's mark",
		"366\n":              "from 0 to 365",
		"1\n0 2":             "line 2, column 3",
		"1\n" + day + "0\n1": "line 4, column 1",
	})
}
