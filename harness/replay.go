package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/values"
	"github.com/duipai/duipai/harness/internal/watchdog"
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

// Test is an input in a file of any name. With no AnswerFile, it has the answer that a corpus would give it, if any.
type Test struct{ InputFile, AnswerFile string }

// replayed is a saved case that has been judged, and is still to be reported on.
type replayed[I, O any] struct {
	trial *trial[I, O]
	from  provenance
	err   error
	// lacksAnswer means that nothing can judge its output, though that was not so when it was saved.
	lacksAnswer bool
}

// replaySaved runs the corpus, or the tests given, against their saved answers.
func (r *run[I, O]) replaySaved(ctx context.Context) error {
	tests := r.options.Tests
	if len(tests) == 0 {
		paths, err := r.savedPaths()
		if err != nil {
			return err
		}
		for _, path := range paths {
			tests = append(tests, Test{InputFile: path})
		}
	}
	// A few cases for each worker are judged side by side, and then reported on in order, with the workers at rest.
	const casesPerWorker = 4
	skipped := 0
	for some := range slices.Chunk(tests, casesPerWorker*r.options.Jobs) {
		for i, one := range r.judgeTests(ctx, some) {
			if r.satisfied() || ctx.Err() != nil {
				return nil
			}
			clear(r.found.kinds) // every saved case that fails is reported
			if err := r.reportReplayed(ctx, some[i].InputFile, one); err != nil && ctx.Err() == nil {
				r.found.warnf("skipped a saved case: %v", err)
				skipped++
			}
		}
	}
	switch {
	case len(r.found.Failures) > 0:
		return nil
	case skipped > 0:
		return fmt.Errorf("%d of %d saved cases could not be replayed", skipped, len(tests))
	case len(tests) == 0:
		return errors.New("there are no saved cases in " + r.options.Corpus)
	}
	return nil
}

func (r *run[I, O]) judgeTests(ctx context.Context, tests []Test) []replayed[I, O] {
	start := watchdog.Clock()
	judged := make([]replayed[I, O], len(tests))
	var group errgroup.Group
	group.SetLimit(r.options.Jobs)
	for i, test := range tests {
		group.Go(func() error {
			judged[i] = r.judgeTest(ctx, test)
			return nil
		})
	}
	_ = group.Wait() // trouble travels with its case
	r.found.Elapsed += watchdog.Clock() - start
	return judged
}

func (r *run[I, O]) judgeTest(ctx context.Context, test Test) replayed[I, O] {
	path := test.InputFile
	saved, t, from, err := r.load(ctx, path)
	if err == nil && test.AnswerFile != "" && !saved.Answered {
		saved.Answer, err = corpus.ReadAnswer(test.AnswerFile)
		saved.Answered = true
	}
	if err != nil {
		return replayed[I, O]{err: err}
	}
	if file := corpus.ChangedFile(path, saved.Notes.ReferenceFiles); file != "" && !r.eval.Reference.exists() {
		from.doubt = file + " has changed after it gave the saved answer; name it as the reference to judge this input afresh"
		from.onlyAnswerInDoubt = true
	}
	if saved.Answered && (!saved.Notes.AnsweredByAnother(r.eval.ReferenceID) || !r.eval.Reference.exists()) {
		t.reference.Output, err = values.Decode[O](saved.Answer)
		if err != nil {
			return replayed[I, O]{err: fmt.Errorf("the answer of %s: %w", path, err)}
		}
		t.answered, from.savedAnswer = true, true
	}
	r.eval.validateAndJudge(ctx, t)
	canJudge := from.savedAnswer || r.eval.Reference.exists() || r.eval.JudgesAlone
	return replayed[I, O]{trial: t, from: from, lacksAnswer: !canJudge && !saved.Notes.Alone}
}

func (r *run[I, O]) reportReplayed(ctx context.Context, path string, one replayed[I, O]) error {
	if one.err != nil {
		return one.err
	}
	t, from := one.trial, one.from
	if one.lacksAnswer {
		r.found.warnf("%s has no saved answer, so only crashes and limits were sought", path)
	}
	r.countGiven(t, path)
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
