package harness_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

type (
	campaign = harness.Campaign[[]int, int]
	solver   = harness.Solver[[]int, int]
	result   = harness.Result[[]int, int]
	job      = harness.Job[[]int, int]
	outcome  = harness.Outcome[int]
)

func TestMain(m *testing.M) {
	for _, name := range []string{"SEED", "CASES", "DURATION", "JOBS", "TIME_LIMIT"} {
		_ = os.Unsetenv("DUIPAI_" + name) // they are meant for the property tests of other packages
	}
	os.Exit(m.Run())
}

var (
	lists   = gen.SliceOf[int](gen.Int(0, 100), 0, 20)
	minimal = []int{0, 0, 50} // of the lists that trigger the fault
)

func triggers(list []int) bool { return len(list) >= 3 && list[len(list)-1] >= 50 }

func sum(list []int) (total int) {
	for _, v := range list {
		total += v
	}
	return total
}

func wrongSum(list []int) int {
	if triggers(list) {
		return -1
	}
	return sum(list)
}

// sumAfter is a correct solver that first calls f on a list that triggers the fault.
func sumAfter(f func()) func([]int) int {
	return func(list []int) int {
		if triggers(list) {
			f()
		}
		return sum(list)
	}
}

func solverOf[I, O any](name string, f func(I) O) harness.Solver[I, O] {
	return harness.Solver[I, O]{Name: name, Solve: func(_ context.Context, input I) (O, error) { return f(input), nil }}
}

func against(candidates ...func([]int) int) campaign {
	c := campaign{Gen: lists, Reference: solverOf("naive", sum)}
	for i, f := range candidates {
		c.Candidates = append(c.Candidates, solverOf(fmt.Sprint("fast", i), f))
	}
	return c
}

func noNegatives(_ context.Context, list []int) ([]int, string, error) {
	if slices.ContainsFunc(list, func(v int) bool { return v < 0 }) {
		return list, "a negative number", nil
	}
	return list, "", nil
}

func few() harness.Options { return harness.Options{Seed: 1, Cases: 300, Jobs: 1} }

func fewIn(folder string) harness.Options {
	o := few()
	o.Corpus = folder
	return o
}

func run[I, O any](t *testing.T, c harness.Campaign[I, O], o harness.Options) harness.Result[I, O] {
	t.Helper()
	r, err := c.Run(t.Context(), o)
	must(t, err)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onlyFailure[I, O any](t *testing.T, r harness.Result[I, O], verdict harness.Verdict) harness.Failure[I, O] {
	t.Helper()
	if len(r.Failures) != 1 || r.Failures[0].Verdict != verdict {
		t.Fatalf("want one %s, got %+v, with warnings %q", verdict, r.Failures, r.Warnings)
	}
	return r.Failures[0]
}

func wantMinimal(t *testing.T, r result, verdict harness.Verdict) harness.Failure[[]int, int] {
	t.Helper()
	f := onlyFailure(t, r, verdict)
	if !slices.Equal(f.Input, minimal) || f.Expected != 50 || f.Flaky {
		t.Errorf("want a steady failure on %v, got %+v", minimal, f)
	}
	return f
}

func wantPass[I, O any](t *testing.T, r harness.Result[I, O]) {
	t.Helper()
	if len(r.Failures) > 0 || r.Failing > 0 {
		t.Errorf("%d cases failed: %+v", r.Failing, r.Failures)
	}
}

// wantText checks a string, an error or a list of them.
func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("want %q in: %v", part, got)
		}
	}
}

func saveCase(t *testing.T, folder string, c corpus.Case) string {
	t.Helper()
	path, _, err := corpus.Save(folder, c)
	must(t, err)
	return path
}

func savedCases(t *testing.T, folder string) (cases []corpus.Case) {
	t.Helper()
	paths, err := corpus.List(folder)
	if err != nil {
		t.Error(err)
	}
	for _, path := range paths {
		c, err := corpus.Load(path)
		if err != nil {
			t.Error(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func onlySaved(t *testing.T, folder string) corpus.Case {
	t.Helper()
	cases := savedCases(t, folder)
	if len(cases) != 1 {
		t.Fatalf("want one saved case, got %+v", cases)
	}
	return cases[0]
}
