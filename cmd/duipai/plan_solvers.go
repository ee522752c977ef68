package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/catalog"
	"github.com/duipai/duipai/harness/program"
)

// useSolvers sets the reference, the candidates and the judge.
func (s *settings) useSolvers(p *plan, t target, programs cast, why purpose) (err error) {
	if t.problem != nil {
		if err := s.useBuiltInSolvers(p, t.problem, why); err != nil {
			return err
		}
	}
	reference := programs.one("reference")
	judging := &program.Judging{Checker: programs.one("checker"), Interactor: programs.one("interactor"), Protocol: s.protocol.Protocol}
	if len(s.candidates) > 0 {
		p.Candidates = nil
	}
	for _, candidate := range programs["candidate"] {
		p.Candidates = append(p.Candidates, judging.Candidate(candidate))
	}
	if judge := cmp.Or(reference, judging.Checker, judging.Interactor); judge != nil {
		p.ReferenceID = judge.ID()
	}
	if reference != nil {
		p.Reference = judging.Reference(reference)
		p.ReferenceFiles = reference.Files()
	}
	if reference != nil && why != toReplay { // a replay compares with the saved answers
		judging.OwnAnswers = p.onlyCopiesOf(reference, programs["candidate"])
	}

	if p.comparison, err = s.comparison(t.problem != nil); err != nil {
		return err
	}
	switch {
	case judging.Checker != nil || judging.Interactor != nil:
		p.Judge, p.JudgesAlone, p.CheckPass = judging.Judge, judging.Checker != nil, judging.CheckPass
	case judging.OwnAnswers:
		return fmt.Errorf("the candidate %s is the same program as the reference %s, so they can only agree; "+
			"give -r another solution, or leave it out to look for crashes and limits only", p.Candidates[0].Name, p.Reference.Name)
	default:
		p.Judge = p.comparison.Judge
		if p.Reference.Name == "" && why != toReplay {
			p.remark("no reference: looking for crashes and limits only")
		}
	}
	return nil
}

// onlyCopiesOf reports whether every candidate is the reference itself, and remarks on it if only some are.
func (p *plan) onlyCopiesOf(reference *program.Program, candidates []*program.Program) bool {
	var copies []string
	for i, candidate := range candidates {
		if candidate.SameAs(reference) {
			copies = append(copies, p.Candidates[i].Name)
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

// sampleInputs draws a few inputs of different sizes, if there is a generator.
func (p *plan) sampleInputs(ctx context.Context) (inputs []string) {
	if p.Gen == nil {
		return nil
	}
	drawer := gen.NewDrawer[string](p.Gen)
	defer drawer.Close()
	for _, index := range []uint64{10, 30, 100, 300, 1000} {
		// The campaign itself reports a generator that fails.
		if input, err := drawer.Draw(ctx, gen.Case{Seed: p.options.Seed, Index: index, MaxSize: p.options.MaxSize}); err == nil {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// useBuiltInSolvers picks among a problem's own solvers. Beside an outside
// candidate, --solver names the reference; otherwise it names the candidate.
func (s *settings) useBuiltInSolvers(p *plan, problem *catalog.Problem, why purpose) error {
	fastest := p.Candidates[0]
	chosen, err := problem.Solver(cmp.Or(s.solver, fastest.Name))
	if err != nil {
		return err
	}
	if len(s.candidates) > 0 {
		if p.Reference = problem.Oracle(); s.solver != "" || s.full {
			p.Reference = chosen
		}
		return nil
	}
	if s.solver != "" || why == toReplay {
		p.Candidates = []solver{chosen}
	}
	if s.value("reference") != "" {
		return nil
	}
	if s.full || s.solver == catalog.Reference {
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
