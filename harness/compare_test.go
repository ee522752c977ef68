package harness

import "testing"

func TestComparison(t *testing.T) {
	lines, tokens, exact, floats := Comparison{}, Comparison{Tokens: true}, Comparison{Exact: true}, Comparison{Tolerance: 1e-6}
	for _, c := range []struct {
		how                      Comparison
		expected, got, complaint string
	}{
		{lines, "1 2\n3\n", "1\t 2 \r\n3\r\n\r\n", ""},
		{lines, "", " \n", ""},
		{lines, "1 2\n", "1\n2\n", `line 1: expected "2", got the end of the line`},
		{lines, "1\n\n2\n", "1\n2\n", `line 2: expected the end of the line, got "2"`},
		{lines, "1\n", "\n1\n", `line 1: expected "1", got the end of the line`},
		{lines, "1 2\n", "1\n", `line 1: expected "2", got the end of the output`},
		{lines, "1\n", "1\x00", `line 1: expected "1", got "1\x00"`},
		{lines, "1.0", "1.00", `line 1: expected "1.0", got "1.00"`},
		{tokens, "1 2\n", "\n1\n2", ""},
		{tokens, "1\n", "1\n2\n", `line 2: expected the end of the output, got "2"`},
		{exact, "1\n", "1\r\n", `line 1: expected "\n", got "\r\n"`},
		{exact, "1\n", "1", `line 1: expected "\n", got the end of the output`},
		{floats, "0.5 1000000000.0 -0.0 2", "0.500001 1000000001 0 2.0e0", ""},
		{floats, "0.5", "0.500002", `line 1: expected "0.5", got "0.500002"`},
		{floats, "1000000000", "1000000001", `line 1: expected "1000000000", got "1000000001"`},
		{floats, "0.5", "nan", `line 1: expected "0.5", got "nan"`},
		{floats, "inf", "0.5", `line 1: expected "inf", got "0.5"`},
		{floats, "1e999", "1.0", `line 1: expected "1e999", got "1.0"`},
		{floats, "1.0", "0x1p0", `line 1: expected "1.0", got "0x1p0"`},
		{floats, "0.0", "", `line 1: expected "0.0", got the end of the output`},
	} {
		if complaint, _ := c.how.Judge(t.Context(), "", c.expected, c.got); complaint != c.complaint {
			t.Errorf("%+v of %q and %q: got %q, want %q", c.how, c.expected, c.got, complaint, c.complaint)
		}
	}
}
