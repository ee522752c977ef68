package harness

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/crashid"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// minimization is the minimizing of one failure.
type minimization[I, O any] struct {
	*investigator[I, O]
	failure   *Failure[I, O]
	candidate int
	origin    *gen.Case
	mode      schedule.Mode
	crash     crashid.Identity // of the failure, if it is a runtime error
	// earlierStrays depends on the number of workers, so it must not count against the search.
	earlierStrays int

	mu      sync.Mutex
	failing map[uint64]*trial[I, O] // since the last improvement, by the input's fingerprint
	best    *trial[I, O]
	steps   []Step
	broken  error // the first trouble of the reference, validator or checker
}

// minimize replaces a failure's input with the smallest that fails in the same way.
func (v *investigator[I, O]) minimize(ctx context.Context, f *Failure[I, O], candidate int, from provenance, mode schedule.Mode) {
	m := &minimization[I, O]{
		investigator: v, failure: f, candidate: candidate, origin: from.origin, mode: mode,
		crash: crashOf(&f.Outcome), earlierStrays: v.eval.supervisor.Strays(),
	}
	if f.Verdict == TimeLimit && m.isLarge() {
		m.minimizeLargeTimeout(ctx)
		return
	}
	budget, cancel := context.WithTimeout(ctx, v.options.ShrinkTime)
	defer cancel()

	// Most endless loops show as well in a fraction of the time limit, and most
	// failures in a warm process. Where the result does not hold up, take the slow way.
	limit := v.options.TimeLimit
	if f.Verdict == TimeLimit {
		limit = shortened(limit)
	}
	if !m.adopt(ctx, m.search(budget, limit, false)) && !m.adopt(ctx, m.search(budget, v.options.TimeLimit, true)) {
		f.Notes = append(f.Notes, "smaller inputs failed too, but not every time")
	}
	if mode == schedule.Alone {
		m.seekAnswer(ctx)
	}
	outOfTime := budget.Err() != nil
	m.findGenerated(ctx, budget, limit)

	switch {
	case ctx.Err() != nil:
		f.Notes = append(f.Notes, "minimizing was interrupted; this is the best input so far")
	case outOfTime:
		f.Notes = append(f.Notes, fmt.Sprintf("minimizing stopped after %v; a smaller input may fail too", v.options.ShrinkTime))
	case m.tooManyStrays():
		f.Notes = append(f.Notes, fmt.Sprintf("minimizing stopped with %d calls left running; a smaller input may fail too", watchdog.MaxStrays))
	}
	if m.broken != nil && ctx.Err() == nil && !isAimed(m.origin) {
		f.Notes = append(f.Notes, fmt.Sprintf("some smaller inputs could not be judged: %v", m.broken))
	}
}

// isLarge reports whether the input is one of a staged run's large ones.
func (m *minimization[I, O]) isLarge() bool {
	return isAimed(m.origin) && m.origin.Aim().Purpose <= gen.AtLimits && m.found.coverage != nil && values.TextSize(&m.failure.Input) >= largeSample
}

// minimizeLargeTimeout only cuts sizes, since each run is costly. Where the time grows
// steadily with the size, a smaller input would pass, and nothing is cut.
func (m *minimization[I, O]) minimizeLargeTimeout(ctx context.Context) {
	const shareOfTime = 6
	if m.measureGrowth(ctx, m.failure, m.candidate, *m.origin) {
		return
	}
	budget, cancel := context.WithTimeout(ctx, m.options.ShrinkTime/shareOfTime)
	defer cancel()
	m.mode = schedule.Alone
	best := m.search(budget, shortened(m.options.TimeLimit), false)
	if best != nil && m.adopt(ctx, best) {
		m.failure.Alone, m.failure.Growth = true, nil
	}
}

// seekAnswer gives an expected output to a failure that has become small enough for the reference.
func (m *minimization[I, O]) seekAnswer(ctx context.Context) {
	f := m.failure
	if t := m.compareBriefly(ctx, f.Input, m.candidate); t.answered && m.sameFailure(t) {
		f.Expected, f.Answered, f.Alone = t.reference.Output, true, false
	}
}

func (m *minimization[I, O]) newTrial(input I) *trial[I, O] {
	t := m.eval.newTrial(input)
	t.mode = m.mode
	if isAimed(m.origin) { // an edit may be beyond the reference, though the input was not
		t.referenceLimit = 4 * schedule.SlowReference
	}
	return t
}

func (m *minimization[I, O]) tooManyStrays() bool {
	return m.eval.supervisor.Strays()-m.earlierStrays >= watchdog.MaxStrays
}

// search runs the minimizer from the failure's input, and returns the trial of
// the best input found, or nil if that is no better.
func (m *minimization[I, O]) search(ctx context.Context, limit time.Duration, confirming bool) *trial[I, O] {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m.failing, m.best, m.steps = map[uint64]*trial[I, O]{}, nil, []Step{{m.failure.ShrinkRuns, values.TextSize(&m.failure.Input)}}
	m.show()
	best, runs := m.follow(ctx, m.newMinimizer(cancel, limit, confirming))
	if m.best != nil && gen.Fingerprint(m.best.input) != gen.Fingerprint(best) && ctx.Err() == nil {
		m.best = m.newTrial(m.eval.copyInput(best))
	}
	m.failure.ShrinkRuns += runs
	return m.best
}

