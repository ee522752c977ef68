package harness_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

func TestCandidateCrashes(t *testing.T) {
	r := run(t, against(sumAfter(func() { panic("boom") })), few())
	f := wantMinimal(t, r, harness.RuntimeError)
	wantText(t, f.Detail, "panic: boom")
	wantText(t, f.Stderr, "blame_test.go")

	r = run(t, against(sumAfter(runtime.Goexit)), few())
	wantText(t, wantMinimal(t, r, harness.RuntimeError).Detail, "Goexit")

	for _, err := range []error{errors.New("boom"), harness.ErrDecline} { // only a reference may decline
		c := against(sum)
		c.Candidates[0].Solve = failingWith(err)
		wantText(t, wantMinimal(t, run(t, c, few()), harness.RuntimeError).Detail, err.Error())
	}
}

func failingWith(err error) func(context.Context, []int) (int, error) {
	return func(_ context.Context, list []int) (int, error) {
		if triggers(list) {
			return 0, err
		}
		return sum(list), nil
	}
}

func TestCandidateThatNeverReturns(t *testing.T) {
	var inputs [][]int
	for _, jobs := range []int{1, 8, 32} {
		harness.OnFakeClock(t, func(t *testing.T, hang func()) {
			var strays atomic.Int32
			r := run(t, against(sumAfter(func() { strays.Add(1); hang() })), harness.Options{Seed: 1, Cases: 3000, Jobs: jobs})
			inputs = append(inputs, onlyFailure(t, r, harness.TimeLimit).Input)
			if int(strays.Load()) > jobs+harness.MaxStrays+2 {
				t.Errorf("%d jobs left %d calls running", jobs, strays.Load())
			}
		})
	}
	if !reflect.DeepEqual(inputs, [][]int{minimal, minimal, minimal}) {
		t.Errorf("minimized to %v", inputs)
	}
}

func TestKeepGoingBoundsStrays(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, hang func()) {
		var strays atomic.Int32
		o := few()
		o.KeepGoing = true
		r := run(t, against(sumAfter(func() { strays.Add(1); hang() })), o)
		if strays.Load() > 2*harness.MaxStrays+2 || len(r.Failures) == 0 {
			t.Errorf("%d calls left running, %d failures", strays.Load(), len(r.Failures))
		}
		wantText(t, r.Warnings, "stopped early")
	})
}

func TestTimeLimitCancelsTheContext(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		c := against(sum)
		c.Candidates[0].Solve = func(ctx context.Context, list []int) (int, error) {
			return sumAfter(func() { <-ctx.Done() })(list), ctx.Err()
		}
		wantMinimal(t, run(t, c, few()), harness.TimeLimit)
	})
}

func TestMinimizedTimeLimitHoldsAtTheFullLimit(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		c := against(func(list []int) int { time.Sleep(time.Duration(len(list)) * 450 * time.Millisecond); return sum(list) })
		o := few()
		o.ShrinkTime = time.Hour
		if f := onlyFailure(t, run(t, c, o), harness.TimeLimit); !slices.Equal(f.Input, make([]int, 5)) {
			t.Errorf("minimized to %v: %v", f.Input, f.Notes)
		}
	})
}

func TestOthersAreBlamedForTheirOwnTrouble(t *testing.T) {
	roles := map[string]func(c *campaign, troubled func([]int) int){
		"reference": func(c *campaign, troubled func([]int) int) { c.Reference = solverOf("naive", troubled) },
		"generator": func(c *campaign, troubled func([]int) int) {
			c.Gen = gen.Custom(func(s *gen.Source) []int { list := gen.Draw[[]int](s, lists); troubled(list); return list })
		},
		"validator": func(c *campaign, troubled func([]int) int) {
			c.Validate = func(_ context.Context, list []int) ([]int, string, error) { troubled(list); return list, "", nil }
		},
		"checker": func(c *campaign, troubled func([]int) int) {
			c.Judge = func(_ context.Context, list []int, _, _ int) (string, error) { troubled(list); return "", nil }
		},
	}
	for role, install := range roles {
		for _, symptom := range []string{"boom", "Goexit", "did not return"} {
			t.Run(role+"/"+symptom, func(t *testing.T) {
				harness.OnFakeClock(t, func(t *testing.T, hang func()) {
					c, o := against(sum), fewIn(t.TempDir())
					o.Jobs = 3
					install(&c, sumAfter(map[string]func(){"boom": func() { panic("boom") }, "Goexit": runtime.Goexit, "did not return": hang}[symptom]))
					r, err := c.Run(t.Context(), o)
					wantPass(t, r)
					wantText(t, err, fmt.Sprintf("case %d: the %s", r.Cases-1, role), symptom)
					if role != "generator" && (r.Unjudged == nil || !triggers(r.Unjudged.Input) || !onlySaved(t, o.Corpus).Notes.Unjudged) {
						t.Errorf("the input is not kept: %+v", r.Unjudged)
					}
				})
			})
		}
	}
}

