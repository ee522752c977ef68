package harness

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
)

// A brute force with a branch for small sizes prints one thing, or nothing, on whatever is larger.
// A problem whose answer is "too large" from some size on looks the same, so a disagreement stays a lead.
const givingUpDoubt = "the reference gives this answer on every larger input that was tried, so it may be written for small ones only"

// referenceGivesUp looks at the reference's answers to larger and to small inputs, to explain a wrong answer.
func (v *investigator[I, O]) referenceGivesUp(ctx context.Context, t *trial[I, O], candidate int, origin gen.Case) bool {
	const others, enough, unusedNumbers = 10, 3, 1e9
	if _, isText := any(t.reference.Output).(string); !isText {
		return false
	}
	expected, got := linesOf(t.reference.Output), linesOf(t.outcomes[candidate].Output)
	answer := firstDifferentLine(expected, got)
	outputs := map[uint64]bool{gen.Fingerprint(got): true}
	wholeIsFixed, candidateKnowsIt := true, false
	disagreements, unanswered := 0, 0

	aim := origin.Aim()
	top := schedule.TopLevel(v.eval.Space, aim.Axis, int64(origin.MaxSize))
	grows := aim.Purpose != gen.AtLimits && aim.Level+enough <= top
	for i := range uint64(others) {
		aim.Nth = unusedNumbers + 2*i // an even number is drawn exactly on its size
		if aim.Purpose != gen.AtLimits {
			aim.Level = min(aim.Level+1, top)
		}
		larger := v.tryOther(ctx, t, candidate, origin, aim)
		if larger == nil {
			if unanswered++; unanswered > 1 {
				return false
			}
			continue
		}
		itsExpected, itsGot := linesOf(larger.reference.Output), linesOf(larger.outcomes[candidate].Output)
		if larger.verdict() == WrongAnswer {
			if firstDifferentLine(itsExpected, itsGot) != answer {
				return false
			}
			disagreements++
		}
		wholeIsFixed = wholeIsFixed && slices.Equal(itsExpected, expected)
		candidateKnowsIt = candidateKnowsIt || larger.verdict() == "" && slices.Contains(itsGot, answer)
		outputs[gen.Fingerprint(itsGot)] = true
	}
	if disagreements < enough {
		return false
	}
	onlyCandidateVaries := wholeIsFixed && len(outputs) >= enough
	if v.isSmallAnswer(ctx, t, candidate, origin, answer) {
		return onlyCandidateVaries
	}
	// An answer that belongs to one size is new too, so the size must have changed.
	return !candidateKnowsIt && (grows || onlyCandidateVaries)
}

// noteGivingUp makes a lead of the first such disagreement; the others would say the same.
func (v *investigator[I, O]) noteGivingUp(t *trial[I, O], candidate int, origin gen.Case) {
	if slices.ContainsFunc(v.found.Leads, func(lead Lead[I, O]) bool { return lead.Doubt == givingUpDoubt }) {
		return
	}
	lead := v.describe(t, provenance{origin: &origin})
	lead.Outcome, lead.Candidate = t.outcomes[candidate], v.eval.Candidates[candidate].Name
	v.found.addLead(lead, givingUpDoubt)
}

// isSmallAnswer reports whether the reference also prints a line on some small input.
func (v *investigator[I, O]) isSmallAnswer(ctx context.Context, t *trial[I, O], candidate int, origin gen.Case, line string) bool {
	const tries = 30
	for nth := range uint64(tries) {
		small := v.tryOther(ctx, t, candidate, origin, gen.Aim{Nth: nth})
		if small != nil && slices.Contains(linesOf(small.reference.Output), line) {
			return true
		}
	}
	return false
}

// tryOther judges another case of the same seed. It is nil if the reference gave no answer.
func (v *investigator[I, O]) tryOther(ctx context.Context, t *trial[I, O], candidate int, c gen.Case, aim gen.Aim) *trial[I, O] {
	c.Index = aim.Index()
	input, err := v.eval.drawAgain(ctx, &c)
	if err != nil {
		return nil
	}
	other := v.eval.repeatOf(t, candidate, false)
	other.input, other.referenceLimit = input, t.referenceLimit/4
	v.eval.outsidePool(ctx, other, v.eval.judge)
	if !other.answered || other.broken != nil {
		return nil
	}
	return other
}

// linesOf has one empty line for a blank output.
func linesOf(output any) []string {
	text, _ := output.(string)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

// firstDifferentLine is that of the expected lines, and empty if they end first.
func firstDifferentLine(expected, got []string) string {
	for i, line := range expected {
		if i >= len(got) || got[i] != line {
			return line
		}
	}
	return ""
}
