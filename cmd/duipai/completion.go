package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/harness/catalog"
)

// addCompletions teaches the shell a command's arguments and the values of its flags.
func addCompletions(command *cobra.Command) {
	switch command.Name() {
	case "run", "replay":
		command.ValidArgsFunction = completeProblems(true)
	case "shrink", "gen", "validate", "solve", "list":
		command.ValidArgsFunction = completeProblems(false)
	case "completion":
		command.Example = "  source <(duipai completion bash)"
		for _, shell := range command.Commands() {
			shell.Example = "  duipai completion " + shell.Name()
		}
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"solver":   completeSolvers,
		"compare":  cobra.FixedCompletions([]string{"lines", "tokens", "unordered", "exact"}, cobra.ShellCompDirectiveNoFileComp),
		"protocol": cobra.FixedCompletions([]string{"testlib", "kattis"}, cobra.ShellCompDirectiveNoFileComp),
	} {
		if command.Flags().Lookup(flag) != nil {
			_ = command.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that is missing
		}
	}
}

func completeProblems(several bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
		switch {
		case len(args) == 0 && project.IsFolder(typed):
			return nil, cobra.ShellCompDirectiveFilterDirs
		case len(args) > 0 && (!several || args[0] == "all" || project.IsFolder(args[0])):
			return nil, cobra.ShellCompDirectiveNoFileComp
		case len(args) == 0 && several:
			names = append(names, cobra.CompletionWithDesc("all", "every built-in problem"))
		}
		for _, problem := range catalog.All() {
			if !slices.Contains(args, problem.Name) {
				names = append(names, cobra.CompletionWithDesc(problem.Name, problem.Summary))
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

func completeSolvers(_ *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		if problem, found := catalog.Find(args[0]); found {
			names = append(problem.Solvers(), catalog.Reference)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
