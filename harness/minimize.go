package harness

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/crashid"
)

// descent is the minimizing of one failure.
type descent[I, O any] struct {
	*run[I, O]
	failure   *Failure[I, O]
	candidate int
	origin    *gen.Case
	crash     crashid.Identity // of the failure, if it is a runtime error
	// earlierStrays depends on the number of workers, so it must not count against the search.
	earlierStrays int32

	mu      sync.Mutex
	failing map[uint64]*trial[I, O] // since the last improvement, by the input's fingerprint
	best    *trial[I, O]
	steps   []Step
	broken  error // the first trouble of the reference, validator or checker
}

// minimize replaces a failure's input with the smallest that fails in the same way.
func (r *run[I, O]) minimize(ctx context.Context, f *Failure[I, O], candidate int, from provenance) {
	d := &descent[I, O]{run: r, failure: f, candidate: candidate, origin: from.origin, earlierStrays: r.strays.Load()}
	d.crash = crashOf(&f.Outcome)
	budget, cancel := context.WithTimeout(ctx, r.ShrinkTime)
	defer cancel()

	// Most endless loops show as well in a fraction of the time limit, and most
	// failures in a warm process. Where the result does not hold up, take the slow way.
	limit := r.TimeLimit
	if f.Verdict == TimeLimit {
		limit = min(limit, max(limit/10, 100*time.Millisecond))
	}
	if !d.adopt(ctx, d.search(budget, limit, false)) && !d.adopt(ctx, d.search(budget, r.TimeLimit, true)) {
		f.Notes = append(f.Notes, "smaller inputs failed too, but not every time")
	}
	outOfTime := budget.Err() != nil
	d.findGenerated(ctx, budget, limit)

	switch {
	case ctx.Err() != nil:
		f.Notes = append(f.Notes, "minimizing was interrupted; this is the best input so far")
	case outOfTime:
		f.Notes = append(f.Notes, fmt.Sprintf("minimizing stopped after %v; a smaller input may fail too", r.ShrinkTime))
	case d.crowded():
		f.Notes = append(f.Notes, fmt.Sprintf("minimizing stopped with %d calls left running; a smaller input may fail too", maxStrays))
	}
	if d.broken != nil && ctx.Err() == nil {
		f.Notes = append(f.Notes, fmt.Sprintf("some smaller inputs could not be judged: %v", d.broken))
	}
}

func (d *descent[I, O]) crowded() bool { return d.strays.Load()-d.earlierStrays >= maxStrays }

// search runs the minimizer from the failure's input, and returns the trial of
// the best input found, or nil if that is no better.
func (d *descent[I, O]) search(ctx context.Context, limit time.Duration, confirming bool) *trial[I, O] {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.failing, d.best, d.steps = map[uint64]*trial[I, O]{}, nil, []Step{{d.failure.ShrinkRuns, textSize(&d.failure.Input)}}
	d.show()
	best, runs := d.follow(ctx, d.minimizer(cancel, limit, confirming))
	if d.best != nil && gen.Fingerprint(d.best.input) != gen.Fingerprint(best) && ctx.Err() == nil {
		d.best = d.newTrial(d.copyInput(best))
	}
	d.failure.ShrinkRuns += runs
	return d.best
}

// minimizer sets up a search for the same failure. It calls cancel if too many calls are left running.
func (d *descent[I, O]) minimizer(cancel context.CancelFunc, limit time.Duration, confirming bool) gen.Minimizer[I] {
	m := gen.Minimizer[I]{
		Gen: d.Gen, Origin: d.origin, Grammar: d.Grammar, Redraws: d.Redraws, Jobs: d.Jobs,
		Fails: func(ctx context.Context, input I) bool {
			if ctx.Err() != nil {
				return false
			}
			if d.crowded() {
				cancel()
				return false
			}
			t := d.newTrial(input)
			t.only, t.limit, t.confirming = d.candidate, limit, confirming
			return d.fails(ctx, t)
		},
	}
	if d.Validate != nil {
		m.Admit = d.admit
	}
	if d.Smaller != nil {
		m.Smaller = d.smaller
	}
	if d.failure.Verdict == TimeLimit && (confirming || d.Candidates[d.candidate].Launch == nil) {
		m.Jobs = 1 // runs side by side would slow each other, and speculative ones could not be stopped
	}
	return m
}

