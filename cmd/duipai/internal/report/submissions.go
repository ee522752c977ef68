package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-runewidth"

	"github.com/duipai/duipai/harness"
)

// Submission is what a run found out about one solution of a problem package.
type Submission struct {
	Name, Expected string
	// Status is as-expected, failed, disputed, not-caught, skipped or could-not-test.
	Status string
	// Failure is the smallest input on which it fails, or nil.
	Failure *harness.Failure[string, string]
	// Allowed is a verdict that it got on CaughtBy, and is free to get.
	Allowed harness.Verdict
	// CaughtBy is the smallest official test on which it fails, or "".
	CaughtBy string
	Note     string
}

// IsFault reports whether the submission is not what its setter says.
func (s Submission) IsFault() bool {
	return s.Status == "failed" || s.Status == "disputed" || s.Status == "not-caught"
}

// WasRun is false for one that was skipped, or could not be tested.
func (s Submission) WasRun() bool { return s.IsFault() || s.Status == "as-expected" }

// FoundFault reports whether the campaign calls for exit status 1.
func (c *Campaign) FoundFault() bool {
	return len(c.Failures) > 0 || slices.ContainsFunc(c.Submissions, Submission.IsFault)
}

// Found is the verdict, or what stands in its place.
func (s Submission) Found() string {
	switch {
	case s.Status == "disputed":
		return s.Status
	case s.Failure != nil:
		return string(s.Failure.Verdict)
	case s.Allowed != "":
		return string(s.Allowed)
	case s.WasRun():
		return "accepted"
	}
	return s.Status
}

// SubmissionColumns head the cells of [Submission.Cells].
var SubmissionColumns = []string{"submission", "expected", "found", "smallest counterexample", "official tests"}

// Cells is the submission's row of the table, safe to show.
func (s Submission) Cells() []string {
	const shown = 24 // bytes of an input
	counterexample, official := "", ""
	if f := s.Failure; f != nil {
		counterexample, official = humanize.Bytes(uint64(len(f.Input))), "miss it"
		if len(f.Input) <= shown {
			counterexample = strconv.Quote(strings.TrimSuffix(f.Input, "\n"))
		}
	}
	if s.CaughtBy != "" {
		official = "catch it: " + strings.TrimPrefix(s.CaughtBy, "data/")
	} else if s.Status == "not-caught" {
		official = "miss it"
	}
	return []string{Line(s.Name), s.Expected, s.Found(), counterexample, Line(official)}
}

// Remark is what else there is to say of the submission, in one line.
func (s Submission) Remark() string {
	first, _, _ := strings.Cut(s.Note, "\n")
	if s.Status == "not-caught" {
		first = "it should fail, but no input made it"
	}
	return Line(strings.TrimSuffix(first, ":"))
}

// Tally sums up the table in one line.
func (c *Campaign) Tally() string {
	counts, missed := map[string]int{}, 0
	for _, s := range c.Submissions {
		counts[s.Status]++
		if s.Failure != nil && s.CaughtBy == "" && s.Status != "disputed" {
			missed++
		}
	}
	var parts []string
	for _, status := range []string{"failed", "disputed", "not-caught", "could-not-test", "as-expected", "skipped"} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", strings.ReplaceAll(status, "-", " ")))
		}
	}
	text := strings.Join(parts, ", ") + ", after the official tests and " + count(c.Cases-c.Discarded, "new case")
	if missed > 0 {
		text += "; the official tests miss " + count(missed, "failure")
	}
	return text
}

func (t *Terminal) submissions(c *Campaign) []string {
	rows := [][]string{append(slices.Clone(SubmissionColumns), "")}
	for _, s := range c.Submissions {
		rows = append(rows, append(s.Cells(), s.Remark()))
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(cell))
		}
	}
	table := make([]string, len(rows))
	for i, row := range rows {
		for column, cell := range row {
			if i > 0 && column == len(row)-2 && row[column-1]+cell == "" { // a remark may use the empty cells
				table[i] = strings.TrimRight(table[i], " ") + "  " + row[column+1]
				break
			}
			table[i] += runewidth.FillRight(cell, widths[column]+2)
		}
		table[i] = strings.TrimRight(table[i], " ")
	}
	table[0] = t.paint(bold, table[0])
	for i, s := range c.Submissions {
		if s.IsFault() {
			table[i+1] = t.paint(red, table[i+1])
		} else if !s.WasRun() || s.Failure != nil && s.CaughtBy == "" {
			table[i+1] = t.paint(yellow, table[i+1])
		}
	}
	for _, s := range c.Submissions {
		if f := s.Failure; f != nil && f.Path != "" && !s.IsFault() {
			table = append(table, safef("saved for %s: %s", s.Name, f.Path))
		}
	}
	verdict := t.paint(green, "ok  ")
	if c.FoundFault() {
		verdict = t.paint(red, "FAIL")
	} else if c.Err != nil {
		verdict = t.paint(yellow, "??  ")
	}
	table = append(table, verdict+safef(" %s: %s", c.Name, c.Tally()))
	for _, line := range c.Covered() {
		table = append(table, "     "+Line(line))
	}
	return table
}

type jsonSubmission struct {
	Name           string       `json:"name"`
	Expected       string       `json:"expected"`
	Found          string       `json:"found"`
	Status         string       `json:"status"`
	OfficialCatch  bool         `json:"official_tests_catch"`
	CaughtBy       string       `json:"caught_by,omitempty"`
	Counterexample *jsonFailure `json:"counterexample"`
	Note           string       `json:"note,omitempty"`
}

func submissionsJSON(all []Submission) (entries []jsonSubmission) {
	for _, s := range all {
		entry := jsonSubmission{s.Name, s.Expected, s.Found(), s.Status, s.CaughtBy != "", s.CaughtBy, nil, s.Note}
		if s.Failure != nil {
			entry.Counterexample = new(toJSON(*s.Failure))
		}
		entries = append(entries, entry)
	}
	return entries
}
