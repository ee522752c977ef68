package spec_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/gen/spec"
)

func TestAlphabetsAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct{ alphabet, holds, lacks string }{
		{"[a..z]", "amz", "."}, {"[0..9]", "059", "."}, {"[a–z]", "amz", "–"}, {"[a~z0…9]", "m5", "~…"},
		{"['a'-'z']", "amz", "'-"}, {"['L', 'R']", "LR", "',M"}, {`["(",")"]`, "()", `",`},
		{"[.|-]", ".|-", "a"}, {`[L\|R]`, "L|R", "M"}, {"[a-z,.]", "m,.", "A"}, {"[.#..]", ".#", "$"}, {"[a.z]", "a.z", "m"},
	} {
		s, err := spec.Parse("in.spec", "s:"+c.alphabet+"{1}")
		if err != nil {
			t.Errorf("%s: %v", c.alphabet, err)
			continue
		}
		for _, letter := range c.holds + c.lacks {
			_, complaint, _ := s.Validate(t.Context(), string(letter))
			if (complaint == "") != strings.ContainsRune(c.holds, letter) {
				t.Errorf("%s on %q: %q", c.alphabet, letter, complaint)
			}
		}
	}
}

func TestLikelySlipsInAlphabetsAreNamed(t *testing.T) {
	for _, alphabet := range []string{"[L|R]", "[0,1]", "[a-z,A-Z]", "[.|#|*]", "[A-z]"} {
		if _, err := spec.Parse("in.spec", "s:"+alphabet+"{1}"); err == nil || !strings.Contains(err.Error(), "hint") {
			t.Errorf("%s: %v", alphabet, err)
		}
	}
}
