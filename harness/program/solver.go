package program

import (
	"context"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/runner"
)

// Solver runs the program on an input and takes what it prints. Its name is the Source's text.
func (p *Program) Solver() harness.Solver[string, string] {
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		end, err := p.solve(ctx, job)
		return outcomeOf(end), err
	}
	solver := harness.Solver[string, string]{Name: p.source.Text, Launch: launch}
	if p.isNative() {
		solver.Sanitized = (&sanitizedSolver{original: p}).launch
	}
	return solver
}

func (p *Program) solve(ctx context.Context, job harness.Job[string, string]) (runner.Ending, error) {
	return p.pool.Run(ctx, runner.Call{Args: p.command.args, Input: job.Input, TimeLimit: job.TimeLimit, Plain: job.Confirming})
}

func outcomeOf(end runner.Ending) harness.Outcome[string] {
	return harness.Outcome[string]{
		Output: end.Output, Verdict: harness.Verdict(end.Verdict), Detail: end.Detail, Stderr: end.Stderr,
		Took: end.Took, Memory: end.Peak, InputUnread: end.InputUnread,
	}
}
