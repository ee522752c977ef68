package program

import (
	"context"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/duipai/duipai/harness"
)

// Judging is how one campaign's solvers are judged: by a checker, an interactor, both or neither.
// With either, use its Judge and CheckPass in the campaign.
type Judging struct {
	Checker, Interactor *Program
	Protocol            Protocol
	// OwnAnswers means that the candidates are the reference, so agreeing with its answer shows nothing.
	OwnAnswers bool

	mu       sync.Mutex
	runs     uint
	samples  []sample
	differed bool // some output was not the reference's
}

// A sample is a candidate's run, kept to test the judges with.
type sample struct {
	candidate *Program
	job       harness.Job[string, string]
	output    string
}

// noRecord stands for the output of an interaction that left none, which must not pass for two silent solvers.
const noRecord = "accepted\n"

// Reference returns a program as the campaign's reference.
func (j *Judging) Reference(p *Program) harness.Solver[string, string] {
	solver := j.solver(p)
	// Java and Rust wrap around by their own rules, so an overflow accuses no candidate. It does put an answer in doubt.
	if language := p.artifact.Language; j.Interactor == nil && (language == "java" || language == "rust") {
		solver.Sanitized, solver.MayWrap = (&sanitizedSolver{original: p}).launch, true
	}
	return solver
}

func (j *Judging) solver(p *Program) harness.Solver[string, string] {
	if j.Interactor == nil {
		return p.Solver()
	}
	talker := p.against(j.Interactor, j.Protocol)
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		outcome, err := talker.Launch(ctx, job)
		if outcome.Verdict == "" && j.Checker == nil && strings.TrimSpace(outcome.Output) == "" {
			outcome.Output = noRecord
		}
		return outcome, err
	}
	return harness.Solver[string, string]{Name: talker.Name, Launch: launch}
}

// Candidate returns a program as one of the campaign's candidates.
func (j *Judging) Candidate(p *Program) harness.Solver[string, string] {
	solver := j.solver(p)
	switch {
	case j.Interactor == nil && j.Checker == nil:
		return solver
	case j.Interactor == nil && j.Protocol == Kattis:
		solver = p.checkedBy(j.Checker)
	}
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		outcome, err := solver.Launch(ctx, job)
		if err == nil && outcome.Verdict == "" && !job.Alone {
			j.observe(sample{p, job, outcome.Output})
		}
		return outcome, err
	}
	return harness.Solver[string, string]{Name: solver.Name, Launch: launch, Sanitized: j.sanitized(p)}
}

// sanitized is nil for a candidate that cannot run without its interactor.
func (j *Judging) sanitized(p *Program) func(context.Context, harness.Job[string, string]) (harness.Outcome[string], error) {
	if j.Interactor != nil {
		return nil
	}
	return p.Solver().Sanitized
}

// observe keeps the first runs, and then ever rarer ones, as later inputs are larger.
func (j *Judging) observe(s sample) {
	const kept = 6
	j.mu.Lock()
	defer j.mu.Unlock()
	j.runs++
	j.differed = j.differed || s.output != s.job.Expected
	switch {
	case len(j.samples) < kept:
		j.samples = append(j.samples, s)
	case bits.OnesCount(j.runs) == 1:
		j.samples = append(slices.Delete(j.samples, 0, 1), s)
	}
}

// Judge is a Campaign's Judge. An interactor has had its say by then, and further passes are run by [Judging.Candidate].
func (j *Judging) Judge(ctx context.Context, input, expected, got string) (complaint string, err error) {
	if j.Checker == nil {
		return "", nil
	}
	err = j.Checker.withSlot(ctx, func(ctx context.Context, s slot) error {
		complaint, err = s.check(ctx, j.Protocol, input, expected, got)
		return err
	})
	return complaint, err
}
