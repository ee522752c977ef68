package main

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/catalog"
)

type (
	campaign = harness.Campaign[string, string]
	solver   = harness.Solver[string, string]
)

// purpose is the command that a campaign is put together for.
type purpose string

const (
	toRun    purpose = "run"
	toReplay purpose = "replay"
	toShrink purpose = "shrink"
)

// plan is a campaign that is ready to start.
type plan struct {
	campaign
	name       string
	options    harness.Options
	comparison harness.Comparison
	remarks    []string // what the user should know before it starts
}

func (s *settings) plan(t target, why purpose) (p plan, err error) {
	p = plan{campaign: t.problem.Campaign(), name: cmp.Or(s.name, t.problem.Name), options: s.options()}
	p.options.Corpus = filepath.Join(s.corpus, p.name)
	if p.comparison, err = s.comparison(true); err != nil {
		return p, err
	}
	p.Judge = p.comparison.Judge
	return p, s.chooseBuiltInSolvers(&p, t.problem, why)
}

func (s *settings) chooseBuiltInSolvers(p *plan, problem *catalog.Problem, why purpose) error {
	fastest := p.Candidates[0]
	switch {
	case s.solver != "":
		chosen, err := problem.Solver(s.solver)
		if err != nil {
			return err
		}
		p.Candidates = []solver{chosen}
	case why == toReplay:
		p.Candidates = []solver{fastest}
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
		p.remarks = append(p.remarks, "no reference: looking for crashes and limits only")
	}
	return nil
}
