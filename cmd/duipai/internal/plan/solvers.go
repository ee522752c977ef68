package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/catalog"
	"github.com/duipai/duipai/harness/program"
)

type solver = harness.Solver[string, string]

// useSolvers sets the reference, the candidates and the judge.
func (p *Plan) useSolvers() error {
	if p.Project.Problem != nil {
		if err := p.useBuiltInSolvers(p.Project.Problem); err != nil {
			return err
		}
	}
	reference := p.first(program.Reference)
	judging := &program.Judging{Checker: p.first(program.Checker), Interactor: p.first(program.Interactor), Protocol: p.Project.Protocol}
	if p.Project.Has(program.Candidate) {
		p.Candidates = nil
	}
	for _, candidate := range p.programs[program.Candidate] {
		p.Candidates = append(p.Candidates, judging.Candidate(candidate))
	}
	if judge := cmp.Or(reference, judging.Checker, judging.Interactor); judge != nil {
		p.ReferenceID = judge.ID()
	}
	if reference != nil {
		p.Reference = judging.Reference(reference)
		p.ReferenceFiles = reference.Files()
	}
	if reference != nil && p.why != project.ToReplay { // a replay compares with the saved answers
		judging.OwnAnswers = p.onlyCopiesOf(reference, p.programs[program.Candidate])
	}

	switch {
	case judging.Checker != nil || judging.Interactor != nil:
		p.Judge, p.JudgesAlone, p.CheckPass = judging.Judge, judging.Checker != nil, judging.CheckPass
	case judging.OwnAnswers:
		return fmt.Errorf("the candidate %s is the same program as the reference %s, so they can only agree; "+
			"give -r another solution, or - to look for crashes and limits only", p.Candidates[0].Name, p.Reference.Name)
	default:
		p.Judge = p.Project.Comparison.Judge
		if p.Reference.Name == "" && p.why != project.ToReplay {
			p.remark("no reference: looking for crashes and limits only")
		}
	}
	return nil
}

// onlyCopiesOf reports whether every candidate is the reference itself, and remarks on it if only some are.
func (p *Plan) onlyCopiesOf(reference *program.Program, candidates []*program.Program) bool {
	var copies []string
	for i, candidate := range candidates {
		if candidate.SameAs(reference) {
			copies = append(copies, p.Candidates[i].Name)
		} else if candidate.CopyOf(reference) { // as when a solution is begun from its brute force
			p.remark(p.Candidates[i].Name + " is a copy of the reference, so only a crash, a limit or a changing answer can show")
		}
	}
	if len(copies) == len(p.Candidates) {
		return true
	}
	for _, name := range copies {
		p.remark(name + " is the same program as the reference, so only the other candidates are compared with anything")
	}
	return false
}

// useBuiltInSolvers picks among a problem's own solvers. Beside an outside
// candidate, --solver names the reference; otherwise it names the candidate.
func (p *Plan) useBuiltInSolvers(problem *catalog.Problem) error {
	fastest, name, full := p.Candidates[0], p.Project.Solver, p.Project.Options.Full
	chosen, err := problem.Solver(cmp.Or(name, fastest.Name))
	if err != nil {
		return err
	}
	if p.Project.Has(program.Candidate) {
		p.Reference = problem.Oracle()
		if name != "" || full {
			p.Reference = chosen
		}
		return nil
	}
	if name != "" || p.why == project.ToReplay {
		p.Candidates = []solver{chosen}
	}
	if p.Project.Has(program.Reference) {
		return nil
	}
	if full || name == catalog.Reference {
		p.Reference = fastest
	}
	// A solver is never compared with itself and called right.
	others := slices.DeleteFunc(slices.Clone(p.Candidates), func(c solver) bool { return c.Name == p.Reference.Name })
	if len(others) > 0 {
		p.Candidates = others
	} else {
		p.Reference = solver{}
	}
	return nil
}
