package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/gen"
)

func genCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "gen [PROBLEM | DIR] --seed S --case I",
		Short:   "Print one of the inputs that a campaign draws",
		Example: "  duipai gen knight --seed 7 --case 120",
	}
	in := newInvocation(project.ToGenerate, command, inputFlags, drawFlags, buildFlags)
	command.RunE = func(_ *cobra.Command, args []string) error { return in.withPlan(args, in.printCase) }
	return command
}

func validateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "validate [PROBLEM | DIR] --input FILE",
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

func (in *invocation) printCase(ctx context.Context, p *plan.Plan) error {
	options := p.Project.Options
	drawer := gen.NewDrawer[string](p.Gen)
	defer drawer.Close()
	text, err := drawer.Draw(ctx, gen.Case{Seed: options.Seed, Index: uint64(in.settings.Case), MaxSize: options.MaxSize, Full: options.Full})
	if err != nil {
		return err
	}
	if p.Validate != nil {
		canonical, complaint, err := p.Validate(ctx, text)
		if err != nil {
			return err
		}
		if complaint != "" {
			return fmt.Errorf("a campaign discards this case, as it is not valid: %s", complaint)
		}
		text = canonical
	}
	_, err = fmt.Print(text)
	return err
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
