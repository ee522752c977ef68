package harness_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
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
	start, _, _ = strings.Cut(start, "note:")
	fmt.Print(start)
}

func ExampleCheck() {
	inScratch(func(options harness.Options) {
		harness.Check(printingT{}, harness.Problem[[]int, int]{
			Gen:       gen.SliceOf[int](gen.Int(-100, 100), 1, 20),
			Reference: slices.Max[[]int],
			Candidate: func(list []int) (largest int) {
				for _, v := range list {
					largest = max(largest, v)
				}
				return largest
			},
			Options: options,
		})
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

// inScratch gives an example a fixed seed and a corpus of its own. A test can leave both out.
func inScratch(example func(harness.Options)) {
	folder, err := os.MkdirTemp("", "corpus")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	example(harness.Options{Seed: 1, Corpus: folder})
}

func ExampleCheck_fromTheType() {
	type order struct {
		Price, Postage uint8
	}
	inScratch(func(options harness.Options) {
		harness.Check(printingT{}, harness.Problem[order, int]{
			Reference: func(o order) int { return int(o.Price) + int(o.Postage) },
			Candidate: func(o order) int { return int(o.Price + o.Postage) },
			Options:   options,
		})
	})
	// Output:
	// candidate: wrong-answer (the outputs differ)
	// input:    harness_test.order{Price:0x1, Postage:0xff}
	// expected: 256
	// got:      0
}

func ExampleWithError() {
	inScratch(func(options harness.Options) {
		harness.Check(printingT{}, harness.Problem[string, harness.OrError[bool]]{
			Gen:       gen.Element("true", "false", "maybe", "1"),
			Reference: harness.WithError(strconv.ParseBool),
			Candidate: harness.WithError(func(text string) (bool, error) {
				if text != "true" && text != "false" {
					return false, errors.New("no")
				}
				return text == "true", nil
			}),
			Options: options,
		})
	})
	// Output:
	// candidate: wrong-answer (the outputs differ)
	// input:    "1"
	// expected: harness.OrError[bool]{Value:true, Err:""}
	// got:      harness.OrError[bool]{Value:false, Err:"no"}
}

func ExampleProblem_tolerance() {
	inScratch(func(options harness.Options) {
		harness.Check(printingT{}, harness.Problem[float64, []float64]{
			Gen:       gen.WithSpecialFloats[float64](gen.Float64(0, 100)),
			Reference: func(x float64) []float64 { return []float64{x / 10} },
			Candidate: func(x float64) []float64 { return []float64{x - x*0.9} },
			Tolerance: 1e-9,
			Options:   options,
		})
	})
	// Output:
	// candidate: wrong-answer (the outputs differ)
	// input:    +Inf
	// expected: []float64{+Inf}
	// got:      []float64{NaN}
}

func ExampleCheckModel() {
	type operation = harness.Operation[*recentList]
	key := func(s *gen.Source, _ *recentList) []any { return []any{s.Int(0, 9)} }
	keyAndValue := func(s *gen.Source, _ *recentList) []any { return []any{s.Int(0, 9), s.Int(0, 99)} }
	capacity := func(s *gen.Source, _ *recentList) []any { return []any{s.Int(1, 4)} }
	inScratch(func(options harness.Options) {
		harness.CheckModel(printingT{}, harness.Model[*recentList]{
			New: operation{Reference: newRecentList, Candidate: newLRU, Args: capacity},
			Operations: []operation{
				{Name: "Get", Reference: (*recentList).Get, Candidate: (*lru).Get, Args: key},
				{Name: "Put", Reference: (*recentList).Put, Candidate: (*lru).Put, Args: keyAndValue},
			},
			Options: options,
		})
	})
	// Output:
	// candidate: wrong-answer (call 6, Get(0), returned (0, true); the model returned (0, false))
	// input:    New(2)
	//           Put(1, 0)
	//           Put(0, 0)
	//           Get(1)
	//           Put(2, 0)
	//           Get(0)
}
