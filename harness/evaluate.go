package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

const differs = "the outputs differ"

// evaluator takes a trial from its input to its verdicts. Many goroutines use it
// at once, so its fields change only while the workers are stopped.
type evaluator[I, O any] struct {
	Campaign[I, O]
	supervisor          watchdog.Supervisor
	copyInput           func(I) I
	equalOutputs        func(O, O) (bool, error)
	copyOutput          func(O) O
	shared              *values.Shared // nil if an I has no pointers
	outputsHavePointers bool

	candidateLimit, referenceLimit, supportLimit time.Duration

	tooSlow          map[uint64]bool // fingerprints of the inputs on which the reference ran out of time
	referenceSuspect bool            // run-time checks have found a fault in it, so every disagreement is checked
	// knownSlow has the candidates with a timeout to their name. They get little time, in the search for a wrong answer.
	knownSlow map[int]bool
	// harmlessFindings has those whose sanitizers trip on inputs that they answer rightly.
	harmlessFindings map[int]bool
}

func newEvaluator[I, O any](c Campaign[I, O], o *Options) *evaluator[I, O] {
	e := &evaluator[I, O]{
		Campaign: c, equalOutputs: values.Comparer[O](c.tolerance), copyOutput: values.Copier[O](nil), outputsHavePointers: values.HasPointers[O](),
		candidateLimit: o.TimeLimit, referenceLimit: o.supportLimit(), supportLimit: o.supportLimit(),
		tooSlow: map[uint64]bool{}, knownSlow: map[int]bool{}, harmlessFindings: map[int]bool{},
	}
	if values.HasPointers[I]() {
		e.shared = new(values.Shared)
	}
	e.copyInput = values.Copier[I](e.shared)
	if validate := c.Validate; c.validatesCopies {
		e.Validate = func(ctx context.Context, input I) (I, string, error) {
			_, complaint, err := validate(ctx, e.copyInput(input))
			return input, complaint, err
		}
	}
	e.supervisor.UntimedLimit = 2 * e.supportLimit // so that a program reaches its own limit first
	return e
}

func (e *evaluator[I, O]) newTrial(input I) *trial[I, O] {
	return &trial[I, O]{only: everyCandidate, limit: e.candidateLimit, input: input, outcomes: make([]Outcome[O], len(e.Candidates))}
}

// voucher names Validate in reports.
func (e *evaluator[I, O]) voucher() string { return cmp.Or(e.ValidBy, "validator") }

// outsidePool does one piece of work on a trial.
func (e *evaluator[I, O]) outsidePool(ctx context.Context, t *trial[I, O], work func(context.Context, *watchdog.Watch, *trial[I, O])) {
	t.finishAbandoned(e.supervisor.Run(ctx, func(ctx context.Context, w *watchdog.Watch) { work(ctx, w, t) }))
	if ctx.Err() != nil {
		t.broken = ctx.Err() // a solver that was stopped has not failed
	}
}

// callSupport calls the generator, the validator or the checker, and reports whether that worked.
func callSupport[I, O any](w *watchdog.Watch, t *trial[I, O], who role, f func() error) bool {
	t.role = who
	var err error
	if crash := w.CallUntimed(func() { err = f() }); crash != nil {
		err = fmt.Errorf("the %s failed: %s", who, crash.Cause)
	}
	t.broken = err
	return err == nil
}

// draw sets the trial's input, and reports whether it is to be judged.
func (e *evaluator[I, O]) draw(ctx context.Context, w *watchdog.Watch, t *trial[I, O], drawer *gen.Drawer[I], c gen.Case) bool {
	var input I
	if !callSupport(w, t, asGenerator, func() (err error) { input, err = e.drawAndLearn(ctx, drawer, c); return err }) {
		if errors.Is(t.broken, gen.ErrDiscard) {
			t.broken, t.discarded = nil, gen.ErrDiscard.Error()
		}
		return false
	}
	t.input, t.drawn = input, true
	return (e.DrawsValid || e.validate(ctx, w, t)) && e.isFair(w, t)
}

// drawAgain returns the input of a case, outside the pool.
func (e *evaluator[I, O]) drawAgain(ctx context.Context, c *gen.Case) (input I, err error) {
	if c == nil || e.Gen == nil {
		return input, errors.New("it can only be drawn again, and there is nothing to draw it from")
	}
	t := e.newTrial(input)
	e.outsidePool(ctx, t, func(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
		drawer := gen.NewDrawer[I](e.Gen)
		defer drawer.Close()
		e.draw(ctx, w, t, drawer, *c)
	})
	if t.discarded != "" {
		return input, errors.New(t.discarded)
	}
	return t.input, t.broken
}

