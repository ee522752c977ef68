package problempkg

import (
	"strings"
	"testing"
)

func TestComparisons(t *testing.T) {
	for _, c := range []struct {
		rules, expected, got string
		same                 bool
	}{
		{"", "Yes 1\n", " yES\n\n1", true},
		{"", "É", "é", false},
		{"", "1.0", "1", false},
		{"", "1", "1 2", false},
		{"case_sensitive", "Yes", "yes", false},
		{"space_change_sensitive", "a b\n", "A b\n", true},
		{"space_change_sensitive", "a b\n", "a b", false},
		{"float_tolerance 1e-6", "1000000000", "1000000001", true},
		{"float_tolerance 1e-6", "0.0314", "3.14000000e-2", true},
		{"float_tolerance 1e-6", "1", "nan", false},
		{"float_absolute_tolerance 0.1", "100", "100.2", false},
		{"float_relative_tolerance 0.1", "100", "109", true},
		{"float_relative_tolerance 0.1", "0", "0.01", false},
		{"std::wcmp", "Yes", "yes", false},
		{"std::yesno", "YES", "yes", true},
		{"std::lcmp", "1 2\n3\n", "1  2 \r\n3", true},
		{"std::lcmp", "1 2\n3\n", "1\n2 3\n", false},
		{"std::fcmp", "1 2\n", "1  2\n", false},
		{"std::uncmp", "1 2 2", "2 1 2", true},
		{"std::uncmp", "1 2 2", "2 1 1", false},
		{"std::rcmp4", "0.5", "0.5001", true},
		{"std::rcmp6", "0.5", "0.5001", false},
	} {
		comparison, standard := standardCheckers[c.rules]
		if !standard {
			var err error
			if comparison, err = DefaultValidator(strings.Fields(c.rules)); err != nil {
				t.Fatal(err)
			}
		}
		if complaint, _ := comparison.Judge(t.Context(), "", c.expected, c.got); (complaint == "") != c.same {
			t.Errorf("%q on %q and %q says %q", c.rules, c.expected, c.got, complaint)
		}
	}
	for _, rules := range []string{"float_tolerance", "float_tolerance -1", "sloppy"} {
		if _, err := DefaultValidator(strings.Fields(rules)); err == nil {
			t.Errorf("%q is taken", rules)
		}
	}
}
