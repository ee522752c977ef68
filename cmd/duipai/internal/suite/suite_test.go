package suite

import (
	"slices"
	"strings"
	"testing"
)

// bug is a problem with a wrong solution.
type bug struct {
	name             string
	spec             string
	format           func(*lines) // reads a whole input, and panics if it is illegal
	reference, buggy func(input string) string
	smallest         string // no failing input has fewer tokens
}

var bugs = slices.Concat(arrayBugs, graphBugs, layoutBugs)

// fails must be given a valid input.
func (b bug) fails(input string) bool { return b.reference(input) != b.buggy(input) }

// valid owes nothing to the spec or to any generator.
func (b bug) valid(input string) (ok bool) {
	defer func() { ok = recover() == nil }()
	in := lines(strings.Split(strings.TrimSuffix(input, "\n"), "\n"))
	b.format(&in)
	must(len(in) == 0)
	return
}

// fewest reports whether a failing input has as few tokens as any can.
func (b bug) fewest(input string) bool { return tokenCount(input) <= tokenCount(b.smallest) }

func tokenCount(text string) int { return len(strings.Fields(text)) }

func TestSmallestInputsAreValidAndFail(t *testing.T) {
	for _, b := range bugs {
		if !b.valid(b.smallest) || !b.fails(b.smallest) {
			t.Errorf("%s: %q is invalid or passes", b.name, b.smallest)
		}
	}
}

func TestValidityChecksNoticeDamage(t *testing.T) {
	for _, b := range bugs {
		last := strings.LastIndexAny(strings.TrimSpace(b.smallest), " \n") + 1
		for _, damaged := range []string{"", b.smallest[:last], b.smallest + "1\n", b.smallest[:last] + "-2000000000\n"} {
			if b.valid(damaged) {
				t.Errorf("%s: %q is accepted", b.name, damaged)
			}
		}
	}
}
