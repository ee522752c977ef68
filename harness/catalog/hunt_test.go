package catalog

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/duipai/duipai/harness"
)

func mustFind(t *testing.T, name string) Problem {
	t.Helper()
	problem, found := Find(name)
	if !found {
		t.Fatalf("no problem %q", name)
	}
	return problem
}

// catches checks that, on each of three seeds, faulty gives a wrong answer within
// 2,000 cases, and that the input minimizes to a valid one of at most maxBytes.
// It returns the minimized inputs.
func catches[T fmt.Stringer](t *testing.T, name string, parse func(string) (T, error), maxBytes int, faulty func(T) string) (minimized []T) {
	t.Helper()
	c := mustFind(t, name).Campaign()
	c.Candidates = []solver{definition[T]{parse: parse}.solver("faulty", faulty)}
	for seed := range uint64(3) {
		result, err := c.Run(t.Context(), harness.Options{Seed: seed, Cases: 2000})
		if err != nil || len(result.Failures) != 1 {
			t.Fatalf("seed %d misses the fault: %v", seed, err)
		}
		f := result.Failures[0]
		if _, complaint, _ := c.Validate(t.Context(), f.Input); complaint != "" || len(f.Input) > maxBytes || f.Verdict != harness.WrongAnswer {
			t.Fatalf("seed %d ends at %s on %q (%s); want a valid wrong answer of at most %d bytes", seed, f.Verdict, f.Input, complaint, maxBytes)
		}
		parsed, _ := parse(f.Input)
		minimized = append(minimized, parsed)
	}
	return minimized
}

func TestOptimizedSolversAgreeWithNaive(t *testing.T) {
	for _, problem := range All() {
		t.Run(problem.Name, func(t *testing.T) {
			problem.Campaign().Check(t, harness.Options{Seed: 1, Cases: 600, Jobs: 2})
		})
	}
}

func TestInputsAreVariedAndMostlyJudged(t *testing.T) {
	for _, problem := range All() {
		c := problem.Campaign()
		c.Reference, c.Candidates = solver{}, []solver{{Solve: func(context.Context, string) (string, error) { return "", nil }}}
		result, err := c.Run(t.Context(), harness.Options{Seed: 2, Cases: 2000})
		distinct := uint64(1000)
		if problem.Name == "powercows" {
			distinct = 300
		}
		if err != nil || result.Distinct < distinct || result.Discarded > 500 {
			t.Errorf("%s: %d distinct and %d discarded of 2000: %v", problem.Name, result.Distinct, result.Discarded, err)
		}
	}
}

func TestCommittedCasesReplay(t *testing.T) {
	for _, problem := range All() {
		c := problem.Campaign()
		c.Judge = harness.Comparison{Tokens: true}.Judge
		c.Candidates = append([]solver{problem.Oracle()}, c.Candidates...)
		result, err := c.Replay(t.Context(), harness.Options{Corpus: filepath.Join("..", "..", "corpus", problem.Name)})
		if err != nil || len(result.Failures) > 0 || result.Replayed < 3 {
			t.Errorf("%s: replayed %d: %v %+v", problem.Name, result.Replayed, err, result.Failures)
		}
	}
}
