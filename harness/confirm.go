package harness

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/duipai/duipai/gen"
)

// provenance is where an input came from.
type provenance struct {
	origin      *gen.Case // what draws it, if that is known
	path        string    // where it is saved, if it came from the corpus
	savedAnswer bool      // it is judged against the answer that it has, without asking the reference
	doubt       string    // if set, why a disagreement on it is only a lead
	// onlyAnswerInDoubt means that the input is vouched for, so a crash or a limit stands.
	onlyAnswerInDoubt bool
}

// investigate follows up a trial with the workers stopped, and adds what it
// confirms to the result. An error ends the campaign.
func (r *run[I, O]) investigate(ctx context.Context, t *trial[I, O], from provenance) error {
	t.input = r.copyInput(t.input) // the generator may write its next input over this one
	// A Go function goes by the wall clock, so a busy machine may be the cause.
	if t.reference.Verdict == TimeLimit && r.Reference.Launch == nil {
		if t = r.confirm(ctx, t, everyCandidate, from); t.broken == nil {
			r.warnf("the reference ran out of time once, but not when it ran alone")
		}
	}
	if t.reference.Verdict == TimeLimit && from.path == "" && from.origin != nil && ctx.Err() == nil {
		return r.noteTimeout(ctx, t, from)
	}
	if t = r.complete(ctx, t); t.broken != nil {
		return r.giveUp(ctx, t, from)
	}
	for _, candidate := range r.newFailures(t) {
		if err := r.pursue(ctx, t, candidate, from); err != nil {
			return err
		}
	}
	return nil
}

// complete runs the candidates that come after one that did not return. It
// returns the trial, or another of the same input if that broke.
func (r *run[I, O]) complete(ctx context.Context, t *trial[I, O]) *trial[I, O] {
	for i := t.candidate + 1; t.abandoned != nil && i < len(r.Candidates); i++ {
		rest := r.retrial(t, i, provenance{savedAnswer: t.answered})
		if r.alone(ctx, rest, r.examine); rest.broken != nil {
			return rest
		}
		t.outcomes[i], t.abandoned[i] = rest.outcomes[i], rest.abandoned[i]
	}
	return t
}

// confirm judges a trial's input again, in the most ordinary way.
func (r *run[I, O]) confirm(ctx context.Context, t *trial[I, O], candidate int, from provenance) *trial[I, O] {
	again := r.retrial(t, candidate, from)
	again.confirming = true
	r.alone(ctx, again, r.examine)
	return again
}

func (r *run[I, O]) retrial(t *trial[I, O], candidate int, from provenance) *trial[I, O] {
	again := r.newTrial(t.input)
	if again.only = candidate; from.savedAnswer {
		again.reference, again.answered = t.reference, true
	}
	return again
}

// giveUp keeps the input on which something other than a candidate broke.
func (r *run[I, O]) giveUp(ctx context.Context, t *trial[I, O], from provenance) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	f := r.describe(t, from)
	switch t.role {
	case asReference:
		f.Outcome, f.Candidate = t.reference, r.Reference.Name
	case asValidator:
		f.ValidBy = ""
	}
	if f.Path == "" {
		r.save(&f, t.broken)
	}
	r.result.Unjudged = &f
	return t.broken
}

func (r *run[I, O]) describe(t *trial[I, O], from provenance) Failure[I, O] {
	f := Failure[I, O]{Input: t.input, Original: t.input, Expected: t.reference.Output, Answered: t.answered, ValidBy: "generator", Path: from.path}
	if from.path == "" {
		f.Origin = from.origin
	}
	if r.Validate != nil {
		f.ValidBy = cmp.Or(r.ValidBy, "validator")
	}
	return f
}

// pursue confirms, saves and minimizes one candidate's failure.
func (r *run[I, O]) pursue(ctx context.Context, first *trial[I, O], candidate int, from provenance) error {
	start := clock()
	f := r.describe(first, from)
	f.Outcome, f.Candidate = first.outcomes[candidate], r.Candidates[candidate].Name

	again := r.confirm(ctx, first, candidate, from)
	if again.discarded == referenceUnsound {
		r.noteUnsound(again, from)
		return nil
	}
	if again.discarded != "" { // a reference that goes by the clock may decline what it has answered
		again = r.confirm(ctx, first, candidate, provenance{savedAnswer: true})
	}
	r.checkReference(ctx, first, again)
	endless := f.Verdict == TimeLimit && again.judged() && again.verdict() == "" && r.staysAway(ctx, first.abandoned[candidate])
	switch {
	case ctx.Err() != nil && f.Verdict == TimeLimit:
		return ctx.Err()
	case ctx.Err() != nil:
		f.Notes = append(f.Notes, "interrupted before a second run could confirm it")
	case again.broken != nil:
		return r.giveUp(ctx, again, from)
	case again.verdict() != "":
		f.Outcome, f.Expected, f.Answered = again.outcomes[candidate], again.reference.Output, again.answered
	case f.Verdict == TimeLimit && !endless:
		if first.outcomes[candidate] = again.outcomes[candidate]; first.verdict() == "" {
			r.tally.failing -= min(r.tally.failing, 1)
		}
		r.warnf("%s ran out of time on %s, but not when it ran alone", f.Candidate, from)
		return nil
	default:
		f.Flaky, f.Notes = true, append(f.Notes, r.explainFlaky(ctx, first, candidate, from))
	}

	if from.doubt != "" && (!from.onlyAnswerInDoubt || f.Verdict == WrongAnswer) {
		r.addLead(f, from.doubt)
		return nil
	}
	settle := r.saveDraft(&f)
	if !f.Flaky && !r.NoShrink && ctx.Err() == nil {
		r.minimize(ctx, &f, candidate, from)
	}
	settle()
	r.collect(f, kindOf(candidate, &first.outcomes[candidate]), clock()-start)
	return nil
}

// staysAway waits for a call that was abandoned, if there is one. A busy machine
// explains a call that is late, but not one that does not end when it is alone.
func (r *run[I, O]) staysAway(ctx context.Context, over <-chan struct{}) bool {
	if over == nil {
		return false
	}
	select {
	case <-time.After(r.patience()):
		return true
	case <-over:
	case <-ctx.Done():
	}
	return false
}

func (p provenance) String() string {
	if p.path == "" && p.origin != nil {
		return fmt.Sprint("case ", p.origin.Index)
	}
	return cmp.Or(p.path, "the input")
}

func (r *run[I, O]) explainFlaky(ctx context.Context, first *trial[I, O], candidate int, from provenance) string {
	if r.Candidates[candidate].Launch == nil {
		return "it passed a second run: it depends on chance, or on state shared between calls"
	}
	quick := r.retrial(first, candidate, from)
	if r.alone(ctx, quick, r.examine); quick.judged() && quick.verdict() != "" {
		return "it failed twice, but passed as an ordinary build and process: it probably has undefined behaviour (try --sanitize)"
	}
	return "it passed a second run: it depends on chance or the clock, or has undefined behaviour"
}
