package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
)

func runCommand() *cobra.Command {
	command, s := campaignCommand(toRun, &cobra.Command{
		Use:   "run [all | PROBLEM... | DIR]",
		Short: "Compare candidates with a reference on random inputs",
		Example: `  duipai run all -n 2000
  duipai run buses -c my.cpp
  duipai run -c sol.cpp -r brute.py -g gen.cpp
  duipai run -c sol.cpp -r brute.py --spec in.spec --duration 1m`,
	})
	s.drawFlags()
	s.budgetFlags()
	s.shrinkFlags()
	return command
}

func replayCommand() *cobra.Command {
	command, s := campaignCommand(toReplay, &cobra.Command{
		Use:     "replay [all | PROBLEM... | DIR]",
		Short:   "Run the saved cases against their saved answers",
		Example: "  duipai replay -c sol.cpp\n  duipai replay all --corpus contest-data",
	})
	s.flags.StringVar(&s.input, "input", "", "only the saved case with this input `FILE`")
	return command
}

func shrinkCommand() *cobra.Command {
	command, s := campaignCommand(toShrink, &cobra.Command{
		Use:     "shrink [PROBLEM | DIR] --input FILE",
		Short:   "Minimize a failing input that you already have",
		Example: "  duipai shrink -c sol.cpp -r brute.py --spec in.spec --input big.in",
		Args:    cobra.MaximumNArgs(1),
	})
	s.shrinkFlags()
	s.flags.StringVar(&s.input, "input", "", "the failing input `FILE`, or - for stdin")
	_ = command.MarkFlagRequired("input")
	return command
}

func campaignCommand(why purpose, command *cobra.Command) (*cobra.Command, *settings) {
	s := &settings{flags: command.Flags()}
	s.flags.SortFlags = false
	s.solverFlags()
	s.inputFlags()
	s.judgeFlags()
	s.runnerFlags()
	s.reportFlags()
	command.RunE = func(_ *cobra.Command, args []string) error { return s.test(why, args) }
	s.offerReportFiles(command)
	return command, s
}

// test runs one campaign for each target, and reports on them.
func (s *settings) test(why purpose, args []string) error {
	targets, picked, err := s.resolve(why, args)
	if err != nil {
		return err
	}
	if err := s.claimReportFiles(); err != nil {
		return err
	}
	if why == toReplay && slices.Equal(args, []string{"all"}) {
		if targets, err = s.withSavedCases(targets); err != nil {
			return err
		}
	}
	var input string
	if why == toShrink {
		if input, err = readText(s.input); err != nil {
			return err
		}
	}
	ctx, stop := interruptible()
	defer stop()
	terminal := report.NewTerminal(os.Stdout)
	if s.json {
		terminal = report.NewTerminal(os.Stderr)
	}
	if why == toRun {
		terminal.Seed(uint64(s.seed))
	}
	terminal.Picked(picked)
	var campaigns []report.Campaign
	for i := 0; i < len(targets) && ctx.Err() == nil; i++ {
		c := s.testOne(ctx, terminal, targets[i], why, input)
		terminal.Campaign(c)
		campaigns = append(campaigns, c)
	}
	return s.conclude(ctx, campaigns)
}

func (s *settings) testOne(ctx context.Context, terminal *report.Terminal, t target, why purpose, input string) (c report.Campaign) {
	c = report.Campaign{Name: s.nameOf(t), Command: string(why), Seed: uint64(s.seed)}
	p := plan{name: c.Name, remark: func(remark string) {
		c.Remarks = append(c.Remarks, remark)
		terminal.Remark(c.Name, remark)
	}}
	defer func() {
		if err := p.close(); err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprint("could not clean up: ", err))
		}
	}()
	terminal.Status(c.Name, "building")
	if c.Err = s.prepare(ctx, &p, t, why); c.Err != nil {
		return c
	}
	terminal.Status(c.Name, "running")
	c.Comparison, c.Checked = p.comparison, s.value("checker")+s.value("interactor") != ""
	s.describe(&c, &p, t)
	p.options.Progress = func(progress harness.Progress) { terminal.Progress(c.Name, progress) }
	if s.verbose {
		p.options.Judged = terminal.Judged
	}
	switch why {
	case toRun:
		c.Result, c.Err = p.Run(ctx, p.options)
	case toShrink:
		c.Result, c.Err = p.Shrink(ctx, input, p.options)
	case toReplay:
		p.options.Corpus = cmp.Or(s.input, p.options.Corpus)
		c.Result, c.Err = p.Replay(ctx, p.options)
	}
	for i, failure := range c.Failures {
		p.explainLimits(&c.Failures[i])
		c.Repeats = append(c.Repeats, s.repeatCommand(&p, t, why, failure))
		c.Outputs = append(c.Outputs, keepOutput(failure, why, c.Outputs))
	}
	return c
}

// keepOutput puts a long wrong answer beside its case, where a report that cuts it can point.
func keepOutput(f harness.Failure[string, string], why purpose, taken []string) (path string) {
	const shortBytes, shortLines = 60, 3
	path = strings.TrimSuffix(f.Path, ".in") + ".got"
	short := len(f.Output) <= shortBytes && strings.Count(f.Output, "\n") <= shortLines
	if short || why == toReplay || f.Verdict != harness.WrongAnswer || f.Path == "" || slices.Contains(taken, path) ||
		os.WriteFile(path, []byte(f.Output), 0o666) != nil {
		return ""
	}
	return path
}

// withSavedCases lets "replay all" work on a corpus that lacks some problems.
func (s *settings) withSavedCases(targets []target) ([]target, error) {
	targets = slices.DeleteFunc(targets, func(t target) bool {
		paths, err := corpus.List(filepath.Join(s.corpus, s.nameOf(t)))
		return err == nil && len(paths) == 0
	})
	if len(targets) == 0 {
		return nil, fmt.Errorf("%s has no saved case of any built-in problem", s.corpus)
	}
	return targets, nil
}

// conclude writes the reports, and returns the exit status.
func (s *settings) conclude(ctx context.Context, campaigns []report.Campaign) error {
	var status, trouble error
	for _, c := range campaigns {
		if c.Err != nil {
			trouble = errors.Join(trouble, fmt.Errorf("%s: %w", c.Name, c.Err))
		}
	}
	switch {
	case ctx.Err() != nil:
		status, trouble = interrupted, errors.New("interrupted")
	case slices.ContainsFunc(campaigns, func(c report.Campaign) bool { return len(c.Failures) > 0 }):
		status = foundFailure
	case trouble != nil:
		status = couldNotTest
	}
	status, trouble = s.finishReportFiles(campaigns, status, trouble)
	if s.json {
		if err := report.JSON(os.Stdout, campaigns, trouble); err != nil {
			report.Error(os.Stderr, err)
			return couldNotTest
		}
	}
	return status
}
