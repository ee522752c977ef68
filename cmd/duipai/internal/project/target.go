package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/roles"
	"github.com/duipai/duipai/cmd/duipai/internal/suggest"
	"github.com/duipai/duipai/harness/catalog"
	"github.com/duipai/duipai/harness/program"
)

// IsFolder reports whether an argument is written as a path.
func IsFolder(arg string) bool {
	return arg == "." || arg == ".." || strings.ContainsAny(arg, "/"+string(filepath.Separator))
}

// target is what a command's arguments name: built-in problems, or else a folder.
type target struct {
	problems []catalog.Problem
	dir      string
	name     string   // of one problem among the folder's
	files    []string // programs and specs, whose roles are still to be found
}

func findTarget(args []string) (target, error) {
	t := target{dir: "."}
	if slices.Contains(args, "all") {
		if len(args) > 1 {
			return t, errors.New("all takes no other problem beside it")
		}
		t.problems = catalog.All()
		return t, nil
	}
	for i, arg := range args {
		if err := t.add(arg, i == 0); err != nil {
			return t, err
		}
	}
	if len(t.problems) > 0 && (t.dir != "." || t.name != "" || slices.Contains(args, ".")) {
		return t, errors.New("name one folder, or built-in problems")
	}
	return t, nil
}

func (t *target) add(arg string, first bool) error {
	problem, builtIn := catalog.Find(arg)
	info, missing := os.Stat(arg)
	isDir := missing == nil && info.IsDir()
	switch {
	case builtIn:
		t.problems = append(t.problems, problem)
	case !IsFolder(arg) && (missing != nil || filepath.Ext(arg) == "") && hasProblem(t.dir, arg):
		if t.name != "" {
			return fmt.Errorf("name one of the folder's problems at a time, not %s and %s", t.name, arg)
		}
		t.name = arg
	case isDir && first:
		t.dir = arg
	case isDir:
		return errors.New("name one folder, ahead of any problem or file in it")
	case missing == nil:
		t.files = append(t.files, arg)
	case IsFolder(arg) || filepath.Ext(arg) != "":
		return fmt.Errorf("there is no file or folder %s", arg)
	default:
		_, err := FindProblem(arg)
		return err
	}
	return nil
}

// hasProblem reports whether a folder has a solution that is named for a problem.
func hasProblem(dir, name string) bool {
	folder, err := roles.Read(program.Extensions(nil), dir)
	return err == nil && slices.Contains(folder.Problems(), roles.Key(name))
}

// FindProblem returns the built-in problem with a name.
func FindProblem(name string) (catalog.Problem, error) {
	problem, found := catalog.Find(name)
	if found {
		return problem, nil
	}
	hint := suggest.Nearest(name, problemNames(), "duipai list shows them")
	return problem, fmt.Errorf("there is no problem %q; %s", name, hint)
}

func problemNames() []string {
	var names []string
	for _, problem := range catalog.All() {
		names = append(names, problem.Name)
	}
	return names
}
