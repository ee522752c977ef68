package harness_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

func TestJobsChangeNothing(t *testing.T) {
	rare := func(list []int) bool { return len(list) > 8 && sum(list)%37 == 5 }
	for seed := range uint64(5) {
		harness.OnFakeClock(t, func(t *testing.T, _ func()) {
			c := against(func(list []int) int {
				time.Sleep(time.Duration(gen.Fingerprint(list)%5000) * time.Microsecond) // so that cases finish out of order
				if rare(list) {
					return -1
				}
				return sum(list)
			})
			c.Fair = func(list []int) bool { return len(list) != 2 }
			summary := func(jobs int) []any {
				r := run(t, c, harness.Options{Seed: seed, Cases: 5000, Jobs: jobs, ShrinkTime: time.Hour})
				f := onlyFailure(t, r, harness.WrongAnswer)
				return []any{f.Origin.Index, f.Input, f.Original, f.ShrinkRuns, r.Cases, r.Distinct, r.Discarded, r.Failing}
			}
			one, eight := summary(1), summary(8)
			if !reflect.DeepEqual(one, eight) {
				t.Errorf("seed %d: one job gives %v, eight give %v", seed, one, eight)
			}
			drawer := gen.NewDrawer[[]int](lists)
			defer drawer.Close()
			for index := range one[0].(uint64) + 1 {
				if list, _ := drawer.Draw(t.Context(), gen.Case{Seed: seed, Index: index}); rare(list) != (index == one[0]) {
					t.Errorf("seed %d: reported case %d, but case %d is %v", seed, one[0], index, list)
				}
			}
		})
	}
}

func TestSlowEarlyFailureBeatsQuickLaterOnes(t *testing.T) {
	first := onlyFailure(t, run(t, against(wrongSum), few()), harness.WrongAnswer)
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		r := run(t, against(func(list []int) int {
			if slices.Equal(list, first.Original) {
				time.Sleep(time.Second)
			}
			return wrongSum(list)
		}), harness.Options{Seed: 1, Cases: 10_000, Jobs: 8})
		if f := wantMinimal(t, r, harness.WrongAnswer); *f.Origin != *first.Origin || r.Cases != f.Origin.Index+1 {
			t.Errorf("reported %+v after %d cases, want %+v", f.Origin, r.Cases, first.Origin)
		}
	})
}

func TestShardsSplitExactly(t *testing.T) {
	inputs := func(shard, shards uint64, into map[uint64][]int) {
		var seen [][]int
		var indices []uint64
		o := harness.Options{Seed: 3, Cases: 101, Jobs: 1, Shard: shard, Shards: shards}
		o.Judged = func(j harness.Judgement) { indices = append(indices, j.Index) }
		run(t, against(func(list []int) int { seen = append(seen, list); return sum(list) }), o)
		for i, index := range indices {
			if _, twice := into[index]; twice || index != shard+uint64(i)*shards {
				t.Errorf("shard %d of %d judged case %d in place %d", shard, shards, index, i)
			}
			into[index] = seen[i]
		}
	}
	whole, parts := map[uint64][]int{}, map[uint64][]int{}
	inputs(0, 1, whole)
	for shard := range uint64(7) {
		inputs(shard, 7, parts)
	}
	if len(whole) != 101 || !reflect.DeepEqual(whole, parts) {
		t.Errorf("%d cases whole, %d in shards, or other ones", len(whole), len(parts))
	}
}

func slowSum(list []int) int {
	time.Sleep(10 * time.Millisecond)
	return sum(list)
}

