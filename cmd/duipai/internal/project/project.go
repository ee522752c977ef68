// Package project says what is to be tested, and finds that out from flags,
// duipai.toml and the files of a folder. It builds and runs nothing.
package project

import (
	"path/filepath"
	"slices"

	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/catalog"
	"github.com/duipai/duipai/harness/program"
)

// Project is what one campaign tests. Its paths, apart from those inside a
// program's Text, start from the current folder.
type Project struct {
	Name string // of the campaign, and of its folder in the corpus
	Dir  string
	// Args are the arguments that name it, apart from files.
	Args []string

	// Problem is a built-in problem, or nil. It supplies whatever Programs and Spec leave open.
	Problem *catalog.Problem
	Solver  string // one of Problem's solvers

	// Package is a Kattis or Polygon package, or nil. It supplies the judges, the tests and the reference,
	// and the candidates if Programs has none. A time limit of 0 is then to be derived.
	Package *problempkg.Package

	// Programs may hold several candidates, generators and validators, and one of each other role.
	Programs []Program
	Spec     string // the path of a description of the input
	Samples  []Sample

	Protocol   program.Protocol
	Comparison harness.Comparison
	Workspace  program.Config
	Options    harness.Options

	// Picked are the programs and the spec that were found in the folder.
	Picked []Pick
}

// Program is one of the user's programs in its role.
type Program struct {
	program.Source
}

// Sample is a known test, which may have no answer.
type Sample struct {
	Name                  string
	InputFile, AnswerFile string
	Input, Answer         string // for texts that have no file of their own
}

// InRole lists the programs that have a role.
func (p Project) InRole(role program.Role) []Program {
	return slices.DeleteFunc(slices.Clone(p.Programs), func(other Program) bool { return other.Role != role })
}

// Has reports whether any program has one of the roles.
func (p Project) Has(roles ...program.Role) bool {
	return slices.ContainsFunc(p.Programs, func(other Program) bool { return slices.Contains(roles, other.Role) })
}

// Files lists the files that the project names, and its duipai.toml, which need not exist.
func (p Project) Files() []string {
	paths := []string{filepath.Join(p.Dir, ConfigName), p.Spec}
	for _, each := range p.Programs {
		paths = append(paths, fileOf(each.Dir, each.Text))
	}
	for _, sample := range p.Samples {
		paths = append(paths, sample.InputFile, sample.AnswerFile)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Purpose is the command that a project is loaded for.
type Purpose string

// The purposes.
const (
	ToRun      Purpose = "run"
	ToReplay   Purpose = "replay"
	ToShrink   Purpose = "shrink"
	ToGenerate Purpose = "gen"
	ToValidate Purpose = "validate"
)

// Judges reports whether the command runs solvers.
func (why Purpose) Judges() bool { return why != ToGenerate && why != ToValidate }

// Needs reports whether the command uses the programs of a role.
func (why Purpose) Needs(role program.Role) bool {
	switch role {
	case program.Validator:
		return true
	case program.Generator:
		return why == ToRun || why == ToGenerate
	}
	return why.Judges()
}
