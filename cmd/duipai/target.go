package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/catalog"
)

// target is what a command's arguments name: a built-in problem, or else a folder.
type target struct {
	problem *catalog.Problem
	dir     string
}

func isFolder(arg string) bool {
	return arg == "." || arg == ".." || strings.ContainsAny(arg, "/"+string(filepath.Separator))
}

func findTargets(args []string) ([]target, error) {
	switch {
	case len(args) == 0:
		return []target{{dir: "."}}, nil
	case len(args) == 1 && isFolder(args[0]):
		info, err := os.Stat(args[0])
		if err == nil && !info.IsDir() {
			err = fmt.Errorf("%s is not a folder; a solution goes after -c", args[0])
		}
		return []target{{dir: args[0]}}, err
	case slices.ContainsFunc(args, isFolder):
		return nil, errors.New("name one folder, or built-in problems")
	case slices.Contains(args, "all"):
		if len(args) > 1 {
			return nil, errors.New("all takes no other problem beside it")
		}
		args = problemNames()
	}
	var targets []target
	for _, name := range args {
		problem, err := findProblem(name)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target{problem: &problem, dir: "."})
	}
	return targets, nil
}

func findProblem(name string) (catalog.Problem, error) {
	problem, found := catalog.Find(name)
	if found {
		return problem, nil
	}
	hint := suggestion(name, problemNames(), "duipai list shows them")
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		hint = "for the folder, write ./" + name
	} else if err == nil {
		hint = "a solution goes after -c"
	}
	return problem, fmt.Errorf("there is no problem %q; %s", name, hint)
}

func problemNames() []string {
	var names []string
	for _, problem := range catalog.All() {
		names = append(names, problem.Name)
	}
	return names
}