func TestTroubleWhileMinimizingIsNoted(t *testing.T) {
	zeros := func(list []int) bool { return len(list) >= 3 && list[0] == 0 && list[1] == 0 }
	for want, install := range map[string]func(*campaign, func([]int), func()){
		"the reference failed": func(c *campaign, on func([]int), _ func()) {
			c.Reference = solverOf("naive", func(list []int) int { on(list); return sum(list) })
		},
		"the validator failed": func(c *campaign, on func([]int), _ func()) {
			c.Fair = func(list []int) bool { on(list); return true }
		},
		"the generator did not return": func(c *campaign, _ func([]int), hang func()) {
			c.Gen = gen.Custom(func(s *gen.Source) []int {
				list := gen.List(s, 3, 5, func(int) int { return s.Uniform(0, 1000) })
				if zeros(list) {
					hang()
				}
				return list
			})
		},
	} {
		harness.OnFakeClock(t, func(t *testing.T, hang func()) {
			c := against(wrongSum)
			c.Gen = gen.Custom(func(s *gen.Source) []int { return gen.List(s, 3, 5, func(int) int { return s.Uniform(0, 1000) }) })
			install(&c, func(list []int) {
				if zeros(list) {
					panic("boom")
				}
			}, hang)
			f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
			if wantText(t, f.Notes, want); !triggers(f.Input) || zeros(f.Input) {
				t.Errorf("%s: minimized to %v", want, f.Input)
			}
		})
	}
}

func TestSmallerMayEditItsInputAndPanic(t *testing.T) {
	c := against(wrongSum)
	c.Gen = gen.Element([]int{9, 9, 9, 9, 70})
	c.Smaller = func(list []int) iter.Seq[[]int] {
		return func(yield func([]int) bool) {
			yield(list[1:])
			clear(list)
			yield(list) // whatever the first yield returned
			panic("boom")
		}
	}
	f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
	if wantText(t, f.Notes, "the Smaller function failed: panic: boom"); !slices.Equal(f.Input, []int{9, 9, 70}) {
		t.Errorf("minimized to %v", f.Input)
	}
}

func TestDeclinedInputsAreCounted(t *testing.T) {
	c := against(wrongSum)
	c.Reference.Solve = failingWith(fmt.Errorf("too hard: %w", harness.ErrDecline))
	r := run(t, c, few())
	o := few()
	o.KeepGoing, o.NoShrink = true, true
	if failing := run(t, against(wrongSum), o).Failing; r.Discarded != failing || failing == 0 {
		t.Errorf("%d discarded, want %d", r.Discarded, failing)
	}
	wantPass(t, r)
}

func TestCampaignsThatProveNothingAreErrors(t *testing.T) {
	for want, spoil := range map[string]func(*campaign, *harness.Options){
		"of 300 cases were discarded": func(c *campaign, _ *harness.Options) { c.Fair = func(list []int) bool { return len(list) == 1 } },
		"the first because: a negative": func(c *campaign, o *harness.Options) {
			c.Gen, c.Validate, o.Cases = gen.Element([]int{-1}), noNegatives, 1<<40
		},
		"no case was judged":  func(_ *campaign, o *harness.Options) { o.Cases, o.Shard, o.Shards = 2, 2, 3 },
		"there is no shard 3": func(_ *campaign, o *harness.Options) { o.Shard, o.Shards = 3, 3 },
		"negative":            func(_ *campaign, o *harness.Options) { o.TimeLimit = -1 },
		"no generator":        func(c *campaign, _ *harness.Options) { c.Gen = nil },
		"needs a candidate":   func(c *campaign, _ *harness.Options) { c.Candidates = nil },
		"cannot tell": func(c *campaign, _ *harness.Options) {
			c.Judge = func(context.Context, []int, int, int) (string, error) { return "", errors.New("cannot tell") }
		},
	} {
		c, o := against(sum), few()
		spoil(&c, &o)
		r, err := c.Run(t.Context(), o)
		wantText(t, err, want)
		wantPass(t, r)
	}

	silent := solverOf("silent", func([]int) string { return " \n" })
	c := harness.Campaign[[]int, string]{Gen: lists, Reference: silent, Candidates: []harness.Solver[[]int, string]{silent}}
	_, err := c.Run(t.Context(), few())
	wantText(t, err, "printed nothing")
}

func TestFewDistinctInputsAreAWarning(t *testing.T) {
	c := against(sum)
	if r := run(t, c, few()); len(r.Warnings) > 0 {
		t.Errorf("varied inputs gave %q", r.Warnings)
	}
	c.Gen = gen.Element([]int{1})
	wantText(t, run(t, c, few()).Warnings, "only 1 of 300")
	c.Gen = gen.Element([]int{1}, []int{2}, []int{3})
	wantText(t, run(t, c, few()).Warnings, "only 3 of 300")
}

func TestABrokenValidatorVouchesForNothing(t *testing.T) {
	c := against(sum)
	c.Validate = func(context.Context, []int) ([]int, string, error) { return nil, "", errors.New("boom") }
	result, err := c.Run(t.Context(), few())
	if err == nil || result.Unjudged == nil || result.Unjudged.ValidBy != "" {
		t.Errorf("got %+v, %v", result.Unjudged, err)
	}
}
