package document

import (
	_ "embed" // the page's template and style
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/report/drawing"
	"github.com/duipai/duipai/harness"
)

//go:embed page.html
var pageTemplate string

//go:embed page.css
var pageStyle string

// What keeps a page small: its campaigns share these.
const (
	maxShown  = 24  // failures in full
	maxListed = 240 // further ones, in a line each
)

type page struct {
	Style     template.CSS
	Headline  string
	Standing  standing
	Trouble   *excerpt
	Campaigns []campaignView
}

type campaignView struct {
	Name, Outline     string
	Standing          standing
	Summary           []fact
	Covered, Warnings []string
	Trouble           *excerpt
	Submissions       *submissionsView
	Solvers           []solverView
	Times             *drawing.Figure
	Failures          []failureView
	Listed            []failureView
	Unlisted          int
}

type solverView struct {
	Name, Series, Median, Worst, Memory string
	Standing                            standing // "" for the reference
}

type failureView struct {
	Verdict, Candidate, Detail, Path, Repeat string
	Doubt                                    string // of a lead
	Flaky, Unjudged                          bool
	Input                                    section
	Answers, Stderr                          []section
	Facts                                    []fact
	Figures                                  []drawing.Figure
	Steps                                    *drawing.Figure
	Sizes                                    string
}

// HTML writes the page of --html. Trouble, if not nil, belongs to no one campaign.
func HTML(w io.Writer, campaigns []report.Campaign, trouble error) error {
	layout, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{Style: template.CSS(pageStyle), Trouble: troubleView(trouble), Standing: campaignStanding(&report.Campaign{Err: trouble})}
	failures := 0
	for i := range campaigns {
		view := newCampaignView(&campaigns[i], len(campaigns))
		if view.Standing == failed || p.Standing == passed {
			p.Standing = view.Standing
		}
		p.Campaigns, failures = append(p.Campaigns, view), failures+len(campaigns[i].Failures)+otherFaults(&campaigns[i])
	}
	p.Headline = map[standing]string{
		passed: "No failure found", failed: count(failures, "failure"), untested: "Could not test", unfinished: "Interrupted",
	}[p.Standing]
	return layout.Execute(w, p)
}

// Class names a standing in the page's style.
func (s standing) Class() string {
	if s == passed || s == failed {
		return string(s)
	}
	return "unsure"
}

func troubleView(err error) *excerpt {
	if err == nil {
		return nil
	}
	return new(head(cause(err)))
}

func newCampaignView(c *report.Campaign, among int) campaignView {
	view := campaignView{
		Name: oneLine(c.Name), Standing: campaignStanding(c), Outline: count(c.Cases, "case"), Summary: summary(c),
		Trouble: troubleView(c.Err), Solvers: solvers(c), Times: drawing.Times(c.Sizes, c.Timings),
	}
	view.Submissions = newSubmissionsView(c)
	for _, line := range c.Covered() {
		view.Covered = append(view.Covered, oneLine(line))
	}
	for _, warning := range slices.Concat(c.Remarks, c.Warnings) {
		view.Warnings = append(view.Warnings, oneLine(warning))
	}
	for i := range c.Failures {
		f := &c.Failures[i]
		switch {
		case i < max(maxShown/among, 1):
			view.Failures = append(view.Failures, newFailureView(c, f, repeatCommand(c, i)))
		case len(view.Listed) < maxListed/among:
			view.Listed = append(view.Listed, failureHeading(f))
		default:
			view.Unlisted++
		}
	}
	for i := range c.Leads {
		lead := newFailureView(c, &c.Leads[i].Failure, "")
		lead.Doubt = oneLine(c.Leads[i].Doubt)
		view.Failures = append(view.Failures, lead)
	}
	if c.Unjudged != nil {
		unjudged := newFailureView(c, c.Unjudged, "")
		unjudged.Unjudged = true
		view.Failures = append(view.Failures, unjudged)
	}
	return view
}

func summary(c *report.Campaign) (known []fact) {
	if c.Candidates == nil && c.Err != nil {
		return nil
	}
	add := func(name, value string, worthSaying bool) {
		if worthSaying {
			known = append(known, fact{name, value})
		}
	}
	number := func(n uint64) string { return humanize.Comma(int64(n)) }
	sizes := count(c.Largest, "byte")
	if c.Smallest < c.Largest {
		sizes = humanize.Comma(int64(c.Smallest)) + " to " + sizes
	}
	add("cases", number(c.Cases), true)
	add("distinct", number(c.Distinct), c.Cases > 0)
	add("failing", number(c.Failing), c.Failing > 0)
	add("discarded", number(c.Discarded), c.Discarded > 0)
	add("saved cases", number(c.Replayed), c.Replayed > 0)
	add("input size", sizes, len(c.Sizes) > 0)
	add("commonest answer", fmt.Sprintf("%d%% of cases", int(100*c.SameAnswers)), c.SameAnswers >= 0.01 && len(c.Sizes) > 1)
	add("time", drawing.Duration(c.Elapsed), c.Elapsed > 0)
	add("seed", fmt.Sprint(c.Seed), c.Command == "run")
	return known
}

func solvers(c *report.Campaign) (views []solverView) {
	references := len(c.Timings) - len(c.Candidates)
	for i, timing := range c.Timings {
		view := solverView{oneLine(timing.Solver), drawing.Series(i), drawing.Duration(timing.Median), drawing.Duration(timing.Worst), "", ""}
		if timing.Memory > 0 {
			view.Memory = humanize.IBytes(uint64(timing.Memory))
		}
		if i >= references {
			view.Standing = candidateStanding(c, timing.Solver)
		}
		views = append(views, view)
	}
	return views
}

func failureHeading(f *failure) failureView {
	return failureView{Verdict: string(f.Verdict), Candidate: oneLine(f.Candidate), Detail: oneLine(f.Detail), Path: oneLine(f.Path), Flaky: f.Flaky}
}

func newFailureView(c *report.Campaign, f *failure, repeat string) failureView {
	view := failureHeading(f)
	view.Input, view.Answers, view.Stderr = sections(c, f)
	view.Repeat, view.Facts = repeat, facts(f)
	view.Figures = drawing.Input(c.Problem, c.Spec, f.Input)
	view.Steps, view.Sizes = drawing.Steps(f.Steps, f.ShrinkRuns), sizesOnTheWay(f.Steps)
	return view
}

// sizesOnTheWay lists the sizes that an input went through.
func sizesOnTheWay(steps []harness.Step) string {
	const atEachEnd = 6
	var sizes []string
	for _, step := range steps {
		sizes = append(sizes, humanize.Comma(int64(step.Bytes)))
	}
	if sizes = slices.Compact(sizes); len(sizes) > 2*atEachEnd+1 {
		sizes = slices.Replace(sizes, atEachEnd, len(sizes)-atEachEnd, "…")
	}
	return count(max(len(steps)-1, 0), "step") + ": " + strings.Join(sizes, " → ") + " bytes"
}
