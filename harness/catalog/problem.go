// Package catalog holds the built-in problems, each as a campaign from text to text.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// Reference is the name of each problem's naive solver.
const Reference = "reference"

type (
	campaign = harness.Campaign[string, string]
	solver   = harness.Solver[string, string]
)

// Problem is a built-in problem.
type Problem struct {
	Name    string
	Summary string // one line
	Manual  string // its formats, limits and rulings

	campaign func() campaign
	largest  int64
	naive    solver   // with no regard for how long it takes
	pruned   []solver // fastest first
}

// All returns the problems, sorted by name.
func All() []Problem { return slices.Clone(problems) }

// Find returns the problem with a name.
func Find(name string) (Problem, bool) {
	i := slices.IndexFunc(problems, func(p Problem) bool { return p.Name == name })
	if i < 0 {
		return Problem{}, false
	}
	return problems[i], true
}

// Campaign returns the naive solver against every optimized one. The naive
// solver declines inputs that are beyond its reach.
func (p Problem) Campaign() harness.Campaign[string, string] { return p.campaign() }

// Space describes the problem's inputs, for a campaign that is to go through stages.
func (p Problem) Space() gen.Space {
	return gen.Space{Axes: []gen.Axis{{Name: "size", Most: p.largest}}}
}

// Solvers names the optimized solvers, fastest first.
func (p Problem) Solvers() []string {
	var names []string
	for _, s := range p.pruned {
		names = append(names, s.Name)
	}
	return names
}

// Solver returns an optimized solver, or the one named [Reference]. It takes for
// granted the promises that the campaign's Validate checks.
func (p Problem) Solver(name string) (harness.Solver[string, string], error) {
	if name == Reference {
		return p.naive, nil
	}
	i := slices.Index(p.Solvers(), name)
	if i < 0 {
		return solver{}, fmt.Errorf("%s has no solver %q; it has %s and %s", p.Name, name, strings.Join(p.Solvers(), ", "), Reference)
	}
	return p.pruned[i], nil
}

// Oracle returns the reference for outside solutions: the naive solver, or
// where that declines, the fastest.
func (p Problem) Oracle() harness.Solver[string, string] {
	naive := p.campaign().Reference
	return solver{Name: Reference, Solve: func(ctx context.Context, text string) (string, error) {
		answer, err := naive.Solve(ctx, text)
		if errors.Is(err, harness.ErrDecline) {
			return p.pruned[0].Solve(ctx, text)
		}
		return answer, err
	}}
}
