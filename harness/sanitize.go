package harness

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/schedule"
)

// sanitizeCandidate gives a runtime error if run-time checks find a fault, and otherwise a pass.
func (e *evaluator[I, O]) sanitizeCandidate(ctx context.Context, t *trial[I, O], i int) Outcome[O] {
	const slowdown = 2
	sanitized := e.Candidates[i].Sanitized
	if sanitized == nil || e.harmlessFindings[i] {
		return Outcome[O]{}
	}
	outcome, err := sanitized(ctx, Job[I, O]{Input: e.copyInput(t.input), TimeLimit: slowdown * t.limit, Confirming: t.confirming})
	if err != nil || outcome.Verdict != RuntimeError {
		return Outcome[O]{}
	}
	return outcome
}

// finding is what run-time checks say of a candidate on an input, or "".
func (e *evaluator[I, O]) finding(ctx context.Context, input I, candidate int) string {
	return e.sanitizeCandidate(ctx, e.newTrial(input), candidate).Detail
}

// placeOf is the file and line that lead a finding.
func placeOf(finding string) string {
	place, _, _ := strings.Cut(finding, ": ")
	return place
}

// followUpFinding makes a failure of a sanitizer's finding. It is only a lead if the same line trips
// on an input whose answer is right, as a hash that overflows on purpose does.
func (v *investigator[I, O]) followUpFinding(ctx context.Context, f *Failure[I, O], candidate int, from provenance) (stands bool) {
	harmless := v.tripsOnRightAnswer(ctx, f, candidate)
	if !v.options.NoShrink && !harmless {
		v.minimize(ctx, f, candidate, from, schedule.Sanitized)
		compared := v.compareBriefly(ctx, f.Input, candidate)
		harmless = compared.passed() && (compared.answered || v.eval.JudgesAlone)
	}
	if harmless {
		v.eval.harmlessFindings[candidate] = true
		v.found.addLead(*f, "the same line trips the sanitizers on an input whose answer is right")
	}
	return !harmless
}

// tripsOnRightAnswer tries a few of the cases that passed, and moves the failure to the first that trips the same line.
func (v *investigator[I, O]) tripsOnRightAnswer(ctx context.Context, f *Failure[I, O], candidate int) bool {
	const few = 8
	agreed := v.found.coverage.agreed
	for chunk := range slices.Chunk(agreed, len(agreed)/few+1) {
		origin := v.options.caseAt(chunk[len(chunk)-1])
		input, err := v.eval.drawAgain(ctx, &origin)
		if err != nil {
			continue
		}
		if finding := v.eval.finding(ctx, input, candidate); placeOf(finding) == placeOf(f.Detail) {
			f.Input, f.Original, f.Origin, f.Detail = input, input, &origin, finding
			return true
		}
	}
	return false
}

// compareBriefly judges an input that the reference may now be able to answer.
func (v *investigator[I, O]) compareBriefly(ctx context.Context, input I, candidate int) *trial[I, O] {
	t := v.eval.newTrial(input)
	t.referenceLimit = schedule.SlowReference
	return v.eval.confirm(ctx, t, candidate, false)
}

// explain names the line behind a crash, or behind an answer that changes from run to run.
func (v *investigator[I, O]) explain(ctx context.Context, f *Failure[I, O], candidate int) {
	if ctx.Err() == nil && !f.Sanitized && (f.Verdict == RuntimeError || f.Flaky || f.Verdict == WrongAnswer && v.answerChanges(ctx, f, candidate)) {
		f.Finding = v.eval.finding(ctx, f.Input, candidate)
	}
}

func (v *investigator[I, O]) answerChanges(ctx context.Context, f *Failure[I, O], candidate int) bool {
	solver := &v.eval.Candidates[candidate]
	if solver.Sanitized == nil || f.Took > schedule.SlowReference {
		return false
	}
	again, err := solver.launch(ctx, Job[I, O]{Input: v.eval.copyInput(f.Input), Expected: f.Expected, TimeLimit: v.eval.candidateLimit, Confirming: true})
	same, _ := v.eval.equalOutputs(f.Output, again.Output)
	return err == nil && !same
}
