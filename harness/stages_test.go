package harness_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

type (
	textCampaign = harness.Campaign[string, string]
	textJob      = harness.Job[string, string]
	textOutcome  = harness.Outcome[string]
	// A pretender stands for a program whose input is a size and a value.
	pretender func(n, value int64) textOutcome
)

const mostN = 100_000

func (p pretender) launch(_ context.Context, job textJob) (textOutcome, error) {
	var n, value int64
	_, _ = fmt.Sscan(job.Input, &n, &value)
	outcome := p(n, value)
	if outcome.Took > job.TimeLimit {
		outcome = textOutcome{Verdict: harness.TimeLimit, Detail: "took too long"}
	}
	return outcome, nil
}

func right(n, value int64) textOutcome {
	return textOutcome{Output: strconv.FormatInt(n+value, 10), Took: time.Microsecond}
}

// from behaves otherwise from a size on.
func from(size int64, outcome textOutcome) pretender {
	return func(n, value int64) textOutcome {
		if n >= size {
			return outcome
		}
		return right(n, value)
	}
}

var (
	slow    = textOutcome{Took: time.Hour}
	crashed = textOutcome{Verdict: harness.RuntimeError, Detail: "SIGSEGV"}
	zero    = textOutcome{Output: "0"}
	finding = textOutcome{Verdict: harness.RuntimeError, Detail: "a.cpp:7: signed integer overflow"}
)

func staged(reference, candidate pretender) textCampaign {
	return textCampaign{
		Gen: gen.Custom(func(s *gen.Source) string {
			aim, n := s.Case().Aim(), int64(s.Uniform(1, 10))
			switch aim.Purpose {
			case gen.Sized, gen.SmallValues:
				n = min(aim.Size(), mostN)
			case gen.AtLimits:
				n = mostN
			}
			return fmt.Sprintln(n, s.Uniform(0, 1e9))
		}),
		DrawsValid: true,
		Reference:  harness.Solver[string, string]{Name: "brute", Launch: reference.launch},
		Candidates: []harness.Solver[string, string]{{Name: "sol", Launch: candidate.launch}},
		Space: &gen.Space{Axes: []gen.Axis{{Name: "n", Most: mostN}}, Measure: func(input string) []int64 {
			n, _ := strconv.ParseInt(strings.Fields(input)[0], 10, 64)
			return []int64{n}
		}},
	}
}

