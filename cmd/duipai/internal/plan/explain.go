package plan

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// Explain adds to a failure's notes what the set-up has to do with it.
func (p *Plan) Explain(f *harness.Failure[string, string]) {
	for _, note := range []string{p.looserComparison(f), p.limitOfMinimizing(f)} {
		if note != "" {
			f.Notes = append(f.Notes, note)
		}
	}
}

// limitOfMinimizing says why a failure that only a generator program vouches for may not be the smallest.
func (p *Plan) limitOfMinimizing(f *harness.Failure[string, string]) string {
	generator := p.first(program.Generator)
	if generator == nil || p.Validate != nil || f.Origin == nil || f.Flaky || p.Project.Options.NoShrink {
		return ""
	}
	limit := "the generator's randomness could not be taken over, so trying further seeds was all that could be done"
	if generator.Steerable() {
		limit = "sizes that the generator fixes stay"
	}
	return limit + "; --spec or --validator can go further"
}

// allowance is a difference between outputs that a statement may allow.
type allowance struct {
	difference, flag string
	allow            func(*harness.Comparison)
}

// looserComparison names the fewest flags under which a wrong answer would be right, if there are any.
func (p *Plan) looserComparison(f *harness.Failure[string, string]) string {
	strict := p.Project.Comparison
	if f.Verdict != harness.WrongAnswer || !f.Answered || strict.Exact || p.Project.Problem != nil || p.Project.Has(program.Checker, program.Interactor) {
		return ""
	}
	tolerance := roundingOf(f.Expected, f.Output)
	allowances := []allowance{
		{"case", "--ignore-case", func(c *harness.Comparison) { c.IgnoreCase = true }},
		{"rounding", "--float-tolerance " + tolerance, func(c *harness.Comparison) { c.Tolerance, _ = strconv.ParseFloat(tolerance, 64) }},
		{"line breaks", "--compare tokens", func(c *harness.Comparison) { c.Tokens = true }},
		{"order", "--compare unordered", func(c *harness.Comparison) { c.Unordered = true }},
	}
	for _, chosen := range subsets(len(allowances)) {
		loose := strict
		var differences, flags []string
		for i, a := range allowances {
			if chosen>>i&1 == 1 {
				a.allow(&loose)
				differences, flags = append(differences, a.difference), append(flags, a.flag)
			}
		}
		if _, _, differ := loose.FirstDifference(f.Expected, f.Output); !differ {
			return fmt.Sprintf("the outputs differ only in %s; if the problem allows that, pass %s", strings.Join(differences, " and "), strings.Join(flags, " "))
		}
	}
	return ""
}

// subsets lists the non-empty subsets of n things as bits, smallest first.
func subsets(n int) (sets []uint) {
	for set := uint(1); set < 1<<n; set++ {
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b uint) int { return bits.OnesCount(a) - bits.OnesCount(b) })
	return sets
}

// roundingOf returns the usual tolerance, or a wider one if one output merely prints fewer digits than the other.
func roundingOf(expected, got string) string {
	const usual = 6
	a, b := mostDecimals(expected), mostDecimals(got)
	if fewer := min(a, b); a != b && 1 < fewer && fewer < usual {
		return fmt.Sprint("1e-", fewer)
	}
	return fmt.Sprint("1e-", usual)
}

func mostDecimals(output string) (most int) {
	for token := range strings.FieldsSeq(output) {
		_, fraction, _ := strings.Cut(token, ".")
		most = max(most, len(fraction))
	}
	return most
}
