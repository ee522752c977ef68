package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/duipai/duipai/gen"
)

// role is who is at work on a case, and so who is to blame if it goes no further.
type role string

const (
	asGenerator role = "generator"
	asValidator role = "validator"
	asReference role = "reference"
	asCandidate role = "candidate"
	asChecker   role = "checker"
)

const everyCandidate = -1

// trial is one case on its way from an input to verdicts.
type trial[I, O any] struct {
	only       int // the one candidate to run, or everyCandidate
	limit      time.Duration
	confirming bool

	input     I
	drawn     bool // input is set, for a case that starts from the generator
	reference Outcome[O]
	answered  bool         // reference.Output is set, by the reference or from the corpus
	outcomes  []Outcome[O] // by candidate

	role      role
	candidate int
	// abandoned tells when each candidate that did not come back is over. Those after the first have yet to run.
	abandoned map[int]<-chan struct{}
	discarded string // why the case was not judged
	invalid   bool   // it was discarded by Validate
	// referenceFault is what run-time checks found in the reference, whose answer was then withdrawn.
	referenceFault string
	broken         error // what kept the case from being judged, through no fault of a candidate
}

func (r *run[I, O]) newTrial(input I) *trial[I, O] {
	return &trial[I, O]{only: everyCandidate, limit: r.TimeLimit, input: input, outcomes: make([]Outcome[O], len(r.Candidates))}
}

func (t *trial[I, O]) judged() bool { return t.discarded == "" && t.broken == nil }

// verdict is that of the first candidate that failed.
func (t *trial[I, O]) verdict() Verdict {
	for i := range t.outcomes {
		if t.outcomes[i].Verdict != "" {
			return t.outcomes[i].Verdict
		}
	}
	return ""
}

// alone does one piece of work on a trial, outside the pool.
func (r *run[I, O]) alone(ctx context.Context, t *trial[I, O], work func(context.Context, *watch, *trial[I, O])) {
	t.blame(supervise(ctx, &r.strays, r.consultLimit(), func(ctx context.Context, w *watch) { work(ctx, w, t) }))
	if ctx.Err() != nil {
		t.broken = ctx.Err() // a solver that was stopped has not failed
	}
}

// blame finishes a trial whose goroutine did not come back from a call.
func (t *trial[I, O]) blame(end ending, over <-chan struct{}) {
	outcome := Outcome[O]{Verdict: RuntimeError, Detail: "called runtime.Goexit, as t.Fatal does"}
	if end == stuck {
		outcome = Outcome[O]{Verdict: TimeLimit, Detail: "did not return in time"}
	}
	switch {
	case end == returned:
	case t.role == asCandidate:
		t.outcomes[t.candidate], t.abandoned = outcome, map[int]<-chan struct{}{t.candidate: over}
	case t.role == asReference:
		t.takeReference(outcome)
	default:
		t.broken = fmt.Errorf("the %s %s", t.role, outcome.Detail)
	}
}

// consultLimit is twice the patience, so that a program that is consulted reaches its own limit first.
func (r *run[I, O]) consultLimit() time.Duration { return 2 * r.patience() }

// consult calls the generator, the validator or the checker.
func (r *run[I, O]) consult(w *watch, t *trial[I, O], who role, f func() error) bool {
	t.role = who
	var err error
	if crashed := w.callUntimed(func() { err = f() }); crashed != nil {
		err = fmt.Errorf("the %s failed: %s", who, crashed.cause)
	}
	t.broken = err
	return err == nil
}

// draw sets the trial's input, and reports whether it is to be judged.
func (r *run[I, O]) draw(ctx context.Context, w *watch, t *trial[I, O], drawer *gen.Drawer[I], c gen.Case) bool {
	var input I
	if !r.consult(w, t, asGenerator, func() (err error) { input, err = drawer.Draw(ctx, c); return err }) {
		if errors.Is(t.broken, gen.ErrDiscard) {
			t.broken, t.discarded = nil, gen.ErrDiscard.Error()
		}
		return false
	}
	t.input, t.drawn = input, true
	return (r.DrawsValid || r.validate(ctx, w, t)) && r.fair(w, t)
}

