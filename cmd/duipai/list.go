package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/harness/catalog"
)

func listCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list [PROBLEM]",
		Short:   "List the built-in problems, or describe one",
		Example: "  duipai list\n  duipai list mayan",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listProblems()
			}
			problem, err := project.FindProblem(args[0])
			if err != nil {
				return err
			}
			_, err = fmt.Printf("%s: %s\n\n%s\nSolvers, fastest first: %s, %s.\n",
				problem.Name, problem.Summary, problem.Manual, strings.Join(problem.Solvers(), ", "), catalog.Reference)
			return err
		},
	}
}

func listProblems() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, problem := range catalog.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", problem.Name, strings.Join(problem.Solvers(), ", "), problem.Summary)
	}
	return table.Flush()
}
