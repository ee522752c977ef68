package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/duipai/duipai/corpus"
)

const progressInterval = 100 * time.Millisecond

// run is one campaign in progress.
type run[I, O any] struct {
	Campaign[I, O]
	Options
	copyInput    func(I) I
	equalOutputs func(O, O) (bool, error)
	outputs      *outputKeeper[O]

	result Result[I, O]
	tally  tally
	kinds  map[kind]*kindHistory // written only while the workers are stopped
	strays atomic.Int32

	reference      referenceRecord[I, O]
	referenceFiles map[string]string // as corpus.Notes has them

	sweepStart, lastProgress time.Duration // on the clock
	lastSweep                time.Duration // how long the pool ran before it last stopped
	excused                  time.Duration // the part of Result.Elapsed that does not count against Duration
}

// Run judges the saved cases afresh and then draws new ones. Failures of a
// candidate are in the result. An error means that the campaign could not test,
// that its pass would mean nothing, or that ctx was cancelled.
func (c Campaign[I, O]) Run(ctx context.Context, o Options) (Result[I, O], error) {
	return c.start(ctx, o, func(r *run[I, O]) error {
		if r.Gen == nil {
			return errors.New("the campaign has no generator")
		}
		if !r.NoReplay {
			if err := r.rejudgeSaved(ctx); err != nil {
				return err
			}
		}
		return r.explore(ctx)
	})
}

// Replay judges the saved cases alone, against their saved answers. It asks the
// reference only where there is none, and neither minimizes nor saves.
func (c Campaign[I, O]) Replay(ctx context.Context, o Options) (Result[I, O], error) {
	o.NoShrink, o.KeepGoing = true, true
	return c.start(ctx, o, func(r *run[I, O]) error { return r.replaySaved(ctx) })
}

// Shrink judges one input, and minimizes and saves it if it fails. It needs Validate.
func (c Campaign[I, O]) Shrink(ctx context.Context, input I, o Options) (Result[I, O], error) {
	return c.start(ctx, o, func(r *run[I, O]) error { return r.shrinkGiven(ctx, input) })
}

func (c Campaign[I, O]) start(ctx context.Context, o Options, work func(*run[I, O]) error) (Result[I, O], error) {
	r := &run[I, O]{
		Campaign: c, Options: o.withDefaults(), kinds: map[kind]*kindHistory{},
		copyInput: copier[I](), equalOutputs: comparer[O](), outputs: newOutputKeeper[O](),
	}
	switch {
	case len(c.Candidates) == 0 || slices.ContainsFunc(c.Candidates, func(s Solver[I, O]) bool { return !s.exists() }):
		return r.result, errors.New("the campaign needs a candidate with a function to call")
	case r.Shard >= r.Shards:
		return r.result, fmt.Errorf("there is no shard %d of %d: they count from 0", r.Shard, r.Shards)
	case min(r.Duration, r.TimeLimit, r.ShrinkTime) < 0:
		return r.result, errors.New("a duration or time limit is negative")
	}
	r.reference.timeLimit = r.patience()
	r.referenceFiles = corpus.HashFiles(r.Corpus, c.ReferenceFiles)
	err := work(r)
	if err == nil && ctx.Err() == nil {
		err = r.reportReference(ctx)
	}
	if err == nil && len(r.result.Failures) == 0 && c.CheckPass != nil {
		err = c.CheckPass(ctx)
	}
	r.dropConfirmedLeads()
	if r.KeepGoing && r.satisfied() {
		r.warnf("stopped early, with %d calls left running after their time limit", r.strays.Load())
	}
	r.summarize()
	return r.result, cmp.Or(ctx.Err(), err)
}

func (r *run[I, O]) warnf(format string, args ...any) {
	const most = 100
	switch warnings := &r.result.Warnings; {
	case len(*warnings) < most:
		*warnings = append(*warnings, fmt.Sprintf(format, args...))
	case len(*warnings) == most:
		*warnings = append(*warnings, "further warnings are left out")
	}
}

// satisfied reports whether the campaign has found what it came for.
func (r *run[I, O]) satisfied() bool {
	return len(r.result.Failures) > 0 && (!r.KeepGoing || r.strays.Load() >= maxStrays)
}

// explore draws cases until one fails or the budget is spent.
func (r *run[I, O]) explore(ctx context.Context) error {
	for !r.satisfied() {
		t := r.sweep(ctx)
		if t == nil || ctx.Err() != nil {
			break
		}
		origin := r.nth(r.tally.cases - 1)
		if !t.drawn {
			return fmt.Errorf("case %d: %w", origin.Index, t.broken)
		}
		if err := r.investigate(ctx, t, provenance{origin: &origin}); err != nil {
			return fmt.Errorf("case %d: %w", origin.Index, err)
		}
		if r.strays.Load() >= maxStrays && len(r.result.Failures) == 0 {
			return errors.New("too many calls were left running after their time limit")
		}
	}
	if len(r.result.Failures) > 0 || ctx.Err() != nil || r.reference.unsound != nil || r.timesOutOften() {
		return nil
	}
	if err := r.meaningless(ctx); err != nil {
		return err
	}
	r.result.Warnings = append(r.result.Warnings, r.tally.doubts()...)
	const few = 100
	if r.tally.cases < min(few, r.share()) {
		r.warnf("only %d cases fitted into %v", r.tally.cases, r.Duration)
	}
	return nil
}

func (r *run[I, O]) shrinkGiven(ctx context.Context, input I) error {
	if r.Validate == nil {
		return errors.New("nothing can tell whether a smaller input is still valid")
	}
	t := r.judgeGiven(ctx, r.newTrial(input))
	if t.reference.Verdict == TimeLimit {
		// A judge's large test is often beyond a brute force, but a crash shows without one.
		tooSlow := t.broken
		r.Reference = Solver[I, O]{}
		if t = r.judgeGiven(ctx, r.newTrial(input)); t.verdict() == "" {
			return tooSlow
		}
		r.warnf("the reference was too slow for this input, and was not used")
	}
	r.countGiven(t, "")
	switch {
	case t.invalid:
		return errors.New("the input is not valid: " + t.discarded)
	case t.discarded != "":
		return errors.New(t.discarded)
	}
	return r.investigate(ctx, t, provenance{})
}

// judgeGiven validates and judges an input that was not drawn.
func (r *run[I, O]) judgeGiven(ctx context.Context, t *trial[I, O]) *trial[I, O] {
	start := clock()
	r.alone(ctx, t, func(ctx context.Context, w *watch, t *trial[I, O]) {
		if r.validate(ctx, w, t) {
			r.examine(ctx, w, t)
		}
	})
	r.result.Elapsed += clock() - start
	return t
}

// countGiven tallies a case that was not drawn.
func (r *run[I, O]) countGiven(t *trial[I, O], path string) {
	t.drawn = true
	record := t.record()
	r.tally.add(&record, t.appendCosts(nil))
	r.announce(t, path)
}

func (r *run[I, O]) announce(t *trial[I, O], path string) {
	if r.Judged != nil {
		record := t.record()
		judgement := record.judgement(0, t.appendCosts(nil))
		judgement.Path = path
		r.Judged(judgement)
	}
}

func (r *run[I, O]) progress(sweeping time.Duration) Progress {
	return Progress{Cases: r.tally.cases, Distinct: min(r.tally.distinct.count(), r.tally.cases), Elapsed: r.result.Elapsed + sweeping}
}
