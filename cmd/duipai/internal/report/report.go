// Package report presents the results of campaigns to people and to programs.
package report

import (
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

type (
	failure = harness.Failure[string, string]
	lead    = harness.Lead[string, string]
)

// Campaign is a campaign's result, with what is needed to tell of it.
type Campaign struct {
	harness.Result[string, string]
	Name       string
	Command    string // run, replay or shrink
	Seed       uint64
	Comparison harness.Comparison
	Checked    bool       // a checker or an interactor judges, and not Comparison
	Outputs    []string   // for each failure, the file that has the candidate's output, if one does
	Remarks    []string   // how it was set up, where the user may not expect that
	Repeats    [][]string // for each failure, the words of a command that repeats it
	// PrintSlowest is the words of a command that prints the slowest input.
	PrintSlowest []string
	Err          error // why it could not test, or was cut short

	// Submissions is the table of a problem package, and nil for any other campaign.
	Submissions []Submission

	Candidates []string // their names; nil if it could not start
	KeepGoing  bool
	Problem    string     // the built-in one, if any
	Spec       *spec.Spec // of the inputs, if any
}
