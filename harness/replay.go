package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
)

// rejudgeSaved runs the corpus against today's reference.
func (r *run[I, O]) rejudgeSaved(ctx context.Context) error {
	paths, err := r.savedPaths()
	if err != nil {
		r.found.warnf("skipped the saved cases: %v", err)
	}
	defer func() { r.found.Elapsed = 0 }() // the budget is for drawn cases
	for _, path := range paths {
		if r.satisfied() || ctx.Err() != nil {
			break
		}
		saved, t, from, err := r.load(ctx, path)
		if err == nil {
			err = r.checkProvenance(path, saved.Notes)
		}
		if r.eval.Validate == nil && r.generatorChanged(saved.Notes) {
			from.doubt, from.origin = "the generator has changed after it made this input, which may no longer be legal", nil
		}
		switch {
		case err != nil:
		case r.judgeGiven(ctx, t).discarded != "":
			err = fmt.Errorf("%s: %s", path, t.discarded)
		case t.broken != nil && ctx.Err() == nil && (from.doubt != "" || t.reference.Verdict == TimeLimit):
			err = fmt.Errorf("%s: %w", path, t.broken)
		}
		if err != nil {
			r.found.warnf("skipped a saved case: %v", err)
			continue
		}
		r.found.Replayed++
		r.found.announce(new(t.record()), t.appendCosts(nil), 0, path)
		if err := r.investigator.investigate(ctx, t, from); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// checkProvenance refuses a saved case that may well be illegal for today's problem.
func (r *run[I, O]) checkProvenance(path string, saved corpus.Notes) error {
	switch {
	case !r.generatorChanged(saved):
	case strings.HasPrefix(saved.Generator, values.LayoutPrefix) && strings.HasPrefix(r.eval.GenID, values.LayoutPrefix):
		return fmt.Errorf("%s was saved when the input had another type", path)
	case saved.Reference != r.eval.ReferenceID || r.eval.ReferenceID == "" || saved.Unjudged:
		// A reference vouches for nothing if there is none, or if the input broke it.
		return fmt.Errorf("%s was saved with another reference and generator", path)
	}
	return nil
}

func (r *run[I, O]) generatorChanged(saved corpus.Notes) bool {
	return saved.Generator != "" && r.eval.GenID != "" && saved.Generator != r.eval.GenID && !saved.Redraw
}

// replaySaved runs the corpus against its saved answers.
func (r *run[I, O]) replaySaved(ctx context.Context) error {
	paths, err := r.savedPaths()
	if err != nil {
		return err
	}
	skipped := 0
	for _, path := range paths {
		if r.satisfied() || ctx.Err() != nil {
			break
		}
		clear(r.found.kinds) // every saved case that fails is reported
		if err := r.replayOne(ctx, path); err != nil && ctx.Err() == nil {
			r.found.warnf("skipped a saved case: %v", err)
			skipped++
		}
	}
	switch {
	case len(r.found.Failures) > 0:
		return nil
	case skipped > 0:
		return fmt.Errorf("%d of %d saved cases could not be replayed", skipped, len(paths))
	case len(paths) == 0:
		return errors.New("there are no saved cases in " + r.options.Corpus)
	}
	return nil
}

func (r *run[I, O]) replayOne(ctx context.Context, path string) error {
	saved, t, from, err := r.load(ctx, path)
	if err != nil {
		return err
	}
	if file := corpus.ChangedFile(path, saved.Notes.ReferenceFiles); file != "" && !r.eval.Reference.exists() {
		from.doubt = file + " has changed after it gave the saved answer; name it as the reference to judge this input afresh"
		from.onlyAnswerInDoubt = true
	}
	if saved.Answered && (!saved.Notes.AnsweredByAnother(r.eval.ReferenceID) || !r.eval.Reference.exists()) {
		if t.reference.Output, err = values.Decode[O](saved.Answer); err != nil {
			return fmt.Errorf("the answer of %s: %w", path, err)
		}
		t.answered, from.savedAnswer = true, true
	} else if !r.eval.Reference.exists() && !r.eval.JudgesAlone && !saved.Notes.Alone {
		r.found.warnf("%s has no saved answer, so only crashes and limits were sought", path)
	}
	r.countGiven(r.judgeGiven(ctx, t), path)
	if t.discarded != "" {
		return fmt.Errorf("%s: %s", path, t.discarded)
	}
	if err := r.investigator.investigate(ctx, t, from); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if from.doubt == "" || t.verdict() != WrongAnswer {
		r.found.Replayed++
	}
	return nil
}

func (r *run[I, O]) savedPaths() ([]string, error) {
	if r.options.Corpus == "" {
		return nil, nil
	}
	return corpus.List(r.options.Corpus)
}

// load returns a saved case and a trial of its input.
func (r *run[I, O]) load(ctx context.Context, path string) (saved corpus.Case, t *trial[I, O], from provenance, err error) {
	if saved, err = corpus.Load(path); err != nil {
		return saved, nil, from, err
	}
	from.path = path
	if saved.Original == "" { // not minimized yet, so the generator's choices may still help
		from.origin = (*gen.Case)(saved.Notes.Origin)
	}
	var input I
	if saved.Notes.Redraw {
		input, err = r.eval.drawAgain(ctx, from.origin)
	} else {
		input, err = values.Decode[I](saved.Input)
	}
	if err != nil {
		return saved, nil, from, fmt.Errorf("%s: %w", path, err)
	}
	t = r.eval.newTrial(input)
	if saved.Notes.Alone {
		t.mode = schedule.Alone
	}
	if saved.Notes.Sanitized {
		t.mode = schedule.Sanitized
	}
	// Minimizing a large input again would take long, and find what it found before.
	from.unminimized = saved.Original != "" && isAimed((*gen.Case)(saved.Notes.Origin)) && len(saved.Input) >= largeSample
	return saved, t, from, nil
}
