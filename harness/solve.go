package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// solve runs one solver on its own copy of the trial's input. An error means that it could not be run, or declined.
func (e *evaluator[I, O]) solve(ctx context.Context, w *watchdog.Watch, t *trial[I, O], s *Solver[I, O], limit time.Duration) (Outcome[O], error) {
	if outcome := t.outcomeAhead(); outcome != nil && outcome.Took <= limit {
		return *outcome, nil
	}
	input := e.copyInput(t.input)
	if s.Launch != nil {
		alone := t.mode != schedule.Compared && e.Reference.exists()
		return s.launch(ctx, Job[I, O]{Input: input, Expected: t.reference.Output, TimeLimit: limit, Confirming: t.confirming, Alone: alone})
	}
	var output O
	var err error
	solve := s.Solve // read before the call, during which this goroutine may be abandoned
	shared := e.snapshotShared(input)
	took, crash := w.Call(limit, func() { output, err = solve(ctx, input) })
	if shared != nil && shared.Changed() {
		output = values.Copier[O](nil)(output) // it may lead to what is about to be put back
		shared.Restore()
	}
	outcome := Outcome[O]{Output: output, Took: took}
	switch {
	case crash != nil:
		outcome.Verdict, outcome.Detail, outcome.Stderr = RuntimeError, crash.Cause, solverStack(crash.Stack)
	case err != nil && t.role == asReference && errors.Is(err, ErrDecline):
		return outcome, err
	case took > limit:
		outcome.Verdict, outcome.Detail = TimeLimit, "took over "+limit.String()
	case err != nil:
		outcome.Verdict, outcome.Detail = RuntimeError, err.Error()
	}
	return outcome, nil
}

// launch makes an error of a panic, which says nothing about what was to be launched.
func (s *Solver[I, O]) launch(ctx context.Context, job Job[I, O]) (_ Outcome[O], err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s could not be launched: panic: %v", s.Name, cause)
		}
	}()
	return s.Launch(ctx, job)
}

// solverStack keeps the frames between the panic and the engine.
func solverStack(stack string) string {
	if _, below, found := strings.Cut(stack, "\npanic("); found {
		lines := strings.SplitAfterN(below, "\n", 3)
		stack = lines[len(lines)-1]
	}
	above, _, _ := strings.Cut(stack, "github.com/duipai/duipai/harness.")
	return above
}
