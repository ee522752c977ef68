package harness_test

import (
	"context"
	"slices"
	"testing"

	"github.com/duipai/duipai/harness"
)

// launched is a solver that runs as a program would, and fails in some way on some inputs.
func launched(verdict harness.Verdict, when func([]int) bool) func(context.Context, job) (outcome, error) {
	return func(_ context.Context, j job) (outcome, error) {
		if when(j.Input) {
			return outcome{Verdict: verdict, Detail: "naive.cpp:7: out of bounds"}, nil
		}
		return outcome{Output: sum(j.Input)}, nil
	}
}

func TestRareReferenceTimeoutsAreCounted(t *testing.T) {
	c := against(sum)
	c.Reference = solver{Name: "naive", Launch: launched(harness.TimeLimit, func(list []int) bool { return len(list) > 1 && sum(list)%20 == 7 })}
	r := run(t, c, few())
	wantPass(t, r)
	if r.Cases != 300 || r.Discarded == 0 {
		t.Errorf("%d cases, %d discarded", r.Cases, r.Discarded)
	}
	wantText(t, r.Warnings, "the reference ran out of time on")

	c.Candidates = against(wrongSum).Candidates
	onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
}

func TestFrequentReferenceTimeoutsAreAnError(t *testing.T) {
	c := against(sum)
	c.Reference = solver{Name: "naive", Launch: launched(harness.TimeLimit, func(list []int) bool { return len(list) > 0 })}
	r, err := c.Run(t.Context(), few())
	wantPass(t, r)
	wantText(t, err, "the reference failed: time-limit")
}

func TestAnUnsoundReferenceAccusesNobody(t *testing.T) {
	c := against(sum)
	c.Reference = solverOf("naive", wrongSum)
	c.Reference.Sanitized = launched(harness.RuntimeError, triggers)
	r, err := c.Run(t.Context(), few())
	wantPass(t, r)
	wantText(t, err, "naive.cpp:7")
}

func TestMinimizingStaysWhereTheReferenceIsSound(t *testing.T) {
	c := against(wrongSum)
	c.Reference.Sanitized = launched(harness.RuntimeError, func(list []int) bool { return len(list) < 4 })
	f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
	if !slices.Equal(f.Input, []int{0, 0, 0, 50}) {
		t.Errorf("got %v", f.Input)
	}
}

func TestSolversThatNeverReadAgreeOnNothing(t *testing.T) {
	deaf := func(context.Context, harness.Job[string, string]) (harness.Outcome[string], error) {
		return harness.Outcome[string]{Output: "0", InputUnread: true}, nil
	}
	c := harness.Campaign[string, string]{
		Gen:        lists.Map(func(list []int) string { return string(rune('a' + len(list))) }),
		Reference:  harness.Solver[string, string]{Launch: deaf},
		Candidates: []harness.Solver[string, string]{{Launch: deaf}},
	}
	_, err := c.Run(t.Context(), few())
	wantText(t, err, "no solver read its input")
}
