//go:build published

package program_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/program"
)

func TestPublishedGeneratorIsDistinctAndRepeatable(t *testing.T) {
	t.Parallel()
	const path = "../../../shared/published/buses/generator.cpp"
	g := takeOverFile(t, path, program.Config{})
	inputs := g.inputs(t, 1, 1000)
	t.Logf("%d distinct inputs", countDistinct(inputs))
	if countDistinct(inputs) < 500 || !slices.Equal(inputs, g.inputs(t, 1, 1000)) {
		t.Error("too few are distinct, or they differ the second time")
	}
	long := gen.Minimizer[string]{Fails: func(_ context.Context, input string) bool { return len(strings.Fields(input)) > 3 }}
	best, runs, _ := g.minimized(t, long)
	long.Jobs = 3
	if parallel, parallelRuns, _ := g.minimized(t, long); parallel != best || parallelRuns != runs || len(strings.Fields(best)) != 4 {
		t.Errorf("one job ends at %q after %d runs, and three at %q after %d", best, runs, parallel, parallelRuns)
	}
}
