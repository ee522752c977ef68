package input

import (
	"testing"
)

func TestParsePowerCows(t *testing.T) {
	checkParses(t, ParsePowerCows, map[string]string{
		"31\n":             "31\n",
		"1":                "1\n",
		"\r\n\t20000 \r\n": "20000\n",
	}, map[string]string{
		"":                     "ends before the power",
		"0":                    "from 1 to 20000",
		"20001":                "from 1 to 20000",
		"99999999999999999999": "from 1 to 20000",
		"\n 3.5":               "line 2, column 2",
		"31 32":                "line 1, column 4",
	})
}
