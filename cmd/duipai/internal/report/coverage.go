package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/duipai/duipai/harness"
)

var stageNames = map[string]string{"small": "small inputs", "climb": "the climb", "limits": "the limits"}

// Covered says in a few plain lines what a staged run has tried.
func (c *Campaign) Covered() (said []string) {
	covered := c.Coverage
	if covered == nil {
		return nil
	}
	if covered.Exhausted {
		said = append(said, "tried every legal input")
	}
	said = append(said, c.reached()...)
	if covered.Alone != nil {
		line := "alone at " + Sizes(covered.Alone) + ", for crashes, time and memory"
		if covered.Sanitized > 0 {
			line += "; " + count(covered.Sanitized, "input") + " under the sanitizers too"
		}
		said = append(said, line)
	}
	if slowest := covered.Slowest; slowest != nil && slowest.Sizes != nil {
		said = append(said, fmt.Sprintf("slowest %s, at %s: %s", usage(slowest), Sizes(slowest.Sizes), Command(c.PrintSlowest)))
	}
	if narrowed := covered.Cases["narrowed"]; narrowed > 0 {
		said = append(said, count(narrowed, "case")+" had the generator's draws steered to narrow, repeated or extreme values")
	}
	var missed []string
	for _, stage := range covered.NotReached {
		missed = append(missed, stageNames[stage])
	}
	if missed != nil {
		said = append(said, "not reached: "+strings.Join(missed, ", "))
	}
	return said
}

// reached says up to which sizes the candidates passed.
func (c *Campaign) reached() (said []string) {
	if c.Coverage == nil {
		return nil
	}
	for _, reach := range c.Coverage.Compared {
		line := "compared up to " + Sizes(reach.Sizes)
		if len(c.Timings) <= len(c.Candidates) && !c.Checked {
			line = "ran up to " + Sizes(reach.Sizes)
		}
		switch {
		case reach.AtLimits:
			line += ", the limits"
		case reach.End != "":
			line += ", where the reference " + reach.End
		}
		said = append(said, line)
	}
	return said
}

// Sizes writes sizes in the problem's own names.
func Sizes(sizes []harness.Size) string {
	const most = 6
	var parts []string
	for _, size := range sizes[:min(len(sizes), most)] {
		parts = append(parts, size.Name+" = "+humanize.Comma(size.Value))
	}
	return strings.Join(parts, ", ")
}

func usage(run *harness.Timed) string {
	switch {
	case run.TimedOut:
		return "over " + run.Took.String()
	case run.Memory == 0:
		return brief(run.Took).String()
	}
	return brief(run.Took).String() + " and " + humanize.IBytes(uint64(run.Memory))
}

// Growth says, a line for each size, how a candidate's time grows.
func Growth(f *failure) (said []string) {
	for i := range f.Growth {
		said = append(said, Sizes(f.Growth[i].Sizes)+": "+usage(&f.Growth[i]))
	}
	return said
}
