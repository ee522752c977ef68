package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func runCommand() *cobra.Command {
	command, _ := campaignCommand(project.ToRun, &cobra.Command{
		Use:   "run [DIR] [NAME | FILE... | PROBLEM... | all]",
		Short: "Compare candidates with a reference on random inputs",
		Example: `  duipai run                          # the files of this folder
  duipai run A --watch                # one problem of several, on each save
  duipai run sol.cpp brute.py gen.cpp
  duipai run -c sol.cpp -r brute.py --spec in.spec --duration 1m
  duipai run buses -c my.cpp          # a built-in problem`,
	}, drawFlags, budgetFlags, shrinkFlags)
	return command
}

func replayCommand() *cobra.Command {
	command, in := campaignCommand(project.ToReplay, &cobra.Command{
		Use:     "replay [DIR] [NAME | FILE... | PROBLEM... | all]",
		Short:   "Run the saved cases, or tests of your own",
		Example: "  duipai replay -c sol.cpp\n  duipai replay --input tests\n  duipai replay all --corpus contest-data",
	})
	in.flags.StringVar(&in.input, "input", "", "in place of the corpus, the input or the folder of tests at this `PATH`")
	return command
}

func shrinkCommand() *cobra.Command {
	command, in := campaignCommand(project.ToShrink, &cobra.Command{
		Use:     "shrink [DIR] [NAME | FILE... | PROBLEM] --input FILE",
		Short:   "Minimize a failing input that you already have",
		Example: "  duipai shrink -c sol.cpp -r brute.py --spec in.spec --input big.in",
	}, shrinkFlags)
	in.flags.StringVar(&in.input, "input", "", "the failing input `FILE`, or - for stdin")
	_ = command.MarkFlagRequired("input")
	return command
}

func campaignCommand(why project.Purpose, command *cobra.Command, more ...flagGroup) (*cobra.Command, *invocation) {
	in := newInvocation(why, command, slices.Concat([]flagGroup{solverFlags, inputFlags, judgeFlags}, more, []flagGroup{buildFlags, runnerFlags, reportFlags})...)
	command.RunE = func(_ *cobra.Command, args []string) error { return in.test(args) }
	in.reportEarlyErrors(command)
	return command, in
}

// test runs one campaign for each project, and reports on them.
func (in *invocation) test(args []string) error {
	projects, err := in.load(args)
	if err != nil {
		return err
	}
	if err := in.claimReportFiles(); err != nil {
		return err
	}
	if in.why == project.ToReplay && slices.Equal(args, []string{"all"}) {
		projects = slices.DeleteFunc(projects, hasNoSavedCase) // a corpus may lack some problems
		if len(projects) == 0 {
			return fmt.Errorf("%s has no saved case of any built-in problem", in.settings.Corpus)
		}
	}
	var input string
	if in.why == project.ToShrink {
		input, err = textfile.Read(in.input)
		if err != nil {
			return err
		}
	}
	if in.why == project.ToReplay && in.input != "" {
		tests, err := project.FindTests(in.input)
		if err != nil {
			return err
		}
		for i := range projects {
			projects[i].Options.Tests = tests
		}
	}
	ctx, stop := interruptible()
	defer stop()
	terminal := report.NewTerminal(os.Stdout)
	if in.settings.JSON {
		terminal = report.NewTerminal(os.Stderr)
	}
	if in.settings.Watch {
		return in.watch(ctx, terminal, args)
	}
	return in.testAll(ctx, terminal, projects, input)
}

func (in *invocation) testAll(ctx context.Context, terminal *report.Terminal, projects []project.Project, input string) error {
	if in.why == project.ToRun {
		terminal.Seed(uint64(in.settings.Seed))
	}
	tellOfPicks(terminal, projects[0])
	var campaigns []report.Campaign
	for i := 0; i < len(projects) && ctx.Err() == nil; i++ {
		c := in.testOne(ctx, terminal, projects[i], input)
		terminal.Campaign(c)
		campaigns = append(campaigns, c)
	}
	return in.conclude(ctx, campaigns)
}

