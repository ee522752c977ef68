package harness

import (
	"context"
	"fmt"

	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// largeSample is the size in bytes from which a sample is meant for a fast solution, and may be beyond the reference.
const largeSample = 1000

const ownOutputHint = "If the answer is only an earlier output of your own, remove its file"

// judgeSamples tests the description of the input, the reference and the candidates on each sample.
func (r *run[I, O]) judgeSamples(ctx context.Context) error {
	for _, sample := range r.eval.Samples {
		if r.satisfied() || ctx.Err() != nil {
			break
		}
		if err := r.judgeSample(ctx, sample); err != nil {
			return fmt.Errorf("%s: %w", sample.Name, err)
		}
	}
	return nil
}

func (r *run[I, O]) judgeSample(ctx context.Context, sample Sample[I, O]) error {
	from := provenance{sample: sample.Name}
	t := r.eval.newTrial(sample.Input)
	t.drawn = true
	r.eval.outsidePool(ctx, t, func(ctx context.Context, w *watchdog.Watch, t *trial[I, O]) { r.eval.validate(ctx, w, t) })
	if t.broken != nil {
		return t.broken
	}
	if t.invalid {
		r.found.warnf("the %s rejects %s, so it may not describe this problem: %s", r.eval.voucher(), sample.Name, t.discarded)
		if !sample.Answered {
			return nil
		}
		t.discarded, from.doubt = "", "the "+r.eval.voucher()+" rejects this sample"
	}
	if !sample.Answered {
		return r.judgeUnansweredSample(ctx, t, from)
	}

	reference, complaint := r.askReferenceAbout(ctx, t, sample)
	t.reference.Output, t.answered, from.savedAnswer = sample.Answer, true, true
	r.eval.outsidePool(ctx, t, r.eval.judge)
	r.found.announce(new(t.record()), t.appendCosts(nil), 0, sample.Name)
	r.found.samples++
	switch {
	case complaint == "":
		from.unminimized = !reference.answered && (r.eval.Reference.exists() || !r.eval.JudgesAlone) && t.verdict() == WrongAnswer || t.invalid
		if t.invalid && reference.answered {
			from.doubt = "" // the reference agrees with it, so it is this problem's
		}
	case t.invalid:
		return nil // nothing fits it, so it is another problem's
	case values.TextSize(&t.input) >= largeSample && t.verdict() == "":
		r.found.warnf("the reference is wrong on %s, which is large, so it is trusted only on small inputs: %s", sample.Name, complaint)
		r.smallOnly = true
	default:
		return r.referenceFailsSample(ctx, t, reference, complaint)
	}
	return r.investigator.investigate(ctx, t, from)
}

// askReferenceAbout returns the reference's trial of a sample, and what is wrong with its answer, if it has one.
func (r *run[I, O]) askReferenceAbout(ctx context.Context, t *trial[I, O], sample Sample[I, O]) (own *trial[I, O], complaint string) {
	own = r.eval.newTrial(t.input)
	if !r.eval.Reference.exists() || r.slowOnSamples > 0 && values.TextSize(&t.input) >= r.slowOnSamples {
		return own, ""
	}
	own.referenceLimit = 4 * schedule.SlowReference
	r.eval.outsidePool(ctx, own, func(ctx context.Context, w *watchdog.Watch, own *trial[I, O]) {
		r.eval.askReference(ctx, w, own)
		if own.answered {
			against := r.eval.newTrial(own.input)
			against.reference.Output = sample.Answer
			complaint = r.eval.compare(ctx, w, against, own.reference.Output)
		}
		if complaint != "" && r.eval.Reference.Sanitized != nil {
			r.eval.sanitizeReference(ctx, w, own)
		}
	})
	if !own.answered {
		if own.reference.Verdict == TimeLimit {
			r.slowOnSamples = values.TextSize(&t.input)
		}
		return own, ""
	}
	return own, complaint
}

func (r *run[I, O]) referenceFailsSample(ctx context.Context, t, reference *trial[I, O], complaint string) error {
	f := r.investigator.describe(t, provenance{})
	f.Outcome, f.Candidate = reference.reference, r.eval.Reference.Name
	f.Verdict, f.Detail = WrongAnswer, complaint
	r.found.Unjudged = &f
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case t.verdict() == "":
		return fmt.Errorf("the reference %s disagrees with this sample, and the candidate does not: %s. %s", f.Candidate, complaint, ownOutputHint)
	}
	return fmt.Errorf("the reference %s and the candidate both disagree with this sample: %s. "+
		"Either both misread the problem, or several answers are right and it needs a checker. %s", f.Candidate, complaint, ownOutputHint)
}

// judgeUnansweredSample passes over an input that is beyond the reference.
func (r *run[I, O]) judgeUnansweredSample(ctx context.Context, t *trial[I, O], from provenance) error {
	t.referenceLimit = 4 * schedule.SlowReference
	r.eval.outsidePool(ctx, t, r.eval.judge)
	if !t.judged() {
		return nil
	}
	if r.eval.Validate == nil {
		from.doubt = from.sample + " has no answer beside it, and may not be a legal input"
	}
	r.found.samples++
	return r.investigator.investigate(ctx, t, from)
}
