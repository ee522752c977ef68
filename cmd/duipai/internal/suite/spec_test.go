package suite

import (
	"context"
	"testing"

	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

// specCampaign is set up as the command sets one up. Its solvers check every input that they are given.
func specCampaign(t *testing.T, b bug) harness.Campaign[string, string] {
	s, err := spec.Parse(b.name, b.spec)
	if err != nil {
		t.Fatal(err)
	}
	solver := func(solve func(string) string) harness.Solver[string, string] {
		return harness.Solver[string, string]{Solve: func(_ context.Context, input string) (string, error) {
			if !b.valid(input) {
				t.Errorf("%s: an invalid input was run: %q", b.name, input)
			}
			return solve(input), nil
		}}
	}
	return harness.Campaign[string, string]{
		Gen: s.Gen(), Validate: s.Validate, DrawsValid: true, Grammar: s, Redraws: 2000,
		Reference: solver(b.reference), Candidates: []harness.Solver[string, string]{solver(b.buggy)},
	}
}

func TestSpecReachesFewestTokens(t *testing.T) {
	const seeds = 20
	for _, b := range bugs {
		campaign, reached, cases, runs := specCampaign(t, b), 0, uint64(0), 0
		for seed := range uint64(seeds) {
			result, err := campaign.Run(t.Context(), harness.Options{Seed: seed, Cases: 100_000, Jobs: 1})
			if err != nil || len(result.Failures) == 0 {
				t.Fatalf("%s, seed %d: no failure: %v", b.name, seed, err)
			}
			f := result.Failures[0]
			if !b.valid(f.Input) || !b.fails(f.Input) {
				t.Errorf("%s, seed %d: %q is invalid or passes", b.name, seed, f.Input)
			}
			if cases, runs = cases+result.Cases, runs+f.ShrinkRuns; b.fewest(f.Input) {
				reached++
			} else {
				t.Logf("%s, seed %d: stopped at %q", b.name, seed, f.Input)
			}
		}
		t.Logf("%-12s %d of %d; %d cases to find, %d runs to minimize", b.name, reached, seeds, cases/seeds, runs/seeds)
		if reached*100 < seeds*95 {
			t.Errorf("%s: only %d of %d runs reach the fewest tokens", b.name, reached, seeds)
		}
	}
}
