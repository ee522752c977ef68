package harness

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// investigator confirms, saves and minimizes what a trial has shown. It works while the pool is stopped.
type investigator[I, O any] struct {
	options *Options
	eval    *evaluator[I, O]
	found   *findings[I, O]
	store   *store[I, O]

	firstUnsound, lastTimeout *referenceFault[I, O]
}

// provenance is where an input came from.
type provenance struct {
	origin      *gen.Case // what draws it, if that is known
	path        string    // where it is saved, if it came from the corpus
	sample      string    // its name, if it is a sample
	savedAnswer bool      // it is judged against the answer that it has, without asking the reference
	doubt       string    // if set, why a disagreement on it is only a lead
	// onlyAnswerInDoubt means that the input is vouched for, so a crash or a limit stands.
	onlyAnswerInDoubt bool
	// unminimized means that nothing could judge a smaller input.
	unminimized bool
}

func (p provenance) isDrawn() bool { return p.path == "" && p.origin != nil }

func (p provenance) String() string {
	if p.isDrawn() {
		return fmt.Sprint("case ", p.origin.Index)
	}
	return cmp.Or(p.path, p.sample, "the input")
}

// investigate adds what it confirms of a trial to the findings, and corrects the
// trial where it confirms nothing. An error ends the campaign.
func (v *investigator[I, O]) investigate(ctx context.Context, t *trial[I, O], from provenance) error {
	t.input = v.eval.copyInput(t.input) // the generator may write its next input over this one
	// A Go function goes by the wall clock, so a busy machine may be the cause.
	if t.reference.Verdict == TimeLimit && v.eval.Reference.Launch == nil {
		*t = *v.eval.confirm(ctx, t, everyCandidate, from.savedAnswer)
		if t.broken == nil {
			v.found.warnf("the reference ran out of time once, but not when it ran alone")
		}
	}
	if t.reference.Verdict == TimeLimit && from.isDrawn() && ctx.Err() == nil {
		timedOut := *t
		t.discarded, t.broken = referenceTooSlow, nil
		return v.noteTimeout(ctx, &timedOut, from)
	}
	if last := v.runSkippedCandidates(ctx, t); last.broken != nil {
		return v.giveUp(ctx, last, from)
	}
	for _, candidate := range v.found.newFailures(t) {
		if err := v.followUp(ctx, t, candidate, from); err != nil || t.beyondReach != "" {
			return err
		}
	}
	return nil
}

// runSkippedCandidates runs those that come after one that did not return. It
// returns the trial, or another of the same input if that broke.
func (v *investigator[I, O]) runSkippedCandidates(ctx context.Context, t *trial[I, O]) *trial[I, O] {
	for i := t.candidate + 1; t.abandoned != nil && i < len(t.outcomes); i++ {
		rest := v.eval.repeatOf(t, i, t.answered)
		v.eval.outsidePool(ctx, rest, v.eval.judge)
		if rest.broken != nil {
			return rest
		}
		t.outcomes[i], t.abandoned[i] = rest.outcomes[i], rest.abandoned[i]
	}
	return t
}

// giveUp keeps the input on which something other than a candidate broke.
func (v *investigator[I, O]) giveUp(ctx context.Context, t *trial[I, O], from provenance) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	f := v.describe(t, from)
	switch t.role {
	case asReference:
		f.Outcome, f.Candidate = t.reference, v.eval.Reference.Name
	case asValidator:
		f.ValidBy = ""
	}
	if f.Path == "" {
		v.store.save(&f, t.broken)
	}
	v.found.Unjudged = &f
	return t.broken
}

func (v *investigator[I, O]) describe(t *trial[I, O], from provenance) Failure[I, O] {
	f := Failure[I, O]{Input: t.input, Original: t.input, Expected: t.reference.Output, Answered: t.answered, ValidBy: "generator", Path: from.path}
	if from.path == "" {
		f.Origin = from.origin
	}
	if v.eval.Validate != nil {
		f.ValidBy = v.eval.voucher()
	}
	if from.sample != "" {
		f.Notes = append(f.Notes, "the input came from "+from.sample)
		if v.eval.Validate == nil || t.invalid {
			f.ValidBy = "sample"
		}
	}
	f.Alone, f.Sanitized = t.mode != schedule.Compared, t.mode == schedule.Sanitized
	return f
}

