package program

import (
	"context"

	"github.com/duipai/duipai/harness"
)

// Solver runs the program on an input and takes what it prints. Its name is the Source's text.
func (p *Program) Solver() harness.Solver[string, string] {
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		end, err := p.solve(ctx, job)
		return end.Outcome, err
	}
	solver := harness.Solver[string, string]{Name: p.source.Text, Launch: launch}
	if p.artifact.Language == "c" || p.artifact.Language == "cpp" {
		solver.Sanitized = (&sanitizedSolver{original: p}).launch
	}
	return solver
}

func (p *Program) solve(ctx context.Context, job harness.Job[string, string]) (ending, error) {
	return p.run(ctx, call{args: p.command.args, input: job.Input, timeLimit: job.TimeLimit, plain: job.Confirming})
}
