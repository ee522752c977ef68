package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/runner"
)

const (
	// A Kattis output validator asks for another run of the solver by leaving its input in this file.
	nextPassFile = "nextpass.in"
	maxPasses    = 100

	earlierFeedback = "feedback" // in the slot's home, between passes
)

// A pass runs a solver once, and has the judge in a slot rule on it.
type pass func(ctx context.Context, judge slot, job harness.Job[string, string]) (harness.Outcome[string], error)

// inPasses repeats a pass for as long as the judge p asks for another. Its feedback folder lasts through them all.
func (p *Program) inPasses(ctx context.Context, protocol Protocol, job harness.Job[string, string], run pass) (outcome harness.Outcome[string], err error) {
	err = p.withSlot(ctx, func(ctx context.Context, judge slot) error {
		for number := 1; number <= maxPasses; number++ {
			earlier := outcome
			if outcome, err = run(ctx, judge, job); err != nil {
				return err
			}
			outcome.Took, outcome.Memory = max(outcome.Took, earlier.Took), max(outcome.Memory, earlier.Memory) // limits hold for each pass
			if outcome.Verdict != "" && number > 1 {
				outcome.Detail = fmt.Sprintf("pass %d, on the input %q: %s", number, runner.OneLine(job.Input[:min(len(job.Input), runner.StderrKept)]), outcome.Detail)
			}
			if outcome.Verdict != "" || !judge.asksForPass(protocol) {
				return nil
			}
			if job.Input, err = judge.takeNextInput(); err != nil {
				return fmt.Errorf("preparing the next pass of %s: %w", p.title(), err)
			}
		}
		return fmt.Errorf("%s asks for more than %d passes", p.title(), maxPasses)
	})
	return outcome, err
}

func (s slot) asksForPass(protocol Protocol) bool {
	return protocol == Kattis && runner.IsFile(filepath.Join(s.feedback(), nextPassFile))
}

// takeNextInput also readies the slot for another run.
func (s slot) takeNextInput() (string, error) {
	path := filepath.Join(s.feedback(), nextPassFile)
	input, err := runner.ReadFile(path, s.pool.Limits.Output)
	earlier := s.Keep(earlierFeedback)
	return input, errors.Join(err, os.Remove(path), os.RemoveAll(earlier), os.Rename(s.feedback(), earlier), s.Reset())
}

// checkedBy is the program as a solver whose output a Kattis checker judges, in as many passes as that asks for.
func (p *Program) checkedBy(checker *Program) harness.Solver[string, string] {
	solver := p.Solver()
	run := func(ctx context.Context, judge slot, job harness.Job[string, string]) (harness.Outcome[string], error) {
		outcome, err := solver.Launch(ctx, job)
		if err != nil || outcome.Verdict != "" || job.Alone {
			return outcome, err
		}
		complaint, err := judge.check(ctx, Kattis, job.Input, job.Expected, outcome.Output)
		outcome.Judged = true
		return rejected(outcome, complaint), err
	}
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		return checker.inPasses(ctx, Kattis, job, run)
	}
	return harness.Solver[string, string]{Name: solver.Name, Launch: launch}
}
