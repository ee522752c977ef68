package problempkg

import (
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
)

// Submission is a solution, with what its setter says of it.
type Submission struct {
	Program
	Expected Expectation
	// Trusted marks the solution whose answers count where the others do not outvote it.
	Trusted bool
	// BoundsTime means that a derived time limit must leave room for it.
	BoundsTime bool
}

// Expectation holds sets of verdicts, in which the empty verdict is a pass.
type Expectation struct {
	Permitted []harness.Verdict // on every input
	Required  []harness.Verdict // one of them on some input
}

const pass harness.Verdict = ""

var (
	// Judges count a program that runs out of memory as crashed, and differ on one that prints too much.
	wrong   = []harness.Verdict{harness.WrongAnswer, harness.OutputLimit}
	crashed = []harness.Verdict{harness.RuntimeError, harness.MemoryLimit, harness.OutputLimit}
	slow    = []harness.Verdict{harness.TimeLimit}
	passed  = []harness.Verdict{pass}

	anyFailure = slices.Concat(wrong, slow, crashed)
	anything   = slices.Concat(passed, anyFailure)
)

// Accepted is what is expected of a right solution.
func Accepted() Expectation { return Expectation{passed, anything} }

func failsWith(verdicts ...[]harness.Verdict) Expectation {
	required := slices.Concat(verdicts...)
	return Expectation{slices.Concat(passed, required), required}
}

// MustPass reports whether any failure is a fault.
func (e Expectation) MustPass() bool { return slices.Equal(e.Permitted, passed) }

// MustFail reports whether some input has to catch it.
func (e Expectation) MustFail() bool {
	return !e.MustPass() && (!slices.Contains(e.Required, pass) || !slices.Contains(e.Permitted, pass))
}

// Permits reports whether the setter foresaw a verdict.
func (e Expectation) Permits(v harness.Verdict) bool { return slices.Contains(e.Permitted, v) }

func (e Expectation) String() string {
	shown := e.Permitted
	if e.MustFail() {
		shown = intersect(e.Permitted, e.Required)
	}
	var names []string
	for _, v := range []harness.Verdict{harness.WrongAnswer, harness.TimeLimit, harness.RuntimeError, harness.MemoryLimit} {
		if slices.Contains(shown, v) && (v != harness.MemoryLimit || !slices.Contains(shown, harness.RuntimeError)) {
			names = append(names, string(v))
		}
	}
	switch {
	case len(names) == 3 && e.MustFail():
		return "rejected"
	case len(names) == 3:
		return "any"
	case !e.MustFail():
		names = append(names, "accepted")
	}
	return strings.Join(names, " or ")
}

func intersect(a, b []harness.Verdict) []harness.Verdict {
	return slices.DeleteFunc(slices.Clone(a), func(v harness.Verdict) bool { return !slices.Contains(b, v) })
}