func (in *invocation) testOne(ctx context.Context, terminal *report.Terminal, tested project.Project, input string) (c report.Campaign) {
	c = report.Campaign{Name: tested.Name, Command: string(in.why), Seed: tested.Options.Seed}
	terminal.Status(c.Name, "building")
	remark := func(remark string) {
		c.Remarks = append(c.Remarks, remark)
		terminal.Remark(c.Name, remark)
	}
	p, err := plan.Build(ctx, tested, in.why, remark)
	if err != nil {
		c.Err = err
		return c
	}
	terminal.Status(c.Name, "running")
	describe(&c, p)
	options := p.Project.Options
	options.Progress = func(progress harness.Progress) { terminal.Progress(c.Name, progress) }
	if in.settings.Verbose {
		options.Judged = terminal.Judged
	}
	switch {
	case p.Package != nil && in.why == project.ToRun:
		runPackage(ctx, terminal, &c, p, options)
	case in.watching != nil:
		c.Result, c.Err = in.watching.run(ctx, p, options, remark)
	case in.why == project.ToShrink:
		c.Result, c.Err = p.Shrink(ctx, input, options)
	case in.why == project.ToReplay:
		c.Result, c.Err = p.Replay(ctx, options)
	default:
		c.Result, c.Err = p.Run(ctx, options)
	}
	if c.Coverage != nil && c.Coverage.Slowest != nil {
		c.PrintSlowest = in.printCommand(p, c.Coverage.Slowest.Origin)
	}
	for i, failure := range c.Failures {
		if p.Package == nil { // the advice is about flags that a package has no use for
			p.Explain(&c.Failures[i])
		}
		c.Repeats = append(c.Repeats, in.repeatCommand(p, failure))
		c.Outputs = append(c.Outputs, keepOutput(failure, in.why, c.Outputs))
	}
	if err := p.Close(); err != nil {
		c.Warnings = append(c.Warnings, fmt.Sprint("could not clean up: ", err))
	}
	return c
}

// describe adds what the reports need to know of a campaign's set-up.
func describe(c *report.Campaign, p *plan.Plan) {
	if p.Project.Problem != nil {
		c.Problem = p.Project.Problem.Name
	}
	c.Spec, c.KeepGoing = p.Spec, p.Project.Options.KeepGoing
	c.Comparison, c.Checked = p.Project.Comparison, p.Project.Has(program.Checker, program.Interactor)
	for _, candidate := range p.Candidates {
		c.Candidates = append(c.Candidates, candidate.Name)
	}
}

// keepOutput puts an exchange, or a long wrong answer, beside its case, where a report that cuts it can point.
func keepOutput(f harness.Failure[string, string], why project.Purpose, taken []string) (path string) {
	const shortBytes, shortLines = 60, 3
	path = strings.TrimSuffix(f.Path, ".in") + ".got"
	short := len(f.Output) <= shortBytes && strings.Count(f.Output, "\n") <= shortLines
	if f.Exchange == "" && (short || f.Verdict != harness.WrongAnswer) || why == project.ToReplay || f.Path == "" || slices.Contains(taken, path) ||
		os.WriteFile(path, []byte(cmp.Or(f.Exchange, f.Output)), 0o666) != nil {
		return ""
	}
	return path
}

func hasNoSavedCase(p project.Project) bool {
	paths, err := corpus.List(p.Options.Corpus)
	return err == nil && len(paths) == 0
}

// conclude writes the reports, and returns the exit status.
func (in *invocation) conclude(ctx context.Context, campaigns []report.Campaign) error {
	var status, trouble error
	for _, c := range campaigns {
		if c.Err != nil {
			trouble = errors.Join(trouble, fmt.Errorf("%s: %w", c.Name, c.Err))
		}
	}
	switch {
	case ctx.Err() != nil:
		status, trouble = interrupted, errors.New("interrupted")
	case slices.ContainsFunc(campaigns, func(c report.Campaign) bool { return c.FoundFault() }):
		status = foundFailure
	case trouble != nil:
		status = couldNotTest
	}
	status, trouble = in.finishReportFiles(campaigns, status, trouble)
	if in.settings.JSON {
		if err := report.JSON(os.Stdout, campaigns, trouble); err != nil {
			report.Error(os.Stderr, err)
			return couldNotTest
		}
	}
	return status
}
