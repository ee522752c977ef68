package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
)

func validateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "validate [DIR] [NAME | PROBLEM] --input FILE",
		Short:   "Check that an input is legal",
		Example: "  duipai validate knight --input test.in",
	}
	in := newInvocation(project.ToValidate, command, inputFlags, buildFlags)
	in.flags.StringVar(&in.input, "input", "-", "the input `FILE`, or - for stdin")
	command.RunE = func(_ *cobra.Command, args []string) error { return in.withPlan(args, in.validateInput) }
	return command
}

// withPlan acts on the one project that the arguments name.
func (in *invocation) withPlan(args []string, act func(context.Context, *plan.Plan) error) error {
	projects, err := in.load(args)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	terminal := report.NewTerminal(os.Stderr)
	if in.why == project.ToGenerate && !in.settings.Given("seed") {
		terminal.Seed(uint64(in.settings.Seed))
	}
	tellOfPicks(terminal, projects[0])
	p, err := plan.Build(ctx, projects[0], in.why, func(remark string) { terminal.Remark("duipai", remark) })
	if err == nil {
		err = cmp.Or(act(ctx, p), p.Close())
	}
	return cmp.Or(ctx.Err(), err)
}

func (in *invocation) validateInput(ctx context.Context, p *plan.Plan) error {
	text, err := textfile.Read(in.input)
	if err != nil {
		return err
	}
	_, complaint, err := p.Validate(ctx, text)
	if err != nil || complaint == "" {
		return err
	}
	if in.input != "-" {
		complaint = in.input + ": " + complaint
	}
	report.Error(os.Stderr, errors.New(complaint))
	return foundFailure
}
