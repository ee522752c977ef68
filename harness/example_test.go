package harness_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// printingT stands in for the *testing.T that a test would pass. It prints the start of a failure.
type printingT struct{}

func (printingT) Helper()             {}
func (printingT) Name() string        { return "TestLargest" }
func (printingT) Logf(string, ...any) {}
func (printingT) Errorf(format string, args ...any) {
	start, _, _ := strings.Cut(fmt.Sprintf(format, args...), "saved:")
	fmt.Print(start)
}

func ExampleCheck() {
	folder, err := os.MkdirTemp("", "corpus")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	harness.Check(printingT{}, harness.Problem[[]int, int]{
		Gen:       gen.SliceOf[int](gen.Int(-100, 100), 1, 20),
		Reference: slices.Max[[]int],
		Candidate: func(list []int) (largest int) {
			for _, v := range list {
				largest = max(largest, v)
			}
			return largest
		},
		Options: harness.Options{Seed: 1, Corpus: folder}, // a test can leave these out
	})
	// Output:
	// candidate: wrong-answer (the outputs differ)
	// input:    []int{-1}
	// expected: -1
	// got:      0
}

func ExampleCampaign_Run() {
	type solver = harness.Solver[string, int]
	campaign := harness.Campaign[string, int]{
		Gen: gen.String("ab ", 0, 30),
		Reference: solver{Name: "fields", Solve: func(_ context.Context, text string) (int, error) {
			return len(strings.Fields(text)), nil
		}},
		Candidates: []solver{{Name: "spaces", Solve: func(_ context.Context, text string) (int, error) {
			if text = strings.TrimSpace(text); text == "" {
				return 0, nil
			}
			return strings.Count(text, " ") + 1, nil
		}}},
	}
	result, err := campaign.Run(context.Background(), harness.Options{Seed: 1, Cases: 1000})
	if err != nil {
		panic(err)
	}
	for _, f := range result.Failures {
		fmt.Printf("%s: %s on %q: %d words, not %d\n", f.Candidate, f.Verdict, f.Input, f.Expected, f.Output)
	}
	// Output: spaces: wrong-answer on "a  a": 2 words, not 3
}
