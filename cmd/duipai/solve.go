package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/harness"
)

func solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "solve PROBLEM",
		Short:   "Answer a built-in problem, from stdin to stdout",
		Example: "  echo 31 | duipai solve powercows",
		Args:    cobra.ExactArgs(1),
	}
	name := command.Flags().String("solver", "", "reference, or a technique's `NAME` (default the fastest)")
	command.RunE = func(command *cobra.Command, args []string) error {
		problem, err := project.FindProblem(args[0])
		if err != nil {
			return err
		}
		solver, err := problem.Solver(cmp.Or(*name, problem.Solvers()[0]))
		if err != nil {
			return err
		}
		text, err := textfile.Read("-")
		if err != nil {
			return err
		}
		if _, complaint, err := problem.Campaign().Validate(command.Context(), text); complaint != "" || err != nil {
			return cmp.Or(err, errors.New(complaint))
		}
		answer, err := solver.Solve(command.Context(), text)
		if errors.Is(err, harness.ErrDecline) {
			return fmt.Errorf("the input takes more search than the solver %s allows itself", solver.Name)
		}
		if err == nil {
			_, err = fmt.Print(answer)
		}
		return err
	}
	return command
}