func runStaged(t *testing.T, c textCampaign) harness.Result[string, string] {
	t.Helper()
	result, err := c.Run(t.Context(), harness.Options{Cases: 1000, NoShrink: true})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestABugThatNeedsALargeInputIsFound(t *testing.T) {
	if r := runStaged(t, staged(right, from(5000, zero))); len(r.Failures) != 1 || r.Failures[0].Sizes[0].Value < 5000 {
		t.Errorf("got %+v", r.Failures)
	}
	if r := runStaged(t, staged(from(30, slow), from(mostN, crashed))); len(r.Failures) != 1 || !r.Failures[0].Alone {
		t.Errorf("beyond the reference, got %+v", r.Failures)
	}
}

func TestAFragileReferenceOnlyEndsItsReach(t *testing.T) {
	unsound := staged(from(17, textOutcome{Output: "junk"}), right)
	unsound.Reference.Sanitized = from(17, finding).launch
	for end, c := range map[string]textCampaign{
		"got slow":                 staged(from(17, slow), right),
		"failed (SIGSEGV)":         staged(from(17, crashed), right),
		"gives one answer":         staged(from(17, zero), right),
		"undefined behaviour (a.c": unsound,
	} {
		r := runStaged(t, c)
		compared := r.Coverage.Compared
		if len(r.Failures) > 0 || r.Cases != 1000 || len(compared) != 1 || compared[0].Sizes[0].Value != 16 || !strings.Contains(compared[0].End, end) {
			t.Errorf("%s: got %d cases, %+v and %+v", end, r.Cases, r.Failures, compared)
		}
		if r.Coverage.Alone[0].Value != mostN {
			t.Errorf("%s: ran alone at %v", end, r.Coverage.Alone)
		}
	}
}

func yesOrNo(_, value int64) textOutcome {
	return textOutcome{Output: []string{"YES", "NO"}[value%2]}
}

// above prints a text from a size on, and is otherwise the same.
func (p pretender) above(size int64, text string) pretender {
	return func(n, value int64) textOutcome {
		if n > size {
			return textOutcome{Output: text}
		}
		return p(n, value)
	}
}

// secondTest adds a small test before the one that is asked.
func (p pretender) secondTest() pretender {
	return func(n, value int64) textOutcome {
		return textOutcome{Output: right(1, value).Output + "\n" + p(n, value).Output}
	}
}

func TestAReferenceThatGivesUpIsALead(t *testing.T) {
	sum, parity := pretender(right), pretender(yesOrNo)
	for name, c := range map[string]textCampaign{
		"nothing":                 staged(parity.above(20, ""), parity),
		"a word, for two answers": staged(parity.above(20, "too large"), parity),
		"one test of several":     staged(sum.above(20, "-1").secondTest(), sum.secondTest()),
	} {
		if r := runStaged(t, c); len(r.Failures) > 0 || len(r.Leads) != 1 {
			t.Errorf("%s: got %+v and %d leads", name, r.Failures, len(r.Leads))
		}
	}
}

func TestAFixedAnswerThatIsRightStillAccuses(t *testing.T) {
	sum, parity := pretender(right), pretender(yesOrNo)
	square := pretender(func(n, _ int64) textOutcome { return right(n*n, 0) })
	for name, c := range map[string]textCampaign{
		"the candidate gives it too late": staged(sum.above(20, "inf"), sum.above(23, "inf")),
		"small inputs have it too":        staged(parity.above(20, "NO"), parity.above(20, "YES")),
		"only at the limit":               staged(square, square.above(mostN-1, "0")),
	} {
		if r := runStaged(t, c); len(r.Failures) != 1 {
			t.Errorf("%s: got %+v", name, r.Failures)
		}
	}
}

func TestATimeoutDoesNotHideAWrongAnswer(t *testing.T) {
	r := runStaged(t, staged(right, func(n, value int64) textOutcome {
		if n == 2 {
			return slow
		}
		return from(20, textOutcome{Output: "-1"})(n, value)
	}))
	if len(r.Failures) != 2 || r.Failures[0].Verdict != harness.WrongAnswer || r.Failures[1].Verdict != harness.TimeLimit {
		t.Errorf("got %+v", r.Failures)
	}
}

func TestAFindingIsALeadIfRightAnswersTripItToo(t *testing.T) {
	for trips, wantFailures := range map[int64]int{50_000: 1, 5: 0} {
		c := staged(from(100, slow), right)
		c.Candidates[0].Sanitized = from(trips, finding).launch
		if r := runStaged(t, c); len(r.Failures) != wantFailures || len(r.Leads) != 1-wantFailures {
			t.Errorf("from %d on: got %+v and the leads %+v", trips, r.Failures, r.Leads)
		}
	}
}

func TestASavedFailureBeyondTheReferenceReplays(t *testing.T) {
	c := staged(from(100, slow), right)
	c.Candidates[0].Sanitized = from(50_000, finding).launch
	options := harness.Options{Cases: 1000, NoShrink: true, Corpus: t.TempDir()}
	if r, _ := c.Run(t.Context(), options); len(r.Failures) != 1 {
		t.Fatalf("got %+v", r.Failures)
	}
	if r, err := c.Replay(t.Context(), options); err != nil || len(r.Failures) != 1 || !r.Failures[0].Sanitized {
		t.Errorf("got %+v, %v", r.Failures, err)
	}
}

func TestShardsOfAStagedRunDoNotOverlap(t *testing.T) {
	seen, total := map[uint64]uint64{}, uint64(0)
	for shard := range uint64(3) {
		r, err := staged(right, right).Run(t.Context(), harness.Options{Cases: 1000, Shard: shard, Shards: 3, Judged: func(j harness.Judgement) {
			if other, drawn := seen[j.Index]; drawn {
				t.Errorf("shards %d and %d both drew case %d", other, shard, j.Index)
			}
			seen[j.Index] = shard
		}})
		if total += r.Cases; err != nil || len(r.Coverage.NotReached) > 0 {
			t.Errorf("shard %d: %v, and did not reach %v", shard, err, r.Coverage.NotReached)
		}
	}
	if total != 1000 {
		t.Errorf("they drew %d cases", total)
	}
}

func TestARunThatHasTriedEveryInputStops(t *testing.T) {
	var runs sync.Map
	c := staged(right, func(n, value int64) textOutcome {
		runs.Store(n, true)
		return right(n, value)
	})
	c.Gen = gen.Custom(func(s *gen.Source) string {
		if aim := s.Case().Aim(); aim.Purpose == gen.Listed {
			return fmt.Sprintln(1+aim.Nth, 0)
		}
		return fmt.Sprintln(s.Uniform(1, 10), 0)
	})
	c.Space.Count = 500
	r, err := c.Run(t.Context(), harness.Options{})
	if _, ranLast := runs.Load(int64(500)); err != nil || !r.Coverage.Exhausted || !ranLast || r.Distinct != 500 || len(r.Warnings) > 0 {
		t.Errorf("got %v, %+v, %d distinct and %q", err, r.Coverage, r.Distinct, r.Warnings)
	}
}

func TestSamplesSayWhoDisagrees(t *testing.T) {
	sample := []harness.Sample[string, string]{{Name: "1.in", Input: "20 1\n", Answer: "21", Answered: true}}
	for _, c := range []struct {
		reference, candidate pretender
		failures             int
		err                  string
	}{
		{right, from(20, zero), 1, ""},
		{from(20, slow), from(20, zero), 1, ""},
		{from(20, zero), right, 0, "1.in: the reference brute disagrees"},
		{from(20, zero), from(20, zero), 0, "both disagree"},
		{from(20, crashed), right, 0, ""},
	} {
		campaign := staged(c.reference, c.candidate)
		campaign.Samples = sample
		r, err := campaign.Run(t.Context(), harness.Options{Cases: 2, NoShrink: true})
		if len(r.Failures) != c.failures || (err == nil) != (c.err == "") || err != nil && !strings.Contains(err.Error(), c.err) {
			t.Errorf("want %d failures and %q; got %+v and %v", c.failures, c.err, r.Failures, err)
		}
	}
}

func TestAValidatorThatRejectsMostDrawsFailsNobody(t *testing.T) {
	c := against(sum)
	c.Validate = func(_ context.Context, list []int) ([]int, string, error) {
		if len(list) != 2 {
			return list, fmt.Sprint("its length is ", len(list)), nil
		}
		return list, "", nil
	}
	r, err := c.Run(t.Context(), harness.Options{Cases: 3000})
	if err != nil || r.Discarded < r.Cases/2 || !strings.Contains(strings.Join(r.Warnings, ""), "%); most often: its length is") {
		t.Errorf("got %v, %d discarded and %q", err, r.Discarded, r.Warnings)
	}
}
