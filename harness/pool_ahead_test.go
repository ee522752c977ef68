package harness_test

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// inBatches is a solver that leaves every third input of a batch to Launch.
func inBatches(solve func(int) int, batched *atomic.Int64) harness.Solver[int, int] {
	return harness.Solver[int, int]{
		Launch: func(_ context.Context, job harness.Job[int, int]) (harness.Outcome[int], error) {
			return harness.Outcome[int]{Output: solve(job.Input)}, nil
		},
		LaunchBatch: func(_ context.Context, inputs []int, passed func(int, harness.Outcome[int])) {
			for i, input := range inputs {
				if i%3 != 2 {
					batched.Add(1)
					passed(i, harness.Outcome[int]{Output: solve(input)})
				}
			}
		},
	}
}

func TestBatchesKeepTheOrderOfCases(t *testing.T) {
	const wrongFrom = 500
	for _, generatorQuitsAt := range []uint64{wrongFrom + 1, 5000} {
		for _, jobs := range []int{1, 3} {
			var batched atomic.Int64
			campaign := harness.Campaign[int, int]{
				Gen: gen.Custom(func(s *gen.Source) int {
					if s.Case().Index == generatorQuitsAt {
						runtime.Goexit()
					}
					return int(s.Case().Index)
				}),
				Reference:  inBatches(func(n int) int { return n }, &batched),
				Candidates: []harness.Solver[int, int]{inBatches(func(n int) int { return min(n, wrongFrom-1) }, &batched)},
			}
			result, err := campaign.Run(t.Context(), harness.Options{Cases: 2000, Jobs: jobs, NoShrink: true})
			if err != nil || len(result.Failures) != 1 || result.Failures[0].Input != wrongFrom || result.Cases != wrongFrom+1 || batched.Load() == 0 {
				t.Errorf("%d jobs, %d runs in batches: got %+v, %v", jobs, batched.Load(), result, err)
			}
		}
	}
}