// followUp confirms, saves and minimizes one candidate's failure.
func (v *investigator[I, O]) followUp(ctx context.Context, first *trial[I, O], candidate int, from provenance) error {
	start := watchdog.Clock()
	f, err := v.confirmFailure(ctx, first, candidate, from)
	if f == nil {
		return err
	}
	minimizes := !f.Flaky && !v.options.NoShrink && !from.unminimized && ctx.Err() == nil
	if from.doubt != "" && (!from.onlyAnswerInDoubt || f.Verdict == WrongAnswer) {
		if minimizes && from.isDrawn() && f.Verdict != TimeLimit {
			v.minimize(ctx, f, candidate, from, first.mode)
		}
		v.found.addLead(*f, from.doubt)
		if from.isDrawn() {
			first.outcomes[candidate].Verdict = ""
		}
		return nil
	}
	if f.Sanitized && from.isDrawn() {
		if !v.followUpFinding(ctx, f, candidate, from) {
			first.outcomes[candidate].Verdict = ""
			return nil
		}
		minimizes = false
	}
	saveFinal := v.store.saveDraft(f)
	if minimizes {
		v.minimize(ctx, f, candidate, from, first.mode)
	}
	saveFinal()
	v.explain(ctx, f, candidate)
	if isAimed(from.origin) && v.found.coverage != nil && v.eval.Space.Measure != nil {
		f.Sizes = v.sizesOf(f.Input, *from.origin)
	}
	if f.Verdict == TimeLimit && v.found.coverage != nil && !v.options.KeepGoing {
		v.eval.knownSlow[candidate] = true
	}
	v.found.addFailure(*f, kindOf(candidate, &first.outcomes[candidate]), watchdog.Clock()-start)
	return nil
}

// confirmFailure is nil if a second run clears the candidate.
func (v *investigator[I, O]) confirmFailure(ctx context.Context, first *trial[I, O], candidate int, from provenance) (*Failure[I, O], error) {
	f := v.describe(first, from)
	f.Outcome, f.Candidate = first.outcomes[candidate], v.eval.Candidates[candidate].Name

	again := v.eval.confirm(ctx, first, candidate, from.savedAnswer)
	if again.discarded == referenceUnsound && v.wrapsOnPurpose(ctx, again, candidate) {
		v.eval.Reference.Sanitized = nil // it would halt at that line on every input
		again = v.eval.confirm(ctx, first, candidate, from.savedAnswer)
	}
	if first.referenceLimit > 0 && from.isDrawn() && isAimed(from.origin) {
		v.eval.checkReference(ctx, first, again)
		if v.endsReach(ctx, first, again, candidate, *from.origin) {
			return nil, nil
		}
	}
	if again.discarded == referenceUnsound {
		first.discarded = referenceUnsound
		v.noteUnsound(again, from)
		return nil, nil
	}
	if again.discarded != "" { // a reference that goes by the clock may decline what it has answered
		again = v.eval.confirm(ctx, first, candidate, true)
	}
	v.eval.checkReference(ctx, first, again)
	endless := f.Verdict == TimeLimit && again.judged() && again.verdict() == "" && v.neverReturns(ctx, first.abandoned[candidate])
	switch {
	case ctx.Err() != nil && f.Verdict == TimeLimit:
		return nil, ctx.Err()
	case ctx.Err() != nil:
		f.Notes = append(f.Notes, "interrupted before a second run could confirm it")
	case again.broken != nil:
		return nil, v.giveUp(ctx, again, from)
	case again.verdict() != "":
		f.Outcome, f.Expected, f.Answered = again.outcomes[candidate], again.reference.Output, again.answered
	case f.Verdict == TimeLimit && !endless:
		first.outcomes[candidate] = again.outcomes[candidate]
		v.found.warnf("%s ran out of time on %s, but not when it ran alone", f.Candidate, from)
		return nil, nil
	default:
		f.Flaky, f.Notes = true, append(f.Notes, v.explainFlaky(ctx, first, candidate, from))
	}
	return &f, nil
}

// neverReturns waits for a call that was abandoned, if there is one. A busy machine
// explains a call that is late, but not one that does not end when it is alone.
func (v *investigator[I, O]) neverReturns(ctx context.Context, over <-chan struct{}) bool {
	if over == nil {
		return false
	}
	select {
	case <-time.After(v.eval.supportLimit):
		return true
	case <-over:
	case <-ctx.Done():
	}
	return false
}

func (v *investigator[I, O]) explainFlaky(ctx context.Context, first *trial[I, O], candidate int, from provenance) string {
	if v.eval.Candidates[candidate].Launch == nil {
		return "it passed a second run: it depends on chance, or on state shared between calls"
	}
	quick := v.eval.repeatOf(first, candidate, from.savedAnswer)
	v.eval.outsidePool(ctx, quick, v.eval.judge)
	if quick.judged() && quick.verdict() != "" {
		return "it failed twice, but passed as an ordinary build and process: it probably has undefined behaviour (try --sanitize)"
	}
	return "it passed a second run: it depends on chance or the clock, or has undefined behaviour"
}
