// Package plan turns a project into a campaign, as often as asked.
package plan

import (
	"context"
	"errors"

	"github.com/duipai/duipai/cmd/duipai/internal/plan/pkgplan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// Plan is a campaign that is ready to start.
type Plan struct {
	harness.Campaign[string, string]
	Project project.Project
	Spec    *spec.Spec // nil without one
	// Package is set for a problem package, whose own Run tests all of its submissions.
	Package *pkgplan.Plan

	why       project.Purpose
	remark    func(string)
	workspace *program.Workspace
	programs  map[program.Role][]*program.Program // in the project's order
}

// Build builds the programs that a command needs, and puts the campaign together.
// It tells remark how that is set up. The caller must close the plan.
func Build(ctx context.Context, from project.Project, why project.Purpose, remark func(string)) (*Plan, error) {
	p := &Plan{Project: from, why: why, remark: remark, programs: map[program.Role][]*program.Program{}}
	if err := p.prepare(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close ends the plan's programs and removes its temporary files.
func (p *Plan) Close() error {
	if p.Package != nil {
		return p.Package.Close()
	}
	if p.workspace == nil {
		return nil
	}
	return p.workspace.Close()
}

func (p *Plan) prepare(ctx context.Context) error {
	if p.Project.Package != nil {
		return p.usePackage(ctx)
	}
	if p.Project.Problem != nil {
		p.Campaign = p.Project.Problem.Campaign()
	} else if err := p.checkOwnProblem(); err != nil {
		return err
	}
	if err := p.useSpec(); err != nil {
		return err
	}
	if err := p.buildPrograms(ctx); err != nil {
		return err
	}
	p.useInputPrograms()
	if err := p.useSamples(); err != nil {
		return err
	}
	p.useStages()
	if !p.why.Judges() {
		return nil
	}
	return p.useSolvers()
}

// checkOwnProblem says what is missing, before anything is built.
func (p *Plan) checkOwnProblem() error {
	own, why := p.Project, p.why
	validated := own.Spec != "" || own.Has(program.Validator)
	switch {
	case why.Judges() && !own.Has(program.Candidate):
		return errors.New("there is no solution to test: pass -c FILE, name a built-in problem (duipai list), or start with duipai init")
	case own.Solver != "":
		return errors.New("--solver is for built-in problems; your own program goes after -c or -r")
	case why.Needs(program.Generator) && !own.Has(program.Generator) && own.Spec == "":
		return errors.New("there is nothing to draw inputs from: pass -g with a generator, or --spec with a description of the input")
	case why == project.ToShrink && !validated:
		return errors.New("nothing can tell whether a smaller input is still valid: pass --spec or --validator")
	case why == project.ToValidate && !validated:
		return errors.New("there is nothing to validate with: pass --spec or --validator, or name a built-in problem")
	}
	return nil
}

func (p *Plan) buildPrograms(ctx context.Context) (err error) {
	var sources []program.Source
	for _, each := range p.Project.Programs {
		if p.why.Needs(each.Role) {
			sources = append(sources, each.Source)
		}
	}
	if len(sources) == 0 {
		return nil
	}
	config := p.Project.Workspace
	config.Notify = p.remark
	p.workspace, err = program.Open(config)
	if err != nil {
		return err
	}
	programs, err := p.workspace.Build(ctx, sources...)
	if err != nil {
		return err
	}
	for i, built := range programs {
		p.programs[sources[i].Role] = append(p.programs[sources[i].Role], built)
	}
	return nil
}

// Files lists the user's files that the programs were built from.
func (p *Plan) Files() (paths []string) {
	for _, programs := range p.programs {
		for _, built := range programs {
			paths = append(paths, built.Files()...)
		}
	}
	return paths
}

// first returns the first program in a role, or nil.
func (p *Plan) first(role program.Role) *program.Program {
	if len(p.programs[role]) == 0 {
		return nil
	}
	return p.programs[role][0]
}