// validate makes the trial's input canonical, and reports whether it is legal.
func (e *evaluator[I, O]) validate(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) bool {
	if e.Validate == nil {
		return true
	}
	input, complaint := t.input, ""
	if !callSupport(w, t, asValidator, func() (err error) { input, complaint, err = e.Validate(ctx, input); return err }) {
		return false
	}
	t.discarded, t.invalid = complaint, complaint != ""
	if !t.invalid {
		t.input = input
	}
	return !t.invalid
}

func (e *evaluator[I, O]) isFair(w *watchdog.Watch, t *trial[I, O]) bool {
	input, fair := t.input, true
	if e.Fair != nil && callSupport(w, t, asValidator, func() error { fair = e.Fair(input); return nil }) && !fair {
		t.discarded = "the input is not a fair test"
	}
	return t.judged()
}

// judge runs the reference and the candidates on the trial's input, and compares their outputs.
func (e *evaluator[I, O]) judge(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) {
	asksReference := !t.answered && e.Reference.exists() && t.mode == schedule.Compared
	if asksReference {
		e.askReference(ctx, w, t)
	}
	for i := 0; i < len(e.Candidates) && t.judged(); i++ {
		switch {
		case t.only != everyCandidate && t.only != i:
		case t.mode == schedule.Sanitized:
			t.outcomes[i] = e.sanitizeCandidate(ctx, t, i)
		default:
			e.askCandidate(ctx, w, t, i)
		}
	}
	suspect := t.confirming || e.referenceSuspect
	if suspect && e.Reference.Sanitized != nil && asksReference && t.judged() && t.verdict() != "" {
		e.sanitizeReference(ctx, w, t)
	}
}

func (e *evaluator[I, O]) askCandidate(ctx context.Context, w *watchdog.Watch, t *trial[I, O], i int) {
	t.role, t.candidate = asCandidate, i
	limit, hurried := t.limit, e.knownSlow[i] && t.only == everyCandidate
	if hurried {
		limit = shortened(limit)
	}
	outcome, err := e.solve(ctx, w, t, &e.Candidates[i], limit)
	// A checker that is used to the reference's answer cannot be trusted without it.
	judges := t.mode == schedule.Compared || !e.Reference.exists()
	switch {
	case err != nil:
		t.broken = err
		return
	case hurried && outcome.Verdict == TimeLimit:
		outcome, t.cutShort = Outcome[O]{}, true
	case !judges && outcome.Verdict == WrongAnswer:
		outcome.Verdict, outcome.Detail = "", ""
	case judges && outcome.Verdict == "" && !outcome.Judged && (t.answered || e.JudgesAlone):
		outcome.Detail = e.compare(ctx, w, t, outcome.Output)
		if outcome.Detail != "" {
			outcome.Verdict, outcome.Output = WrongAnswer, e.copyOutput(outcome.Output)
		}
	}
	t.outcomes[i] = outcome
}

// shortened is a time limit in which most endless loops show as well as in the whole.
func shortened(limit time.Duration) time.Duration {
	return min(limit, max(limit/10, 100*time.Millisecond))
}

// compare returns what is wrong with an output.
func (e *evaluator[I, O]) compare(ctx context.Context, w *watchdog.Watch, t *trial[I, O], got O) (complaint string) {
	input, expected := t.input, t.reference.Output
	if t.returned != nil && values.Unchanged(*t.returned, expected) {
		expected = *t.returned // a judge may go by the identity of its pointers
	}
	callSupport(w, t, asChecker, func() (err error) {
		if e.Judge != nil {
			complaint, err = e.Judge(ctx, e.copyInput(input), expected, got)
			return err
		}
		equal, err := e.equalOutputs(expected, got)
		if !equal && err == nil {
			complaint = differs
		}
		return err
	})
	return complaint
}

// repeatOf is a new trial of the same input, for one candidate or every one.
func (e *evaluator[I, O]) repeatOf(t *trial[I, O], candidate int, keepAnswer bool) *trial[I, O] {
	again := e.newTrial(t.input)
	again.only, again.mode = candidate, t.mode
	again.referenceLimit = 4 * t.referenceLimit // a run that was near the limit must not fail by chance
	if keepAnswer {
		again.reference, again.answered = t.reference, true
	}
	return again
}

// confirm judges a trial's input again, in the most ordinary way.
func (e *evaluator[I, O]) confirm(ctx context.Context, t *trial[I, O], candidate int, keepAnswer bool) *trial[I, O] {
	again := e.repeatOf(t, candidate, keepAnswer)
	again.confirming = true
	e.outsidePool(ctx, again, e.judge)
	return again
}
