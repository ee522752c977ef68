package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/crashid"
	"github.com/duipai/duipai/harness/internal/runner"
)

// Solver runs the program on an input and takes what it prints. Its name is the Source's text.
func (p *Program) Solver() harness.Solver[string, string] {
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		end, err := p.solve(ctx, job)
		return p.outcomeOf(end), err
	}
	solver := harness.Solver[string, string]{Name: p.source.Text, Launch: launch}
	if p.pool.HasInPlace() {
		solver.LaunchBatch = p.solveBatch
	}
	if p.isNative() {
		solver.Sanitized = (&sanitizedSolver{original: p}).launch
	}
	return solver
}

func (p *Program) solve(ctx context.Context, job harness.Job[string, string]) (runner.Ending, error) {
	return p.pool.Run(ctx, runner.Call{Args: p.command.args, Input: job.Input, TimeLimit: job.TimeLimit, Plain: job.Confirming})
}

func (p *Program) solveBatch(ctx context.Context, inputs []string, passed func(int, harness.Outcome[string])) {
	if !p.pool.TakesBatches() {
		return
	}
	calls := make([]runner.Call, len(inputs))
	for i, input := range inputs {
		calls[i] = runner.Call{Args: p.command.args, Input: input, TimeLimit: p.pool.Limits.Time}
	}
	p.pool.RunBatch(ctx, calls, func(i int, end *runner.Ending) { passed(i, p.outcomeOf(*end)) })
}

func (p *Program) outcomeOf(end runner.Ending) harness.Outcome[string] {
	if end.Verdict == runner.RuntimeError || end.Verdict == runner.MemoryLimit {
		end.Detail = p.withOwnLine(end.Detail, end.LongStderr)
	}
	return harness.Outcome[string]{
		Output: end.Output, Verdict: harness.Verdict(end.Verdict), Detail: end.Detail, Stderr: end.Stderr,
		Took: end.Took, Memory: end.Peak, InputUnread: end.InputUnread,
	}
}

// withOwnLine adds the line of the user's code that a crash report names.
func (p *Program) withOwnLine(detail, stderr string) string {
	name, line, _ := strings.Cut(crashid.Place(stderr), ":")
	files := p.Files()
	isOwn := slices.ContainsFunc(files, func(path string) bool { return filepath.Base(path) == name })
	switch {
	case name == "", !isOwn && p.isNative(): // an assertion in a library's header
		return detail
	case !isOwn && p.artifact.Language == "java": // it was compiled under the name of its public class
		name = filepath.Base(files[0])
	}
	if strings.Contains(detail, name+":"+line) {
		return detail
	}
	return detail + " (at " + runner.OneLine(name) + ":" + line + ")"
}
