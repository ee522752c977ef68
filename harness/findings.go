package harness

import (
	"fmt"
	"slices"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/stats"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

const (
	progressInterval = 100 * time.Millisecond
	maxLeads         = 5
	maxWarnings      = 100
)

// findings gathers a campaign's result, and tells the caller's hooks as it grows.
type findings[I, O any] struct {
	Result[I, O]
	options  *Options
	tally    stats.Tally
	tooSlow  uint64 // cases discarded because the reference ran out of time
	samples  int    // judged
	kinds    map[kind]*kindHistory
	coverage *coverageRecorder // nil unless the run is staged

	lastProgress time.Duration // on the clock
}

func (f *findings[I, O]) warnf(format string, args ...any) {
	switch {
	case len(f.Warnings) < maxWarnings:
		f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
	case len(f.Warnings) == maxWarnings:
		f.Warnings = append(f.Warnings, "further warnings are left out")
	}
}

func (f *findings[I, O]) addLead(lead Failure[I, O], doubt string) {
	if len(f.Leads) < maxLeads {
		lead.ValidBy = ""
		f.Leads = append(f.Leads, Lead[I, O]{Failure: lead, Doubt: doubt})
	}
}

func (f *findings[I, O]) exhausted() bool { return f.coverage != nil && f.coverage.Exhausted }

// hear counts a drawn case, and reports whether its round is to go on.
func (f *findings[I, O]) hear(round *schedule.Round, report *schedule.Report, record *stats.Record, costs []stats.Cost) bool {
	if round.Mode != schedule.Sanitized {
		f.count(record, costs, report.Index, "")
	}
	if round.Hear == nil {
		return true
	}
	f.coverage.hear(round, report, costs)
	return round.Hear(report)
}

// count adds a case to the tally. It has an index or a path.
func (f *findings[I, O]) count(record *stats.Record, costs []stats.Cost, index uint64, path string) {
	f.tally.Add(record, costs)
	if record.Discarded == referenceTooSlow {
		f.tooSlow++
	}
	f.announce(record, costs, index, path)
}

func (f *findings[I, O]) announce(record *stats.Record, costs []stats.Cost, index uint64, path string) {
	if f.options.Judged == nil {
		return
	}
	judgement := Judgement{Index: index, Path: path, Discarded: record.Discarded != "" || record.Unjudged && !record.Repeated, Verdict: Verdict(record.Verdict)}
	for _, candidate := range costs[1:] {
		judgement.Took = max(judgement.Took, candidate.Time)
	}
	f.options.Judged(judgement)
}

func (f *findings[I, O]) progressDue() bool {
	return f.options.Progress != nil && watchdog.Clock()-f.lastProgress > progressInterval
}

// showProgress completes p, whose Elapsed is the time that the result does not have yet.
func (f *findings[I, O]) showProgress(p Progress) {
	if f.options.Progress != nil {
		f.lastProgress = watchdog.Clock()
		p.Cases, p.Distinct, p.Elapsed = f.tally.Cases, f.tally.Distinct(), f.Elapsed+p.Elapsed
		f.options.Progress(p)
	}
}

// finish completes the result from the tally.
func (f *findings[I, O]) finish(c *Campaign[I, O]) Result[I, O] {
	f.Leads = slices.DeleteFunc(f.Leads, func(lead Lead[I, O]) bool {
		return slices.ContainsFunc(f.Failures, lead.sameInput)
	})
	if f.coverage != nil {
		f.coverage.Samples = f.samples
		f.Coverage = f.coverage.finish()
		// A wrong answer comes first, since a timeout may only be the judge's faster machine.
		isTimeout := func(failure Failure[I, O]) bool { return failure.Verdict == TimeLimit }
		timeouts := slices.DeleteFunc(slices.Clone(f.Failures), func(failure Failure[I, O]) bool { return !isTimeout(failure) })
		f.Failures = append(slices.DeleteFunc(f.Failures, isTimeout), timeouts...)
	}
	t := &f.tally
	f.Cases, f.Distinct, f.Discarded, f.Failing = t.Cases, t.Distinct(), t.Discarded, t.Failing
	if t.Judged == 0 {
		return f.Result
	}
	f.Smallest, f.Largest = t.Smallest, t.Largest
	for _, count := range t.Answers {
		f.SameAnswers = max(f.SameAnswers, float64(count)/float64(t.Judged))
	}
	for _, s := range t.Samples {
		f.Sizes = append(f.Sizes, s.Size)
	}
	if t.Worst[0] != (stats.Cost{}) {
		f.Timings = append(f.Timings, timingOf(t, 0, c.Reference.Name))
	}
	for i, candidate := range c.Candidates {
		f.Timings = append(f.Timings, timingOf(t, 1+i, candidate.Name))
	}
	return f.Result
}

func (f *Failure[I, O]) sameInput(other Failure[I, O]) bool {
	return f.Candidate == other.Candidate && gen.Fingerprint(f.Input) == gen.Fingerprint(other.Input)
}

func timingOf(t *stats.Tally, solver int, name string) Timing {
	timing := Timing{Solver: name, Worst: t.Worst[solver].Time, Memory: t.Worst[solver].Memory}
	for _, s := range t.Samples {
		timing.Samples = append(timing.Samples, s.Costs[solver].Time)
	}
	timing.Median = slices.Sorted(slices.Values(timing.Samples))[len(t.Samples)/2]
	return timing
}
