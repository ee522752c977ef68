package report

import (
	"fmt"
	"slices"

	"github.com/duipai/duipai/harness"
)

// lead shows a disagreement that accuses nobody, in less room than a failure gets.
func (t *Terminal) lead(c *Campaign, l *lead) []string {
	const inputRows = 12 // the reader has to work the case out
	what := "differs from the expected output"
	if l.Verdict != harness.WrongAnswer {
		what = "ends with " + l.Detail
	}
	short := window{rows: outputRows, focus: unmarked}
	report := slices.Concat([]string{
		t.paint(yellow, "lead") + safef(" %s: on this input %s %s", c.Name, l.Candidate, what),
		"     " + safef("it is no verdict, since %s", l.Doubt),
	}, t.excerpt(fmt.Sprintf("input (%s)", count(len(l.Input), "byte")), Fold(l.Input), l.Path, window{rows: inputRows, focus: unmarked}))
	if l.Verdict == harness.WrongAnswer {
		if l.Answered {
			report = append(report, t.excerpt("expected", l.Expected, "", short)...)
		}
		report = append(report, t.excerpt("got", l.Output, "", short)...)
	}
	if l.Path != "" {
		report = append(report, t.label("saved")+Line(l.Path))
	}
	return report
}
