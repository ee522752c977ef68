package program

import (
	"context"

	"github.com/duipai/duipai/harness"
)

// Solver runs the program on an input and takes what it prints. Its name is the Source's text.
func (p *Program) Solver() harness.Solver[string, string] {
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		end, err := p.run(ctx, call{args: p.command.args, input: job.Input, timeLimit: job.TimeLimit, plain: job.Confirming})
		return end.Outcome, err
	}
	return harness.Solver[string, string]{Name: p.source.Text, Launch: launch}
}
