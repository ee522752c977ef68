package harness_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
)

// once is a solver that goes as first on its first list that triggers the fault, and as later otherwise.
func once(first, later func([]int) int) func([]int) int {
	spent := make(chan bool, 1)
	return func(list []int) int {
		if triggers(list) && len(spent) == 0 {
			spent <- true
			return first(list)
		}
		return later(list)
	}
}

func TestFlakyFailureIsReportedAndSaved(t *testing.T) {
	o := fewIn(t.TempDir())
	f := onlyFailure(t, run(t, against(once(wrongSum, sum)), o), harness.WrongAnswer)
	if !f.Flaky || f.Output != -1 || f.ShrinkRuns > 0 || !onlySaved(t, o.Corpus).Notes.Flaky {
		t.Errorf("got %+v", f)
	}
}

func TestReferenceThatContradictsItself(t *testing.T) {
	c := against(sum)
	c.Reference = solverOf("naive", once(wrongSum, sum))
	r, err := c.Run(t.Context(), few())
	if wantText(t, err, "the reference gave two different answers"); len(r.Failures) > 0 || r.Unjudged == nil {
		t.Errorf("failures %+v, unjudged %+v", r.Failures, r.Unjudged)
	}
}

func TestReferenceThatDeclinesASecondTime(t *testing.T) {
	c, answer := against(wrongSum), once(sum, wrongSum)
	c.Reference.Solve = func(_ context.Context, list []int) (int, error) {
		if total := answer(list); total >= 0 {
			return total, nil
		}
		return 0, harness.ErrDecline
	}
	if f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer); f.Flaky || f.Expected != sum(f.Input) {
		t.Errorf("got %+v", f)
	}
}

func stall() { time.Sleep(5 * time.Second) }

func TestEndlessCallThatDoesNotRepeatIsFlaky(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, hang func()) {
		o := fewIn(t.TempDir())
		r := run(t, against(once(sumAfter(stall), sum), once(sumAfter(hang), sum)), o)
		if f := onlyFailure(t, r, harness.TimeLimit); f.Candidate != "fast1" || !triggers(f.Input) || !onlySaved(t, o.Corpus).Notes.Flaky {
			t.Errorf("got %+v", f)
		}
	})
}

func TestTimeLimitThatDoesNotRepeat(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, hang func()) {
		r := run(t, against(once(sumAfter(stall), sum)), few())
		wantPass(t, r)
		if wantText(t, r.Warnings, "fast0 ran out of time on case"); r.Cases != 300 {
			t.Errorf("%d cases", r.Cases)
		}

		c := against(wrongSum)
		c.Reference = solverOf("naive", once(sumAfter(hang), sum))
		r = run(t, c, few())
		wantMinimal(t, r, harness.WrongAnswer)
		wantText(t, r.Warnings, "the reference ran out of time once")
	})
}

func TestAStallHidesNoOtherCandidate(t *testing.T) {
	first := onlyFailure(t, run(t, against(wrongSum), few()), harness.WrongAnswer)
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		r := run(t, against(once(sumAfter(stall), sum), wrongSum), few())
		if f := wantMinimal(t, r, harness.WrongAnswer); *f.Origin != *first.Origin || r.Failing != 1 {
			t.Errorf("reported %+v of %d failing, want %+v", f.Origin, r.Failing, first.Origin)
		}
	})
}

// launching is a campaign whose candidate goes one way when hurried and another when confirming.
func launching(hurried, confirming func([]int) int) campaign {
	c := against(sum)
	c.Candidates[0] = solver{Name: "program", Launch: func(_ context.Context, j job) (outcome, error) {
		if j.Expected != sum(j.Input) || j.TimeLimit != 2*time.Second {
			return outcome{}, errors.New("the job is incomplete")
		}
		if j.Confirming {
			return outcome{Output: confirming(j.Input)}, nil
		}
		return outcome{Output: hurried(j.Input)}, nil
	}}
	return c
}

func TestLaunchedSolvers(t *testing.T) {
	wantMinimal(t, run(t, launching(wrongSum, wrongSum), few()), harness.WrongAnswer)

	f := onlyFailure(t, run(t, launching(wrongSum, sum), few()), harness.WrongAnswer)
	if wantText(t, f.Notes, "passed as an ordinary build"); !f.Flaky {
		t.Error("a failure of the shortcut alone is not marked flaky")
	}

	// The shortcut fails on more inputs than an ordinary run, but only once minimizing has begun.
	minimizing := false
	o := few()
	o.Progress = func(p harness.Progress) { minimizing = p.Minimizing != "" }
	wantMinimal(t, run(t, launching(func(list []int) int {
		if minimizing {
			return -1
		}
		return wrongSum(list)
	}, wrongSum), o), harness.WrongAnswer)
}

func TestLaunchVerdictsAndErrors(t *testing.T) {
	c := against(sum)
	c.Candidates[0] = solver{Launch: func(_ context.Context, j job) (outcome, error) {
		if triggers(j.Input) {
			return outcome{Verdict: harness.MemoryLimit}, nil
		}
		return outcome{Output: sum(j.Input)}, nil
	}}
	wantMinimal(t, run(t, c, few()), harness.MemoryLimit)

	c.Candidates[0].Launch = func(context.Context, job) (outcome, error) { return outcome{}, errors.New("no such file") }
	r, err := c.Run(t.Context(), few())
	wantText(t, err, "no such file")
	wantPass(t, r)

	c.Candidates[0].Launch = func(context.Context, job) (outcome, error) { panic("boom") }
	r, err = c.Run(t.Context(), few())
	wantText(t, err, "could not be launched: panic: boom")
	wantPass(t, r)
}

func TestWithoutAReference(t *testing.T) {
	c := against(wrongSum)
	c.Reference = solver{}
	wantPass(t, run(t, c, few()))

	c.JudgesAlone, c.Judge = true, func(_ context.Context, _ []int, _, got int) (string, error) {
		if got < 0 {
			return "a negative sum", nil
		}
		return "", nil
	}
	if f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer); f.Answered || f.Detail != "a negative sum" || !slices.Equal(f.Input, minimal) {
		t.Errorf("got %+v", f)
	}
}

func TestMinimizingKeepsTheVerdict(t *testing.T) {
	minimizing := false
	o := few()
	o.Progress = func(p harness.Progress) { minimizing = p.Minimizing != "" }
	wantMinimal(t, run(t, against(func(list []int) int {
		if minimizing && !triggers(list) {
			panic("another bug")
		}
		return wrongSum(list)
	}), o), harness.WrongAnswer)
}
