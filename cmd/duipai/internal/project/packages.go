package project

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
)

// isPackage reports whether the folder is to be taken as a problem package.
// Someone who names its solvers and judges by hand gets what they named.
func (l *loader) isPackage() bool {
	byHand := []string{"reference", "checker", "interactor", "validator", "protocol", "compare", "float-tolerance", "ignore-case"}
	return problempkg.IsPackage(l.Dir) && !slices.ContainsFunc(byHand, l.settings.Given)
}

// loadPackage takes from the package each limit that no flag or duipai.toml gives.
func (l *loader) loadPackage() (Project, error) {
	pkg, err := problempkg.Read(l.Dir)
	if err != nil {
		return Project{}, fmt.Errorf("the package in %s: %w", l.Dir, err)
	}
	s := &l.settings
	s.Name, l.Package = cmp.Or(s.Name, pkg.Name), pkg
	if !s.Given("time-limit") {
		l.Options.TimeLimit, l.Workspace.TimeLimit = pkg.TimeLimit, pkg.TimeLimit
	}
	if !s.Given("memory-limit") {
		l.Workspace.MemoryLimit = pkg.MemoryLimit
	}
	if !s.Given("output-limit") {
		l.Workspace.OutputLimit = pkg.OutputLimit
	}
	return l.finish(nil), nil
}
