package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
)

// Terminal tells a person what campaigns do and find. It is safe for concurrent use.
type Terminal struct{ screen }

// NewTerminal returns a Terminal that writes to out.
func NewTerminal(out *os.File) *Terminal {
	t := new(Terminal)
	t.open(out)
	return t
}

// Seed prints the seed, before anything else.
func (t *Terminal) Seed(seed uint64) { t.write(fmt.Sprint("seed ", seed)) }

// Picked tells of files that were found in the folder, as the flags that would name them.
func (t *Terminal) Picked(flags []string, why string) {
	t.write("picked " + Command(flags) + t.paint(faint, safef(" (%s)", why)))
}

// Clear starts a new screen, or in a file, a new paragraph.
func (t *Terminal) Clear() {
	if t.lively {
		t.write()
		fmt.Fprint(t.out, "\x1b[H\x1b[2J")
	} else {
		t.write("")
	}
}

// Remark tells how a campaign is set up.
func (t *Terminal) Remark(campaign, remark string) { t.write(safef("%s: %s", campaign, remark)) }

// Status shows what a campaign is doing, until there is more to say.
func (t *Terminal) Status(campaign, doing string) { t.setStatus(safef("%s: %s", campaign, doing)) }

// Progress shows how far a campaign has got.
func (t *Terminal) Progress(campaign string, p harness.Progress) {
	if p.Minimizing != "" {
		t.Status(campaign, fmt.Sprintf("%s; minimizing: %s after %s", p.Minimizing, count(p.Best.Bytes, "byte"), count(p.Best.Runs, "run")))
	} else if p.Cases > 0 {
		stage := map[string]string{"small": "small inputs: ", "limits": "at the limits: ", "narrowed": "steered draws: "}[p.Stage]
		if p.Stage == "climb" {
			stage = "climbing, size " + humanize.Comma(p.Size) + ": "
		}
		t.Status(campaign, stage+fmt.Sprintf("%s, %s a second, %d%% distinct, %v",
			count(p.Cases, "case"), rate(p.Cases, p.Elapsed), 100*p.Distinct/p.Cases, p.Elapsed.Truncate(time.Second)))
	}
}

// Judged prints the line of one case.
func (t *Terminal) Judged(j harness.Judgement) {
	verdict := cmp.Or(string(j.Verdict), "ok")
	if j.Discarded {
		verdict = "discarded"
	}
	t.write(safef("%s: %s %v", cmp.Or(j.Path, fmt.Sprint("case ", j.Index)), verdict, brief(j.Took)))
}

// Campaign prints a campaign's result.
func (t *Terminal) Campaign(c Campaign) {
	t.write()
	for _, warning := range c.Warnings {
		t.write(t.paint(yellow, safef("%s: warning: %s", c.Name, warning)))
	}
	for i := range c.Leads {
		t.write(t.lead(&c, &c.Leads[i])...)
	}
	for i := range c.Failures {
		t.write(t.failure(&c, i)...)
	}
	if c.Submissions != nil {
		t.write(t.submissions(&c)...)
	} else if len(c.Failures) > 1 || len(c.Failures) > 0 && c.Failing > 1 && c.KeepGoing {
		t.write(safef("%s: %s above; %d of %s failed", c.Name, count(len(c.Failures), "different failure"), c.Failing, count(c.Cases, "case")))
	}
	switch {
	case errors.Is(c.Err, context.Canceled):
		t.write(safef("%s: interrupted after %s", c.Name, count(c.Cases, "case")))
	case c.Err != nil:
		if c.Unjudged != nil {
			t.write(t.unjudged(&c)...)
		}
		Error(os.Stderr, c.Err)
	case len(c.Failures) == 0 && c.Submissions == nil:
		t.write(t.pass(&c)...)
	}
}

func (t *Terminal) pass(c *Campaign) []string {
	const indent, nearlyAll, enoughToTell = "     ", 0.95, 20
	headline := fmt.Sprintf("%s in %v (%s a second), %d distinct", count(c.Cases, "case"), brief(c.Elapsed), rate(c.Cases, c.Elapsed), c.Distinct)
	if c.Discarded > 0 {
		headline += fmt.Sprintf(", %d discarded", c.Discarded)
	}
	switch {
	case c.Command == "shrink":
		headline = "the input does not fail, so there is nothing to minimize"
	case c.Command == "replay":
		headline = fmt.Sprintf("%d of %s passed", c.Replayed, count(c.Cases, "saved case"))
	case c.Replayed > 0:
		headline += ", and " + count(c.Replayed, "saved case")
	}
	if c.Coverage != nil && c.Coverage.Samples > 0 {
		headline += ", and " + count(c.Coverage.Samples, "sample")
	}
	report := []string{t.paint(green, "ok") + safef("   %s: %s", c.Name, headline)}
	for _, line := range c.Covered() {
		report = append(report, indent+Line(line))
	}
	if len(c.Sizes) == 0 {
		return report
	}

	inputs := fmt.Sprintf("%sinputs of %d to %d bytes, median %d", indent, c.Smallest, c.Largest, slices.Sorted(slices.Values(c.Sizes))[len(c.Sizes)/2])
	if c.Smallest == c.Largest {
		inputs = indent + "inputs of " + count(c.Smallest, "byte")
	}
	switch {
	case c.SameAnswers == 0 || len(c.Sizes) < enoughToTell:
	case c.SameAnswers >= nearlyAll:
		inputs += "; " + t.paint(yellow, fmt.Sprintf("nearly all answers were the same (%d%%)", int(100*c.SameAnswers)))
	default:
		inputs += "; the answers vary"
	}
	report = append(report, inputs)
	widest := 0
	for _, timing := range c.Timings {
		widest = max(widest, runewidth.StringWidth(Line(timing.Solver)))
	}
	for _, timing := range c.Timings {
		line := fmt.Sprintf("%s%s  median %-7v worst %v", indent, runewidth.FillRight(Line(timing.Solver), widest), brief(timing.Median), brief(timing.Worst))
		if timing.Memory > 0 {
			line += ", " + humanize.IBytes(uint64(timing.Memory))
		}
		report = append(report, line)
	}
	return report
}

// Saved prints a case from the corpus, whole.
func (t *Terminal) Saved(path string, c corpus.Case) {
	t.write(t.paint(bold, Line(strings.TrimSpace(strings.Join([]string{path, c.Notes.Candidate, c.Notes.Verdict, c.Notes.Detail}, "  ")))))
	t.write(t.block("input", lines(c.Input))...)
	if c.Answered {
		t.write(t.block("answer", lines(c.Answer))...)
	}
}

func count[N int | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func rate(cases uint64, elapsed time.Duration) string {
	perSecond := float64(cases) / max(elapsed, 1).Seconds()
	if perSecond < 10 {
		return fmt.Sprintf("%.1f", perSecond)
	}
	return fmt.Sprintf("%.0f", perSecond)
}

// brief rounds a duration to three digits.
func brief(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit)
}
