package input

import (
	"strings"
	"testing"
)

func TestParsePowerCows(t *testing.T) {
	for text, want := range map[string]string{
		"31\n":             "31\n",
		"1":                "1\n",
		"\r\n\t20000 \r\n": "20000\n",
	} {
		if got, err := ParsePowerCows(text); err != nil || got.String() != want {
			t.Errorf("%q reads as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestParsePowerCowsNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "ends before the power",
		"0":                    "from 1 to 20000",
		"20001":                "from 1 to 20000",
		"99999999999999999999": "from 1 to 20000",
		"\n 3.5":               "line 2, column 2",
		"31 32":                "line 1, column 4",
	} {
		if _, err := ParsePowerCows(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v; want %q", text, err, want)
		}
	}
}
