package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// run is one campaign in progress.
type run[I, O any] struct {
	options      *Options
	eval         *evaluator[I, O]
	found        *findings[I, O]
	investigator *investigator[I, O]
	passed       *inputSet // nil if inputs may be run twice

	slowOnSamples int  // the size of a sample on which the reference ran out of time
	smallOnly     bool // a large sample has shown that the reference is wrong above small sizes
}

// Run judges the samples and the saved cases afresh, and then draws new ones. Failures of a
// candidate are in the result. An error means that the campaign could not test,
// that its pass would mean nothing, or that ctx was cancelled.
func (c Campaign[I, O]) Run(ctx context.Context, o Options) (Result[I, O], error) {
	return c.start(ctx, o, func(r *run[I, O]) error {
		if c.Gen == nil {
			return errors.New("the campaign has no generator")
		}
		if c.Space != nil {
			r.found.coverage = &coverageRecorder{Coverage: Coverage{Cases: map[string]uint64{}}, space: c.Space, options: r.options}
			r.passed = new(inputSet)
		}
		if o.Case == nil {
			if err := r.judgeSamples(ctx); err != nil {
				return err
			}
		}
		if !o.NoReplay && o.Case == nil {
			if err := r.rejudgeSaved(ctx); err != nil {
				return err
			}
		}
		return r.search(ctx)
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
	o = o.withDefaults(c.Space != nil)
	switch {
	case len(c.Candidates) == 0 || slices.ContainsFunc(c.Candidates, func(s Solver[I, O]) bool { return !s.exists() }):
		return Result[I, O]{}, errors.New("the campaign needs a candidate with a function to call")
	case o.Shard >= o.Shards:
		return Result[I, O]{}, fmt.Errorf("there is no shard %d of %d: they count from 0", o.Shard, o.Shards)
	case min(o.Duration, o.TimeLimit, o.ShrinkTime) < 0:
		return Result[I, O]{}, errors.New("a duration or time limit is negative")
	}
	r := newRun(c, &o)
	r.learnShared(ctx)
	err := work(r)
	if err == nil && ctx.Err() == nil {
		err = r.investigator.reportReference(ctx)
	}
	if err == nil && len(r.found.Failures) == 0 && c.CheckPass != nil {
		err = c.CheckPass(ctx)
	}
	if o.KeepGoing && len(r.found.Failures) > 0 && r.tooManyStrays() {
		r.found.warnf("stopped early, with %d calls left running after their time limit", r.eval.supervisor.Strays())
	}
	return r.found.finish(&c), cmp.Or(ctx.Err(), err)
}

func newRun[I, O any](c Campaign[I, O], o *Options) *run[I, O] {
	r := &run[I, O]{options: o, eval: newEvaluator(c, o), found: &findings[I, O]{options: o, kinds: map[kind]*kindHistory{}}}
	r.investigator = &investigator[I, O]{options: o, eval: r.eval, found: r.found, store: &store[I, O]{
		folder: o.Corpus, reference: c.ReferenceID, generator: c.GenID,
		referenceFiles: corpus.HashFiles(o.Corpus, c.ReferenceFiles), warnf: r.found.warnf, sharedIn: r.eval.sharedIn,
	}}
	return r
}

func (r *run[I, O]) tooManyStrays() bool { return r.eval.supervisor.Strays() >= watchdog.MaxStrays }

// satisfied reports whether the campaign has found what it came for.
func (r *run[I, O]) satisfied() bool {
	if r.options.KeepGoing {
		return len(r.found.Failures) > 0 && (len(r.found.kinds) > maxKinds || r.tooManyStrays())
	}
	// In a staged run, a timeout must not hide a wrong answer.
	return slices.ContainsFunc(r.found.Failures, func(f Failure[I, O]) bool { return f.Verdict != TimeLimit || r.found.coverage == nil })
}

func (r *run[I, O]) shrinkGiven(ctx context.Context, input I) error {
	if r.eval.Validate == nil {
		return errors.New("nothing can tell whether a smaller input is still valid")
	}
	t := r.judgeGiven(ctx, r.eval.newTrial(input))
	if t.reference.Verdict == TimeLimit {
		// A judge's large test is often beyond a brute force, but a crash shows without one.
		tooSlow := t.broken
		r.eval.Reference = Solver[I, O]{}
		t = r.judgeGiven(ctx, r.eval.newTrial(input))
		if t.verdict() == "" {
			return tooSlow
		}
		r.found.warnf("the reference was too slow for this input, and was not used")
	}
	r.countGiven(t, "")
	switch {
	case t.invalid:
		return errors.New("the input is not valid: " + t.discarded)
	case t.discarded != "":
		return errors.New(t.discarded)
	}
	return r.investigator.investigate(ctx, t, provenance{})
}

// judgeGiven validates and judges an input that was not drawn.
func (r *run[I, O]) judgeGiven(ctx context.Context, t *trial[I, O]) *trial[I, O] {
	start := watchdog.Clock()
	r.eval.validateAndJudge(ctx, t)
	r.found.Elapsed += watchdog.Clock() - start
	return t
}

func (e *evaluator[I, O]) validateAndJudge(ctx context.Context, t *trial[I, O]) {
	t.drawn = true
	e.outsidePool(ctx, t, func(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
		if e.validate(ctx, w, t) {
			e.judge(ctx, w, t)
		}
	})
}

func (r *run[I, O]) countGiven(t *trial[I, O], path string) {
	r.found.count(new(t.record()), t.appendCosts(nil), 0, path)
}
