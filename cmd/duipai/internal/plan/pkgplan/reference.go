package pkgplan

import (
	"context"
	"slices"

	"github.com/duipai/duipai/harness"
)

const mostVoters = 3

func (p *Plan) voters() []*submission { return p.trusted[:min(len(p.trusted), mostVoters)] }

// ask has one voter answer an input. It fails if a checker rejects its output even as its own answer.
func (p *Plan) ask(ctx context.Context, j *judge, voter *submission, job job) (outcome, error) {
	run, err := j.judging.Reference(voter.built).Launch(ctx, job)
	if err == nil && run.Verdict == "" && len(p.trusted) > 1 {
		run = j.checkAlone(ctx, job.Input, run)
	}
	return run, err
}

// majority is the reference for finding out whether the accepted submissions disagree.
// It asks the voters in turn until two agree. If no two do, the first answer stands.
func (p *Plan) majority(j *judge) solver {
	launch := func(ctx context.Context, job job) (outcome, error) {
		var answers, failures []outcome
		for _, voter := range p.voters() {
			run, err := p.ask(ctx, j, voter, job)
			if err != nil || run.Verdict == harness.TimeLimit && len(answers) == 0 {
				return run, err // the others are slower still
			}
			if run.Verdict != "" {
				failures = append(failures, run)
				continue
			}
			agreed := slices.IndexFunc(answers, func(earlier outcome) bool { return j.agree(ctx, job.Input, earlier.Output, run.Output) })
			if agreed >= 0 {
				return answers[agreed], nil
			}
			if p.pkg.Interactor != nil {
				return run, nil // it has been vouched for
			}
			answers = append(answers, run)
		}
		if len(answers) == 0 {
			p.noteUnsolved(job.Input, failures[0])
			return outcome{}, harness.ErrDecline
		}
		return answers[0], nil
	}
	return solver{Name: p.trusted[0].Name, Launch: launch}
}

// unanimous is the reference for a submission that is known to be wrong, where only a counterexample is wanted.
// It declines an input on which a voter fails or disagrees, as that one may be illegal or have another answer.
func (p *Plan) unanimous(j *judge) solver {
	launch := func(ctx context.Context, job job) (outcome, error) {
		first, err := p.ask(ctx, j, p.trusted[0], job)
		if err != nil || first.Verdict == harness.TimeLimit {
			return first, err
		}
		if first.Verdict != "" {
			return outcome{}, harness.ErrDecline
		}
		for _, voter := range p.voters()[1:] {
			run, err := p.ask(ctx, j, voter, job)
			switch {
			case err != nil:
				return run, err
			case run.Verdict == harness.TimeLimit:
				return first, nil
			case run.Verdict != "" || p.pkg.Interactor == nil && !j.agree(ctx, job.Input, first.Output, run.Output):
				return outcome{}, harness.ErrDecline
			}
		}
		return first, nil
	}
	return solver{Name: p.trusted[0].Name, Launch: launch}
}

// noteUnsolved keeps the smallest input on which every voter fails. That is likelier a gap in the validators than a bug in them all.
func (p *Plan) noteUnsolved(input string, first outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unsolved == nil || len(input) < len(p.unsolved.Input) {
		p.unsolved = &harness.Lead[string, string]{
			Failure: failure{Outcome: first, Candidate: p.trusted[0].Name, Input: input, Original: input},
			Doubt:   "every accepted submission that was asked fails on this input, so the validators may be letting an illegal one through",
		}
	}
}