// newMinimizer sets up a search for the same failure. It calls cancel if too many calls are left running.
func (m *minimization[I, O]) newMinimizer(cancel context.CancelFunc, limit time.Duration, confirming bool) gen.Minimizer[I] {
	minimizer := gen.Minimizer[I]{
		Gen: m.eval.Gen, Origin: m.origin, Grammar: m.eval.Grammar, Redraws: m.eval.Redraws, Mutations: m.eval.mutations, Jobs: m.options.Jobs,
		Fails: func(ctx context.Context, input I) bool {
			if ctx.Err() != nil {
				return false
			}
			if m.tooManyStrays() {
				cancel()
				return false
			}
			t := m.newTrial(input)
			t.only, t.limit, t.confirming = m.candidate, limit, confirming
			return m.fails(ctx, t)
		},
	}
	minimizer.Coarse = m.failure.Verdict == TimeLimit && m.isLarge()
	if m.eval.Validate != nil {
		minimizer.Admit = m.admit
	}
	if m.eval.Smaller != nil {
		minimizer.Smaller = m.smaller
	} else if m.eval.sharedIn(m.failure.Input) != nil { // editing the value would copy them
		minimizer.Smaller = func(I) iter.Seq[I] { return slices.Values([]I{}) }
	}
	if m.failure.Verdict == TimeLimit && (confirming || m.eval.Candidates[m.candidate].Launch == nil) {
		minimizer.Jobs = 1 // runs side by side would slow each other, and speculative ones could not be stopped
	}
	return minimizer
}

// follow runs a minimizer and records its progress.
func (m *minimization[I, O]) follow(ctx context.Context, minimizer gen.Minimizer[I]) (best I, runs int) {
	var mu sync.Mutex // over best, runs and over
	over := false
	reached := func(input I, after int, improved bool) {
		mu.Lock()
		defer mu.Unlock()
		if over {
			return
		}
		best, runs = input, after
		if improved {
			m.improved(input, after)
		}
	}
	minimizer.Improved = func(input I, after int) { reached(input, after, true) }
	start := m.failure.Input
	m.await(ctx, func() {
		input, after := minimizer.Minimize(ctx, start)
		reached(input, after, false)
	})
	mu.Lock()
	defer mu.Unlock()
	over = true
	return best, runs
}

// await waits for a minimizer until a little after ctx ends. The minimizer calls the
// generator itself, on choices that no case has made, so it may never come back.
func (m *minimization[I, O]) await(ctx context.Context, minimize func()) {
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
		m.eval.supervisor.LeaveRunning(done)
		m.noteTrouble(errors.New("the generator did not return in time"))
	}
}

func (m *minimization[I, O]) noteTrouble(trouble error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.broken = trouble
}

// smaller gives Smaller its own copy of the input, and outlives its panic.
func (m *minimization[I, O]) smaller(input I) iter.Seq[I] {
	return func(yield func(I) bool) {
		defer func() {
			if cause := recover(); cause != nil {
				m.noteTrouble(fmt.Errorf("the Smaller function failed: panic: %v", cause))
			}
		}()
		wanted := true
		m.eval.Smaller(m.eval.copyInput(input))(func(next I) bool {
			wanted = wanted && yield(m.eval.copyInput(next))
			return wanted
		})
	}
}

func (m *minimization[I, O]) admit(ctx context.Context, input I) (I, bool) {
	t := m.eval.newTrial(input)
	m.eval.outsidePool(ctx, t, func(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
		_ = m.eval.validate(ctx, w, t) && m.eval.isFair(w, t)
	})
	return t.input, m.wasJudged(ctx, t)
}

func (m *minimization[I, O]) fails(ctx context.Context, t *trial[I, O]) bool {
	m.eval.outsidePool(ctx, t, func(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
		if m.eval.Validate != nil || m.eval.isFair(w, t) { // with Validate, admit has asked
			m.eval.judge(ctx, w, t)
		}
	})
	if !m.wasJudged(ctx, t) || !m.sameFailure(t) {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.failing[gen.Fingerprint(t.input)] = t
	t.input = m.eval.copyInput(t.input) // the generator may write its next input over this one
	return true
}

// sameFailure reports whether a trial has the failure's verdict and, if that is a runtime error, the same one.
func (m *minimization[I, O]) sameFailure(t *trial[I, O]) bool {
	return t.judged() && t.verdict() == m.failure.Verdict && m.crash.Matches(crashOf(&t.outcomes[m.candidate]))
}

// wasJudged reports whether a trial was judged, and remembers why if it could not be.
func (m *minimization[I, O]) wasJudged(ctx context.Context, t *trial[I, O]) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.broken == nil && ctx.Err() == nil {
		m.broken = t.broken
	}
	return t.judged()
}

func (m *minimization[I, O]) improved(best I, runs int) {
	m.mu.Lock()
	if t := m.failing[gen.Fingerprint(best)]; t != nil {
		m.best = t
	}
	clear(m.failing)
	m.mu.Unlock()
	m.steps = append(m.steps, Step{m.failure.ShrinkRuns + runs, values.TextSize(&best)})
	if m.found.progressDue() {
		m.show()
	}
}

func (m *minimization[I, O]) show() {
	m.found.showProgress(Progress{Minimizing: m.failure.Verdict, Best: m.steps[len(m.steps)-1]})
}

// adopt makes a search's result the failure's input, if an ordinary run confirms
// it. It reports whether that settles the matter.
func (m *minimization[I, O]) adopt(ctx context.Context, best *trial[I, O]) bool {
	if best == nil {
		return true
	}
	f := m.failure
	// After an interruption there is no time to confirm, and a shortened time limit proves nothing.
	if again := m.eval.confirm(ctx, best, m.candidate, false); ctx.Err() == nil {
		m.eval.checkReference(ctx, best, again)
		best = again
	}
	if !m.sameFailure(best) || best.limit != m.options.TimeLimit {
		return ctx.Err() != nil
	}
	f.Input, f.Outcome, f.Steps = best.input, best.outcomes[m.candidate], m.steps
	f.Expected, f.Answered = best.reference.Output, best.answered
	return true
}
