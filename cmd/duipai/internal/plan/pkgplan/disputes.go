package pkgplan

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
)

// markDisputes goes over the failures of accepted submissions on new inputs. Where several fail on one input,
// that is often a rule which the validators miss. And a wrong answer is only wrong by the word of the others:
// of the setter's trusted solution, or of two that have never failed. Short of that, both sides are marked.
func (t *tester) markDisputes(ctx context.Context) {
	unblemished := t.where(func(s *submission) bool { return s.Path != "" && s.Expected.MustPass() && s.row.Failure == nil })
	for _, s := range t.where(failsOnNewInput) {
		f := s.row.Failure
		backers := slices.DeleteFunc(slices.Clone(unblemished), func(other *submission) bool { return !t.passes(ctx, other, f.Input, f.Expected) })
		alone := !slices.ContainsFunc(t.trusted, func(other *submission) bool { return other != s && !t.passes(ctx, other, f.Input, f.Expected) })
		if alone && !t.restsOnAnswer(ctx, s) {
			continue
		}
		if len(backers) > 1 && alone || slices.ContainsFunc(backers, func(other *submission) bool { return other.Trusted }) {
			f.Notes = append(f.Notes, "the expected answer is that of "+namesOf(backers))
			continue
		}
		others := "other accepted submissions"
		if len(backers) > 0 {
			others = namesOf(backers)
		}
		for _, other := range backers {
			other.row.Status, other.row.Note = Disputed, "it disagrees with "+s.Name
		}
		s.row.Status, s.row.Note = Disputed, "it disagrees with "+others
		f.Detail = s.row.Note + "; either side may be wrong, or the validators too lax: " + f.Detail
	}
}

func failsOnNewInput(s *submission) bool {
	return s.row.Status == Failed && s.row.CaughtBy == "" && s.Path != "" && s.Expected.MustPass() && s.row.Failure.Answered
}

// restsOnAnswer is false for a crash or a limit, and for an output that is rejected whatever the answer.
func (t *tester) restsOnAnswer(ctx context.Context, s *submission) bool {
	f := s.row.Failure
	return f.Verdict == harness.WrongAnswer && t.pkg.Interactor == nil && t.passes(ctx, s, f.Input, f.Output)
}

func (t *tester) passes(ctx context.Context, s *submission, input, answer string) bool {
	run, err := t.judge.candidate(s).Launch(ctx, job{Input: input, Expected: answer, TimeLimit: t.options.TimeLimit, Confirming: true})
	return err == nil && run.Verdict == ""
}

func namesOf(submissions []*submission) string {
	var names []string
	for _, s := range submissions {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}
