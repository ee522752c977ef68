package document

import (
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
)

// submissionsView is the table of a problem package.
type submissionsView struct {
	Columns []string
	Rows    []submissionRow
	Tally   string
	// Caught are the counterexamples of rejected submissions, which are no failures of the run.
	Caught []failureView
}

type submissionRow struct {
	Cells    []string
	Remark   string
	Standing standing
}

func submissionStanding(s report.Submission) standing {
	switch {
	case s.IsFault():
		return failed
	case s.WasRun():
		return passed
	}
	return untested
}

func newSubmissionsView(c *report.Campaign) *submissionsView {
	if c.Submissions == nil {
		return nil
	}
	view := &submissionsView{Columns: report.SubmissionColumns, Tally: c.Tally()}
	for _, s := range c.Submissions {
		view.Rows = append(view.Rows, submissionRow{s.Cells(), s.Remark(), submissionStanding(s)})
		if s.Failure != nil && !s.IsFault() && len(view.Caught) < maxShown {
			view.Caught = append(view.Caught, newFailureView(c, s.Failure, ""))
		}
	}
	return view
}

// addSubmissions adds a test case for each submission that has none yet, as those that failed do.
func (s *junitSuite) addSubmissions(c *report.Campaign, add func(string, junitCase)) {
	for i, each := range c.Submissions {
		var row []string
		for column, cell := range each.Cells() {
			if column > 0 && cell != "" {
				row = append(row, report.SubmissionColumns[column]+": "+cell)
			}
		}
		s.Warnings += oneLine(each.Name) + ": " + strings.Join(row, "; ") + "\n"
		test := junitCase{Output: strings.Join(row, "\n") + "\n"}
		if each.Failure != nil && i < maxTold {
			test.Output += tell(c, each.Failure)
		}
		fault := &junitFault{Message: each.Remark(), Type: each.Status}
		if each.Status == "failed" {
			continue
		}
		switch each.Status {
		case "not-caught", "disputed":
			test.Failure = fault
			s.Failures++
		case "could-not-test":
			test.Error = fault
			s.Errors++
		case "skipped":
			test.Skipped = fault
			s.Skipped++
		}
		add(each.Name, test)
	}
}

// otherFaults counts what is wrong with a package, beyond the campaign's failures. A dispute counts once.
func otherFaults(c *report.Campaign) (count int) {
	for _, s := range c.Submissions {
		if s.Status == "not-caught" || s.Status == "disputed" && s.Failure != nil {
			count++
		}
	}
	return count
}
