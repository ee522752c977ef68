// Package pkgplan makes campaigns from a problem package, and tests each of its submissions with them.
//
// The official tests come first: they show which accepted submissions can be trusted, and give the time
// limit. New inputs then go to the accepted submissions together, and to each rejected one that is left.
package pkgplan

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

type (
	campaign = harness.Campaign[string, string]
	solver   = harness.Solver[string, string]
	job      = harness.Job[string, string]
	outcome  = harness.Outcome[string]
	failure  = harness.Failure[string, string]
	result   = harness.Result[string, string]
)

// Plan is a package whose programs are built.
type Plan struct {
	// Options are the project's, with the time limit that holds.
	Options harness.Options
	// Spec is that of a .ctd validator or of --spec, or nil.
	Spec *spec.Spec

	project   project.Project
	pkg       *problempkg.Package
	why       project.Purpose
	remark    func(string)
	workspace *program.Workspace
	scratch   string // for the copies of programs

	submissions []*submission
	trusted     []*submission // the accepted ones that give the answers, in order of preference
	tests       []*test       // smallest first
	judge       *judge        // of new inputs
	inputs      campaign      // only what draws and validates

	// doubt says why a new input may be illegal, or be judged wrongly. It is empty if it cannot.
	doubt string
	// onlyOfficial says why no input but an official test can be judged.
	onlyOfficial string

	mu       sync.Mutex
	unsolved *harness.Lead[string, string]
}

// submission is one solution, and what is known of it so far.
type submission struct {
	problempkg.Submission
	built  *program.Program // nil if it is skipped or does not build
	listed bool             // it is under test, and not only of help in testing another
	row    Row
	// runs are of the official tests, in their order, up to the first on which it fails.
	runs []outcome
}

// Open builds a package's programs, and runs the official tests as far as a command needs that.
// It tells remark how the package is set up. The caller must close the plan, even beside an error.
func Open(ctx context.Context, from project.Project, why project.Purpose, remark func(string)) (p *Plan, err error) {
	p = &Plan{Options: from.Options, project: from, pkg: from.Package, why: why, remark: remark}
	for _, note := range p.pkg.Unsupported {
		remark("not supported: " + note)
	}
	p.scratch, err = os.MkdirTemp("", "duipai-package-")
	if err != nil {
		return p, err
	}
	config := from.Workspace
	config.Notify, config.TimeLimit = remark, max(config.TimeLimit, supportTime/10)
	p.workspace, err = program.Open(config)
	if err != nil {
		return p, err
	}
	steps := []func(context.Context) error{p.loadTests, p.useValidators}
	if why.Needs(program.Generator) {
		steps = append(steps, p.useGenerators)
	}
	if why.Judges() {
		steps = append(steps, p.buildJudges, p.buildSubmissions, p.answerTests, p.measure, p.chooseTrusted)
	}
	for _, step := range steps {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			return p, cmp.Or(ctx.Err(), err)
		}
	}
	return p, nil
}

// Close ends the plan's programs and removes its temporary files.
func (p *Plan) Close() error {
	var err error
	if p.workspace != nil {
		err = p.workspace.Close()
	}
	return errors.Join(err, os.RemoveAll(p.scratch))
}

// Campaign is for the commands that need only one. Its candidates are the user's own, or else the accepted submissions.
func (p *Plan) Campaign() (harness.Campaign[string, string], error) {
	switch {
	case p.why == project.ToGenerate && p.inputs.Gen == nil:
		return p.inputs, errors.New("the package has no generator, and no validator to vouch for other inputs")
	case p.why == project.ToValidate && p.inputs.Validate == nil:
		return p.inputs, errors.New("the package has no validator that can be used")
	case !p.why.Judges():
		return p.inputs, nil
	}
	return p.campaign(p.judge, p.where(func(s *submission) bool { return s.listed && s.Expected.MustPass() })), nil
}

// PathOf returns where in the package the submission with a name is.
func (p *Plan) PathOf(name string) string {
	if p.pkg.Protocol == program.Kattis {
		return "submissions/" + name
	}
	return name
}

func (p *Plan) campaign(j *judge, candidates []*submission) campaign {
	c := p.inputs
	c.Reference, c.Judge = p.majority(j), j.compare
	if len(candidates) == 1 && p.isKnownWrong(candidates[0]) {
		c.Reference = p.unanimous(j)
	}
	c.ReferenceID = p.trusted[0].built.ID()
	for _, s := range candidates {
		c.Candidates = append(c.Candidates, j.candidate(s))
	}
	return c
}

func (p *Plan) isKnownWrong(s *submission) bool {
	if p.failedTest(s) != nil && !s.Expected.Permits(s.runs[len(s.runs)-1].Verdict) {
		return true
	}
	return s.Expected.MustFail()
}

// where lists the submissions that were built and pass a test.
func (p *Plan) where(wanted func(*submission) bool) []*submission {
	return slices.DeleteFunc(slices.Clone(p.submissions), func(s *submission) bool { return s.built == nil || !wanted(s) })
}

// inParallel does the work for each item, with as many workers as a campaign has.
func inParallel[T any](p *Plan, items []T, work func(T) error) error {
	var group errgroup.Group
	group.SetLimit(cmp.Or(p.Options.Jobs, runtime.GOMAXPROCS(0)))
	for _, item := range items {
		group.Go(func() error { return work(item) })
	}
	return group.Wait()
}