func TestBudgets(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		for _, test := range []struct {
			o     harness.Options
			f     func([]int) int
			cases uint64
		}{
			{harness.Options{Jobs: 1, Duration: time.Second}, slowSum, 100},
			{harness.Options{Jobs: 4, Duration: time.Second}, slowSum, 400},
			{harness.Options{Jobs: 1, Duration: time.Nanosecond}, slowSum, 1},
			{harness.Options{Jobs: 1, Duration: time.Second, Cases: 7}, slowSum, 7},
			{harness.Options{Jobs: 1, Cases: 600}, slowSum, 600},
			{harness.Options{Jobs: 1}, slowSum, 500},
			{harness.Options{}, sum, 10_000},
		} {
			if r := run(t, against(test.f), test.o); r.Cases != test.cases {
				t.Errorf("%+v: %d cases, want %d", test.o, r.Cases, test.cases)
			}
		}
	})
}

func TestProgressAndTimings(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, _ func()) {
		var counts []uint64
		o := few()
		o.Progress = func(p harness.Progress) { counts = append(counts, p.Cases) }
		r := run(t, against(slowSum), o)
		if len(counts) < 20 || len(counts) > 30 || !slices.IsSorted(counts) {
			t.Errorf("progress over 3 s: %v", counts)
		}
		if got := r.Timings[len(r.Timings)-1]; got.Solver != "fast0" || got.Median != 10*time.Millisecond || r.Elapsed != 3*time.Second {
			t.Errorf("%s has median %v, of %v in all", got.Solver, got.Median, r.Elapsed)
		}
	})
}

func TestCancellingAccusesNobody(t *testing.T) {
	harness.OnFakeClock(t, func(t *testing.T, hang func()) {
		c := against(sumAfter(hang))
		obedient := func(ctx context.Context, _ []int) (int, error) { <-ctx.Done(); return 0, ctx.Err() }
		for _, candidate := range []solver{c.Candidates[0], {Solve: obedient}} {
			c.Candidates = []solver{candidate}
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			r, err := c.Run(ctx, harness.Options{Cases: 1 << 40, Jobs: 8, TimeLimit: time.Hour})
			if cancel(); !errors.Is(err, context.DeadlineExceeded) || r.Unjudged != nil || r.Elapsed > 2*time.Second {
				t.Errorf("error %v after %v, unjudged %v", err, r.Elapsed, r.Unjudged)
			}
			wantPass(t, r)
		}
	})
}

func TestKeepGoingCollectsDifferentFailures(t *testing.T) {
	o := fewIn(t.TempDir())
	o.KeepGoing, o.Jobs = true, 4
	r := run(t, against(wrongSum, sum, sumAfter(func() { panic("boom") })), o)
	if len(r.Failures) != 2 || r.Cases != 300 || r.Failing < 10 {
		t.Fatalf("%d cases, %d failing, failures %+v", r.Cases, r.Failing, r.Failures)
	}
	if a, b := r.Failures[0], r.Failures[1]; a.Candidate != "fast0" || b.Candidate != "fast2" || b.Verdict != harness.RuntimeError {
		t.Errorf("failures %+v", r.Failures)
	}
	onlySaved(t, o.Corpus)
}

func TestMemoryDoesNotGrowWithCases(t *testing.T) {
	const early, late = 20_000, 120_000
	var live []int64
	o := harness.Options{Cases: late + 1, Jobs: 1, Judged: func(j harness.Judgement) {
		if j.Index == early || j.Index == late {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			live = append(live, int64(stats.HeapAlloc))
		}
	}}
	c := against(sum)
	c.Gen = gen.SliceOf[int](gen.Int(0, 3), 0, 3) // few inputs, since the count of distinct ones does grow, to a bound
	run(t, c, o)
	if grown := live[1] - live[0]; grown > 4*(late-early) {
		t.Errorf("the live heap grew by %d bytes over %d cases", grown, late-early)
	}
}

// BenchmarkCampaign judges b.N lists of 20 ints with solvers that cost nothing.
func BenchmarkCampaign(b *testing.B) {
	c := against(sum)
	c.Gen = gen.SliceOf[int](gen.Int(-1000, 1000), 20, 20)
	b.ReportAllocs()
	r, err := c.Run(b.Context(), harness.Options{Cases: uint64(b.N)})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(r.Distinct), "distinct")
}