// follow runs a minimizer and records its progress.
func (d *descent[I, O]) follow(ctx context.Context, m gen.Minimizer[I]) (best I, runs int) {
	var mu sync.Mutex // over best, runs and over
	over := false
	reached := func(input I, after int, improved bool) {
		mu.Lock()
		defer mu.Unlock()
		if over {
			return
		}
		if best, runs = input, after; improved {
			d.improved(input, after)
		}
	}
	m.Improved = func(input I, after int) { reached(input, after, true) }
	start := d.failure.Input
	d.await(ctx, func() {
		input, after := m.Minimize(ctx, start)
		reached(input, after, false)
	})
	mu.Lock()
	defer mu.Unlock()
	over = true
	return best, runs
}

// await waits for a minimizer until a little after ctx ends. The minimizer calls the
// generator itself, on choices that no case has made, so it may never come back.
func (d *descent[I, O]) await(ctx context.Context, minimize func()) {
	const grace = 2 * time.Second
	done := make(chan struct{})
	go func() {
		defer close(done)
		minimize()
	}()
	select {
	case <-done:
		return
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(grace):
		leaveRunning(&d.strays, done)
		d.blame(errors.New("the generator did not return in time"))
	}
}

func (d *descent[I, O]) blame(trouble error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.broken = trouble
}

// smaller gives Smaller its own copy of the input, and outlives its panic.
func (d *descent[I, O]) smaller(input I) iter.Seq[I] {
	return func(yield func(I) bool) {
		defer func() {
			if cause := recover(); cause != nil {
				d.blame(fmt.Errorf("the Smaller function failed: panic: %v", cause))
			}
		}()
		wanted := true
		d.Smaller(d.copyInput(input))(func(next I) bool {
			wanted = wanted && yield(d.copyInput(next))
			return wanted
		})
	}
}

func (d *descent[I, O]) admit(ctx context.Context, input I) (I, bool) {
	t := d.newTrial(input)
	d.alone(ctx, t, func(ctx context.Context, w *watch, t *trial[I, O]) { _ = d.validate(ctx, w, t) && d.fair(w, t) })
	return t.input, d.settled(ctx, t)
}

func (d *descent[I, O]) fails(ctx context.Context, t *trial[I, O]) bool {
	d.alone(ctx, t, func(ctx context.Context, w *watch, t *trial[I, O]) {
		if d.Validate != nil || d.fair(w, t) { // with Validate, admit has asked
			d.examine(ctx, w, t)
		}
	})
	if !d.settled(ctx, t) || !d.sameFailure(t) {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.failing[gen.Fingerprint(t.input)] = t
	t.input = d.copyInput(t.input) // the generator may write its next input over this one
	return true
}

// sameFailure reports whether a trial has the failure's verdict and, if that is a runtime error, the same one.
func (d *descent[I, O]) sameFailure(t *trial[I, O]) bool {
	return t.judged() && t.verdict() == d.failure.Verdict && d.crash.Matches(crashOf(&t.outcomes[d.candidate]))
}

// settled reports whether a trial was judged, and remembers why if it could not be.
func (d *descent[I, O]) settled(ctx context.Context, t *trial[I, O]) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.broken == nil && ctx.Err() == nil {
		d.broken = t.broken
	}
	return t.judged()
}

func (d *descent[I, O]) improved(best I, runs int) {
	d.mu.Lock()
	if t := d.failing[gen.Fingerprint(best)]; t != nil {
		d.best = t
	}
	clear(d.failing)
	d.mu.Unlock()
	d.steps = append(d.steps, Step{d.failure.ShrinkRuns + runs, textSize(&best)})
	if clock()-d.lastProgress > progressInterval {
		d.show()
	}
}

func (d *descent[I, O]) show() {
	if d.Progress != nil {
		d.lastProgress = clock()
		p := d.progress(0)
		p.Minimizing, p.Best = d.failure.Verdict, d.steps[len(d.steps)-1]
		d.Progress(p)
	}
}

// adopt makes a search's result the failure's input, if an ordinary run confirms
// it. It reports whether that settles the matter.
func (d *descent[I, O]) adopt(ctx context.Context, best *trial[I, O]) bool {
	if best == nil {
		return true
	}
	f := d.failure
	// After an interruption there is no time to confirm, and a shortened time limit proves nothing.
	if again := d.confirm(ctx, best, d.candidate, provenance{}); ctx.Err() == nil {
		d.checkReference(ctx, best, again)
		best = again
	}
	if !d.sameFailure(best) || best.limit != d.TimeLimit {
		return ctx.Err() != nil
	}
	f.Input, f.Outcome, f.Steps = best.input, best.outcomes[d.candidate], d.steps
	f.Expected, f.Answered = best.reference.Output, best.answered
	return true
}
