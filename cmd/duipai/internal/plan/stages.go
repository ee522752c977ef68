package plan

import (
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness/program"
)

// useStages describes the inputs to the engine, which then goes from small ones to the limits.
// A built-in problem's own solvers keep to the sizes that its naive one can take.
func (p *Plan) useStages() {
	generators := p.programs[program.Generator]
	switch {
	case len(generators) > 0:
		p.Space = &gen.Space{Narrows: slices.ContainsFunc(generators, (*program.Program).Steerable)}
	case p.Spec != nil:
		p.Spec = p.Spec.WithHints(p.hints())
		p.Gen, p.Grammar, p.Space = p.Spec.Gen(), p.Spec, new(p.Spec.Space())
	case p.Project.Problem != nil && (p.Project.Has(program.Candidate) || p.why == project.ToGenerate):
		p.Space = new(p.Project.Problem.Space())
	}
}

// hints reads the sources and builds nothing, so that a command that only draws can have the same.
func (p *Plan) hints() (hints spec.Hints) {
	extensions := program.Extensions(p.Project.Workspace.Languages)
	for _, each := range p.Project.Programs {
		if each.Role != program.Candidate && each.Role != program.Reference {
			continue
		}
		words, _ := shellquote.Split(each.Text) // it may be a command line
		for _, path := range slices.Compact(append([]string{each.Text}, words...)) {
			if !filepath.IsAbs(path) {
				path = filepath.Join(each.Dir, path)
			}
			if !slices.Contains(extensions, filepath.Ext(path)) {
				continue
			}
			if text, err := textfile.Read(path); err == nil {
				hints.Sources = append(hints.Sources, text)
			}
		}
	}
	for _, sample := range p.Samples {
		hints.Samples = append(hints.Samples, sample.Input)
	}
	return hints
}
