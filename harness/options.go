package harness

import (
	"cmp"
	"runtime"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
)

// Options says how to run a [Campaign].
type Options struct {
	// Seed decides every case.
	Seed uint64
	// Cases and Duration end the drawing of cases; 0 is no bound. If both are 0,
	// they are 10,000 and 5 s. Time spent on a failure is not counted.
	Cases    uint64
	Duration time.Duration
	// Shard and Shards select the indices equal to Shard modulo Shards; 0 shards means 1.
	// Cases is the total over all shards.
	Shard, Shards uint64
	// Case, if set, is the index of the only case to run.
	Case *uint64
	// Jobs is the number of workers; 0 means one for each core.
	Jobs int
	// MaxSize and Full are those of each [gen.Case].
	MaxSize int
	Full    bool

	// TimeLimit is for one run of a candidate; 0 means 2 s. The reference gets
	// ten times as long, and at least 10 s.
	TimeLimit time.Duration
	// ShrinkTime bounds the minimizing of one failure; 0 means 30 s.
	ShrinkTime time.Duration
	// NoShrink keeps a failing input as it was found.
	NoShrink bool
	// KeepGoing goes on after a failure, and collects different ones.
	KeepGoing bool

	// Corpus is the folder of this campaign's saved cases; empty means none.
	Corpus string
	// Tests, if any, are what Replay judges in place of the corpus.
	Tests []Test
	// NoReplay skips the saved cases. Failures are still saved.
	NoReplay bool

	// Progress, if set, is called about ten times a second. Judged, if set, is
	// called for each case, in order. No two calls of either overlap.
	Progress func(Progress)
	Judged   func(Judgement)
}

// Progress is the state of a running campaign.
type Progress struct {
	Cases, Distinct uint64
	Elapsed         time.Duration
	// Stage is "small", "climb", "limits" or "narrowed" in a staged run, and Size is how far a climb has got.
	Stage string
	Size  int64
	// Minimizing is the failure being minimized, if any, and Best is how far that has got.
	Minimizing Verdict
	Best       Step
}

// Judgement is the result of one case.
type Judgement struct {
	Index     uint64
	Path      string // of a saved case, which has no Index
	Discarded bool
	Verdict   Verdict       // of the first candidate that failed
	Took      time.Duration // by the slowest candidate
}

func (o Options) withDefaults(staged bool) Options {
	const longest = 1000 * time.Hour // far from overflow
	if o.Cases == 0 && o.Duration == 0 && !staged {
		o.Cases, o.Duration = 10_000, 5*time.Second
	}
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	o.Shards = max(o.Shards, 1)
	o.TimeLimit = min(cmp.Or(o.TimeLimit, 2*time.Second), longest)
	o.ShrinkTime = cmp.Or(o.ShrinkTime, 30*time.Second)
	return o
}

// supportLimit is the time limit of everything but the candidates.
func (o *Options) supportLimit() time.Duration { return max(10*o.TimeLimit, 10*time.Second) }

// caseAt is the case with an index.
func (o *Options) caseAt(index uint64) gen.Case {
	return gen.Case{Seed: o.Seed, Index: index, MaxSize: o.MaxSize, Full: o.Full}
}

func (o *Options) budget() schedule.Budget {
	return schedule.Budget{Cases: o.Cases, Time: o.Duration, Shard: o.Shard, Shards: o.Shards}
}