// validate makes the trial's input canonical, and reports whether it is legal.
func (r *run[I, O]) validate(ctx context.Context, w *watch, t *trial[I, O]) bool {
	if r.Validate == nil {
		return true
	}
	input, complaint := t.input, ""
	if !r.consult(w, t, asValidator, func() (err error) { input, complaint, err = r.Validate(ctx, input); return err }) {
		return false
	}
	if t.discarded, t.invalid = complaint, complaint != ""; !t.invalid {
		t.input = input
	}
	return !t.invalid
}

func (r *run[I, O]) fair(w *watch, t *trial[I, O]) bool {
	input, fair := t.input, true
	if r.Fair != nil && r.consult(w, t, asValidator, func() error { fair = r.Fair(input); return nil }) && !fair {
		t.discarded = "the input is not a fair test"
	}
	return t.judged()
}

// examine runs the reference and the candidates on the trial's input, and judges them.
func (r *run[I, O]) examine(ctx context.Context, w *watch, t *trial[I, O]) {
	asksReference := !t.answered && r.Reference.exists()
	if asksReference {
		r.askReference(ctx, w, t)
	}
	for i := 0; i < len(r.Candidates) && t.judged(); i++ {
		if t.only != everyCandidate && t.only != i {
			continue
		}
		t.role, t.candidate = asCandidate, i
		outcome, err := r.solve(ctx, w, t, &r.Candidates[i], t.limit)
		if t.broken = err; err != nil {
			return
		}
		if outcome.Verdict == "" && !outcome.Judged && (t.answered || r.JudgesAlone) {
			if outcome.Detail = r.compare(ctx, w, t, outcome.Output); outcome.Detail != "" {
				outcome.Verdict, outcome.Output = WrongAnswer, r.outputs.keep(outcome.Output)
			}
		}
		t.outcomes[i] = outcome
	}
	suspect := t.confirming || r.reference.unsound != nil
	if suspect && r.Reference.Sanitized != nil && asksReference && t.judged() && t.verdict() != "" {
		r.sanitizeReference(ctx, w, t)
	}
}

func (t *trial[I, O]) takeReference(outcome Outcome[O]) {
	if t.reference, t.answered = outcome, outcome.Verdict == ""; !t.answered {
		t.broken = fmt.Errorf("the reference failed: %s (%s)", outcome.Verdict, outcome.Detail)
	}
}

// compare returns what is wrong with an output.
func (r *run[I, O]) compare(ctx context.Context, w *watch, t *trial[I, O], got O) (complaint string) {
	input, expected := t.input, t.reference.Output
	r.consult(w, t, asChecker, func() (err error) {
		if r.Judge != nil {
			complaint, err = r.Judge(ctx, r.copyInput(input), expected, got)
			return err
		}
		equal, err := r.equalOutputs(expected, got)
		if !equal && err == nil {
			complaint = differs
		}
		return err
	})
	return complaint
}

const differs = "the outputs differ"

func (r *run[I, O]) solve(ctx context.Context, w *watch, t *trial[I, O], s *Solver[I, O], limit time.Duration) (Outcome[O], error) {
	input := r.copyInput(t.input)
	if s.Launch != nil {
		return s.launch(ctx, Job[I, O]{Input: input, Expected: t.reference.Output, TimeLimit: limit, Confirming: t.confirming})
	}
	var output O
	var err error
	solve := s.Solve // read before the call, during which this goroutine may be abandoned
	took, crashed := w.call(limit, func() { output, err = solve(ctx, input) })
	outcome := Outcome[O]{Output: output, Took: took}
	switch {
	case crashed != nil:
		outcome.Verdict, outcome.Detail, outcome.Stderr = RuntimeError, crashed.cause, solverStack(crashed.stack)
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
