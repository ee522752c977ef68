package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// runPackage tests each submission of a problem package, and fills in the table of them.
func runPackage(ctx context.Context, terminal *report.Terminal, c *report.Campaign, p *plan.Plan, options harness.Options) {
	result, rows, err := p.Package.Run(ctx, options, func(doing string) { terminal.Status(c.Name, doing) })
	c.Result, c.Err, c.Checked = result, err, true
	c.Candidates, c.Submissions = nil, []report.Submission{} // the table tells of them
	for _, row := range rows {
		c.Submissions = append(c.Submissions, report.Submission(row))
	}
}

// packageRepeat returns the words of a command that shows the failure of a package's submission again.
func (in *invocation) packageRepeat(p *plan.Plan, f harness.Failure[string, string]) []string {
	candidate := f.Candidate
	if !p.Project.Has(program.Candidate) {
		candidate = filepath.Join(p.Project.Dir, p.Package.PathOf(f.Candidate))
	}
	words := slices.Concat([]string{"duipai", "replay"}, p.Project.Args, []string{"-c", candidate, "--input", f.Path})
	if f.Path == "" {
		words = slices.Concat([]string{"duipai", "run"}, p.Project.Args, []string{"-c", candidate, "--seed", fmt.Sprint(in.settings.Seed)})
	}
	for _, flag := range []string{"memory-limit", "output-limit", "sanitize", "cflags"} {
		if in.settings.Typed(flag) {
			words = append(words, "--"+flag+"="+in.settings.Values(flag)[0])
		}
	}
	return append(words, "--time-limit", p.Project.Options.TimeLimit.String())
}
