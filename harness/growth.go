package harness

import (
	"context"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
)

// measureGrowth times a candidate that ran out of time on the same shape at smaller sizes, and
// moves the failure to the first that is still too slow. It reports whether the times explain the failure.
func (v *investigator[I, O]) measureGrowth(ctx context.Context, f *Failure[I, O], candidate int, origin gen.Case) bool {
	const halvings, levelsPerHalving, leastLevel, telling = 4, 4, 36, 20
	aim := origin.Aim()
	if aim.Purpose == gen.AtLimits {
		aim.Purpose, aim.Level = gen.Sized, schedule.TopLevel(v.eval.Space, 0, int64(origin.MaxSize))
	}
	top, last := aim.Level, Timed{Origin: origin, Sizes: v.sizesOf(f.Input, origin), Took: v.eval.candidateLimit, TimedOut: true}
	for aim.Level = top - halvings*levelsPerHalving; aim.Level < top && ctx.Err() == nil; aim.Level += levelsPerHalving {
		if aim.Level < leastLevel {
			continue
		}
		smaller := v.options.caseAt(aim.Index())
		input, err := v.eval.drawAgain(ctx, &smaller)
		if err != nil {
			continue
		}
		t := v.eval.newTrial(input)
		t.mode = schedule.Alone
		t = v.eval.confirm(ctx, t, candidate, false)
		outcome := t.outcomes[candidate]
		row := Timed{Origin: smaller, Sizes: v.sizesOf(input, smaller), Took: outcome.Took, Memory: outcome.Memory, TimedOut: outcome.Verdict == TimeLimit}
		f.ShrinkRuns++
		if t.judged() && row.TimedOut {
			row.Took = v.eval.candidateLimit
			f.Input, f.Outcome, f.Alone = input, outcome, true
			f.Expected, f.Answered = t.reference.Output, false
			last = row
			break
		}
		if t.passed() {
			f.Growth = append(f.Growth, row)
		}
	}
	if f.Growth == nil {
		return false
	}
	explained := f.Growth[len(f.Growth)-1].Took > v.eval.candidateLimit/telling
	f.Growth = append(f.Growth, last)
	return explained
}

func (v *investigator[I, O]) sizesOf(input I, origin gen.Case) []Size {
	aim := origin.Aim()
	return v.found.coverage.named(v.eval.measure(input, aim), aim.Purpose == gen.SmallValues)
}
