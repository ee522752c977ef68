package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/suggest"
	"github.com/duipai/duipai/harness/catalog"
)

// IsFolder reports whether an argument is written as a path.
func IsFolder(arg string) bool {
	return arg == "." || arg == ".." || strings.ContainsAny(arg, "/"+string(filepath.Separator))
}

// findTargets returns what a command's arguments name: built-in problems, or else a folder.
func findTargets(args []string) (dir string, problems []catalog.Problem, err error) {
	switch {
	case len(args) == 1 && IsFolder(args[0]):
		info, err := os.Stat(args[0])
		if err == nil && !info.IsDir() {
			err = fmt.Errorf("%s is not a folder; a solution goes after -c", args[0])
		}
		return args[0], nil, err
	case slices.ContainsFunc(args, IsFolder):
		return "", nil, errors.New("name one folder, or built-in problems")
	case slices.Equal(args, []string{"all"}):
		return ".", catalog.All(), nil
	case slices.Contains(args, "all"):
		return "", nil, errors.New("all takes no other problem beside it")
	}
	for _, name := range args {
		problem, err := FindProblem(name)
		if err != nil {
			return "", nil, err
		}
		problems = append(problems, problem)
	}
	return ".", problems, nil
}

// FindProblem returns the built-in problem with a name.
func FindProblem(name string) (catalog.Problem, error) {
	problem, found := catalog.Find(name)
	if found {
		return problem, nil
	}
	hint := suggest.Nearest(name, problemNames(), "duipai list shows them")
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
