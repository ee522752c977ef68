package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/roles"
	"github.com/duipai/duipai/harness/program"
)

// Pick is a file that was chosen for the user, with the flag that would have named it.
type Pick = roles.Pick

// discover fills the roles that are still open from the folder's files.
func (l *loader) discover(t target) error {
	// A spec's draws take hints from the solvers' sources, so printing one needs the picks of a run, if there are any.
	if l.why == ToGenerate && l.pick(t, l.wantedRoles(ToRun)) == nil {
		l.Picked = slices.DeleteFunc(l.Picked, func(pick Pick) bool {
			return !slices.Contains([]roles.Role{roles.Generator, roles.Spec, roles.Validator}, pick.Role)
		})
		return nil
	}
	return l.pick(t, l.wantedRoles(l.why))
}

func (l *loader) pick(t target, wanted []roles.Role) error {
	query := roles.Query{Problem: roles.Key(t.name), Given: map[roles.Role]string{}, Wanted: wanted}
	if len(query.Wanted) == 0 {
		return nil
	}
	for _, key := range SourceKeys {
		if values := l.settings.Values(key); len(values) > 0 {
			query.Given[roles.Role(key)] = fileOf(l.settings.origins[key], values[0])
		}
	}
	folder, err := roles.Read(program.Extensions(l.Workspace.Languages), l.solutionDirs()...)
	if err != nil {
		return err
	}
	l.Picked, err = folder.Pick(query)
	if err != nil {
		return err
	}
	for _, pick := range l.Picked {
		if pick.Role == roles.Spec {
			l.Spec = pick.Path
			continue
		}
		dir, text := "", pick.Path
		if relative, err := filepath.Rel(l.Dir, pick.Path); err == nil && filepath.IsLocal(relative) {
			dir, text = l.Dir, relative
		}
		if err := l.addProgram(program.Role(slices.Index(roleKeys, string(pick.Role))), dir, text); err != nil {
			return err
		}
	}
	return nil
}

// wantedRoles lists what the folder is asked for. That is nothing if what was given makes a whole campaign.
func (l *loader) wantedRoles(why Purpose) (wanted []roles.Role) {
	given := func(keys ...string) bool { return slices.ContainsFunc(keys, l.settings.Given) }
	hasInputs := given("gen", "spec") || why == ToReplay || !why.Needs(program.Generator) && given("validator")
	hasSolvers := given("candidate") && given("reference", "checker", "interactor")
	switch {
	case hasInputs && (hasSolvers || !why.Judges()):
		return nil
	case why == ToReplay && given("candidate") && l.input == "":
		return []roles.Role{roles.Checker, roles.Interactor} // the saved answers stand in for the reference
	case why == ToReplay && given("candidate") && isFile(strings.TrimSuffix(l.input, ".in")+".json"):
		return nil // a report's command, which names its judges
	}
	for role, key := range roleKeys {
		if why.Needs(program.Role(role)) && (key != "gen" || !given("spec")) {
			wanted = append(wanted, roles.Role(key))
		}
	}
	if !given("gen") || !why.Needs(program.Generator) {
		wanted = append(wanted, roles.Spec)
	}
	return wanted
}

// solutionDirs are the folder of the first candidate, if it is a file, and the project's.
func (l *loader) solutionDirs() []string {
	if path := l.solutionFile(); path != "" && !sameDir(filepath.Dir(path), l.Dir) {
		return []string{filepath.Dir(path), l.Dir}
	}
	return []string{l.Dir}
}

func sameDir(a, b string) bool {
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}

// solutionFile is the path of the first candidate's file, or "".
func (l *loader) solutionFile() string {
	for _, candidate := range l.InRole(program.Candidate) {
		if path := fileOf(candidate.Dir, candidate.Text); isFile(path) {
			return path
		}
	}
	return ""
}

// findSamples looks beside the solution. The samples of an interactive problem are dialogues, and no inputs.
func (l *loader) findSamples() {
	path := l.solutionFile()
	if path != "" && l.why.Needs(program.Generator) && !l.Has(program.Interactor) {
		l.Samples = FindSamples(filepath.Dir(path), filepath.Base(path))
	}
}

// takeFiles gives the files on the command line their roles, as if each had had its flag.
func (l *loader) takeFiles(paths []string) error {
	s := &l.settings
	files, err := roles.OfArguments(paths, func(role roles.Role) bool { return s.Typed(string(role)) })
	for role, path := range files {
		key := string(role)
		switch field := s.Field(key).(type) {
		case *[]string:
			*field = []string{path}
		case *string:
			*field = path
		default:
			return fmt.Errorf("%s takes no file", key)
		}
		s.origins[key] = ""
	}
	return err
}
