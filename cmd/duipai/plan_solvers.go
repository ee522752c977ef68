package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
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
	checker, interactor := programs.one("checker"), programs.one("interactor")
	if len(s.candidates) > 0 {
		p.Candidates = nil
	}
	for _, candidate := range programs["candidate"] {
		p.Candidates = append(p.Candidates, s.asSolver(candidate, interactor))
	}
	if judge := cmp.Or(programs.one("reference"), checker, interactor); judge != nil {
		p.ReferenceID = judge.ID()
	}
	if reference := programs.one("reference"); reference != nil {
		p.Reference = s.asSolver(reference, interactor)
		p.ReferenceFiles = []string{s.path("reference", s.value("reference"))}
		if slices.ContainsFunc(programs["candidate"], func(c *program.Program) bool { return c.ID() == reference.ID() }) {
			p.remark("a candidate has the same source as the reference, so their agreement says little")
		}
	}

	if p.comparison, err = s.comparison(t.problem != nil); err != nil {
		return err
	}
	switch {
	case checker != nil:
		p.Judge, p.JudgesAlone = checker.Checker(s.protocol.Protocol), true
	case interactor != nil:
		p.Judge = func(context.Context, string, string, string) (string, error) { return "", nil } // it has judged already
	default:
		p.Judge = p.comparison.Judge
		if p.Reference.Name == "" && why != toReplay {
			p.remark("no reference: looking for crashes and limits only")
		}
	}
	return nil
}

func (s *settings) asSolver(p, interactor *program.Program) solver {
	if interactor == nil {
		return p.Solver()
	}
	talker := p.Against(interactor, s.protocol.Protocol)
	return solver{Name: talker.Name, Launch: func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		outcome, err := talker.Launch(ctx, job)
		// Most interactors write no output, which must not pass for two silent solvers.
		if outcome.Verdict == "" && s.value("checker") == "" && strings.TrimSpace(outcome.Output) == "" {
			outcome.Output = "accepted\n"
		}
		return outcome, err
	}}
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
