package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen"
)

func genCommand() *cobra.Command {
	command, s := inputCommand(&cobra.Command{
		Use:     "gen [PROBLEM | DIR] --seed S --case I",
		Short:   "Print one of the inputs that a campaign draws",
		Example: "  duipai gen knight --seed 7 --case 120",
	}, (*settings).printCase)
	s.drawFlags()
	return command
}

func validateCommand() *cobra.Command {
	command, s := inputCommand(&cobra.Command{
		Use:     "validate [PROBLEM | DIR] --input FILE",
		Short:   "Check that an input is legal",
		Example: "  duipai validate knight --input test.in",
	}, (*settings).validateInput)
	s.flags.StringVar(&s.input, "input", "-", "the input `FILE`, or - for stdin")
	return command
}

func inputCommand(command *cobra.Command, act func(*settings, context.Context, *plan) error) (*cobra.Command, *settings) {
	s := &settings{flags: command.Flags()}
	command.Args = cobra.MaximumNArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		t, err := findTarget(args)
		if err != nil {
			return err
		}
		if err := s.check(); err != nil {
			return err
		}
		p, err := s.plan(t, toRun)
		if err != nil {
			return err
		}
		return act(s, command.Context(), &p)
	}
	return command, s
}

func (s *settings) printCase(ctx context.Context, p *plan) error {
	if !s.given("seed") {
		report.NewTerminal(os.Stderr).Seed(p.options.Seed)
	}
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
