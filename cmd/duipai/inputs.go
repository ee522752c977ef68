package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen"
)

func genCommand() *cobra.Command {
	command, s := inputCommand(toGenerate, &cobra.Command{
		Use:     "gen [PROBLEM | DIR] --seed S --case I",
		Short:   "Print one of the inputs that a campaign draws",
		Example: "  duipai gen knight --seed 7 --case 120",
	}, (*settings).printCase)
	s.drawFlags()
	return command
}

func validateCommand() *cobra.Command {
	command, s := inputCommand(toValidate, &cobra.Command{
		Use:     "validate [PROBLEM | DIR] --input FILE",
		Short:   "Check that an input is legal",
		Example: "  duipai validate knight --input test.in",
	}, (*settings).validateInput)
	s.flags.StringVar(&s.input, "input", "-", "the input `FILE`, or - for stdin")
	return command
}

func inputCommand(why purpose, command *cobra.Command, act func(*settings, context.Context, *plan) error) (*cobra.Command, *settings) {
	s := &settings{flags: command.Flags()}
	s.inputFlags()
	command.Args = cobra.MaximumNArgs(1)
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		targets, picked, err := s.resolve(why, args)
		if err != nil {
			return err
		}
		ctx, stop := interruptible()
		defer stop()
		terminal := report.NewTerminal(os.Stderr)
		if why == toGenerate && !s.given("seed") {
			terminal.Seed(uint64(s.seed))
		}
		terminal.Picked(picked)
		p := plan{remark: func(remark string) { terminal.Remark("duipai", remark) }}
		defer func() { err = cmp.Or(ctx.Err(), err, p.close()) }()
		if err := s.prepare(ctx, &p, targets[0], why); err != nil {
			return err
		}
		return act(s, ctx, &p)
	}
	return command, s
}

func (s *settings) printCase(ctx context.Context, p *plan) error {
	drawer := gen.NewDrawer[string](p.Gen)
	defer drawer.Close()
	text, err := drawer.Draw(ctx, gen.Case{Seed: p.options.Seed, Index: uint64(s.index), MaxSize: p.options.MaxSize, Full: s.full})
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

func (s *settings) validateInput(ctx context.Context, p *plan) error {
	text, err := readText(s.input)
	if err != nil {
		return err
	}
	_, complaint, err := p.Validate(ctx, text)
	if err != nil || complaint == "" {
		return err
	}
	if s.input != "-" {
		complaint = s.input + ": " + complaint
	}
	report.Error(os.Stderr, errors.New(complaint))
	return foundFailure
}
