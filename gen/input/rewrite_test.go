package input

import (
	"strings"
	"testing"
)

func TestParseRewrite(t *testing.T) {
	checkParses(t, ParseRewrite, map[string]string{
		"abcd xyz\nabc xu\nud y\ny yz":  "abcd xyz\nabc xu\nud y\ny yz\n",
		"a a":                           "a a\n",
		"(T)\t1\r\n\r\n+  F\r\n+ F\r\n": "(T) 1\n+ F\n+ F\n",
	}, map[string]string{
		"\n":                           "ends before",
		"a\nb":                         "line 1, column 1",
		"a b\nc":                       "needs a second string",
		"a b c d":                      "line 1, column 5",
		"a é":                          "not printable ASCII",
		"a " + strings.Repeat("b", 21): "at most 20",
		strings.Repeat("a b\n", 8):     "more than 6 rules",
	})
}
