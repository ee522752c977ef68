package harness

import "testing"

func TestCaseAndOrder(t *testing.T) {
	unordered, anyCase := Comparison{Unordered: true}, Comparison{IgnoreCase: true}
	for _, c := range []struct {
		how                      Comparison
		expected, got, complaint string
	}{
		{anyCase, "YES\nNo\n", "yes\nNO", ""},
		{anyCase, "YES\n", "no\n", `line 1: expected "YES", got "no"`},
		{anyCase, "\xfe", "\xff", `line 1: expected "\xfe", got "\xff"`},
		{unordered, "1 2\n3 4\n", "4 3\r\n1 2", ""},
		{unordered, "1 2\n3 4\n", "1 3\n2 4\n", `line 1: "1 3" is not expected, in any order`},
		{unordered, "1\n1\n2\n", "2\n1\n", `a line is missing: "1"`},
		{unordered, "1\n2\n", "2\n1\n2\n", `line 3: "2" is not expected, in any order`},
		{unordered, "a\n", "A\n", `line 1: "A" is not expected, in any order`},
		{Comparison{Unordered: true, IgnoreCase: true}, "a\nB\n", "b\nA\n", ""},
		{Comparison{Unordered: true, Tolerance: 1e-3}, "10.0\n5.0\n1.0 7\n1.0001 3\n", "3 1.0\n5.0\n9.9999\n1.0001 7\n", ""},
	} {
		if got, err := c.how.Judge(t.Context(), "", c.expected, c.got); got != c.complaint || err != nil {
			t.Errorf("%+v on %q and %q: got %q, %v; want %q", c.how, c.expected, c.got, got, err, c.complaint)
		}
	}
}
