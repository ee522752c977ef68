package pkgplan

import (
	"context"
	"fmt"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

type comparison = func(ctx context.Context, input, expected, got string) (complaint string, err error)

// judge rules on outputs, with one set of arguments.
type judge struct {
	judging *program.Judging
	// comparisons must all accept an output. The first is judging's checker, if it has one.
	comparisons []comparison
}

func (j *judge) compare(ctx context.Context, input, expected, got string) (string, error) {
	return compareAll(ctx, j.comparisons, input, expected, got)
}

func compareAll(ctx context.Context, comparisons []comparison, input, expected, got string) (string, error) {
	for _, compare := range comparisons {
		complaint, err := compare(ctx, input, expected, got)
		if complaint != "" || err != nil {
			return complaint, err
		}
	}
	return "", nil
}

// candidate returns a submission as a solver that has its own output judged.
func (j *judge) candidate(s *submission) solver {
	inner := j.judging.Candidate(s.built)
	launch := func(ctx context.Context, job job) (outcome, error) {
		run, err := inner.Launch(ctx, job)
		if err != nil || run.Verdict != "" || job.Alone {
			return run, err
		}
		left := j.comparisons
		if run.Judged && j.judging.Checker != nil && j.judging.Interactor == nil {
			left = left[1:]
		}
		run.Judged = true
		complaint, err := compareAll(ctx, left, job.Input, job.Expected, run.Output)
		if complaint != "" {
			run.Verdict, run.Detail = harness.WrongAnswer, complaint
		}
		return run, err
	}
	return solver{Name: s.Name, Launch: launch}
}

// buildJudges gives each test the judge for its arguments. New inputs get the one that most tests have.
func (p *Plan) buildJudges(ctx context.Context) error {
	judges, uses := map[string]*judge{}, map[*judge]int{}
	for _, t := range p.tests {
		key := strings.Join(t.JudgeArgs, "\x00")
		if judges[key] == nil {
			j, err := p.newJudge(ctx, t.JudgeArgs)
			if err != nil {
				return err
			}
			judges[key] = j
		}
		t.judge = judges[key]
		uses[t.judge]++
		if uses[t.judge] > uses[p.judge] {
			p.judge = t.judge
		}
	}
	if len(judges) > 1 {
		p.doubt = "the tests differ in their arguments for the output validator, and a new input belongs to no group"
	}
	var err error
	if p.judge == nil {
		p.judge, err = p.newJudge(ctx, nil)
	}
	return err
}

func (p *Plan) newJudge(ctx context.Context, args []string) (j *judge, err error) {
	build := func(each problempkg.Program, role program.Role) (*program.Program, error) {
		each.Args = args
		built, err := p.build(ctx, each, role)
		if err != nil {
			return nil, fmt.Errorf("the %s %s: %w", role, each.Name, err)
		}
		return built, nil
	}
	j = &judge{judging: &program.Judging{Protocol: p.pkg.Protocol}}
	if p.pkg.Interactor != nil {
		j.judging.Interactor, err = build(*p.pkg.Interactor, program.Interactor)
		if err != nil {
			return nil, err
		}
	}
	for i, each := range p.pkg.Checkers {
		checker, err := build(each, program.Checker)
		if err != nil && p.pkg.Comparison != nil {
			break // it is a standard one
		} else if err != nil {
			return nil, err
		}
		if i == 0 {
			j.judging.Checker = checker
		}
		j.comparisons = append(j.comparisons, (&program.Judging{Checker: checker, Protocol: p.pkg.Protocol}).Judge)
	}
	switch {
	case j.comparisons != nil:
	case p.pkg.Comparison != nil:
		j.comparisons = []comparison{p.pkg.Comparison.Judge}
	case p.pkg.Interactor == nil:
		standard, err := problempkg.DefaultValidator(args)
		j.comparisons = []comparison{standard.Judge}
		return j, err
	}
	return j, nil
}

// checkAlone fails a run whose output a checker rejects even as its own answer.
func (j *judge) checkAlone(ctx context.Context, input string, run outcome) outcome {
	complaint, err := j.compare(ctx, input, run.Output, run.Output)
	if err != nil {
		complaint = err.Error()
	}
	if complaint != "" {
		run.Verdict, run.Detail = harness.WrongAnswer, complaint
	}
	return run
}

// agree takes a checker's error for disagreement: it fails when an output is better than the answer.
func (j *judge) agree(ctx context.Context, input, a, b string) bool {
	if a == b {
		return true
	}
	complaint, err := j.compare(ctx, input, a, b)
	return complaint == "" && err == nil
}
