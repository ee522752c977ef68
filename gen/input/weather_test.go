package input

import (
	"strings"
	"testing"
)

func TestParseWeather(t *testing.T) {
	const day = "0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0\n"
	for text, want := range map[string]string{
		"1\n" + day + "2\n" + day + day + "0":                      "1\n" + day + "2\n" + day + day + "0\n",
		"1\r\n" + strings.ReplaceAll(day, " ", "  ") + "\r\n0\r\n": "1\n" + day + "0\n",
		"0": "0\n",
	} {
		if got, err := ParseWeather(text); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParseWeatherNamesTheFault(t *testing.T) {
	const day = "0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0\n"
	for text, want := range map[string]string{
		"1\n" + day:          "ends before the number of days",
		"2\n" + day + "0\n":  "ends before a cell's mark",
		"366\n":              "from 0 to 365",
		"1\n0 2":             "line 2, column 3",
		"1\n" + day + "0\n1": "line 4, column 1",
	} {
		if _, err := ParseWeather(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
