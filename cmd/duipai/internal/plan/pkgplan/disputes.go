package pkgplan

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
)

// markDisputes goes over the wrong answers of accepted submissions on new inputs, where the answer is only
// that of other accepted ones. The blame stands if the setter's trusted solution backs that answer, or if all
// the others do and two of them have never failed. Otherwise it is known only that something is wrong:
// where several fail on one input, that is often a rule which the validators miss.
func (t *tester) markDisputes(ctx context.Context) {
	unblemished := t.where(func(s *submission) bool { return s.Path != "" && s.Expected.MustPass() && s.row.Failure == nil })
	for _, s := range t.where(func(s *submission) bool { return t.isOutvoted(ctx, s) }) {
		f := s.row.Failure
		backers := slices.DeleteFunc(slices.Clone(unblemished), func(other *submission) bool { return !t.passes(ctx, other, f.Input, f.Expected) })
		alone := !slices.ContainsFunc(t.trusted, func(other *submission) bool { return other != s && !t.passes(ctx, other, f.Input, f.Expected) })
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

// isOutvoted is false where an interactor or a checker rejects the output whatever the answer.
func (t *tester) isOutvoted(ctx context.Context, s *submission) bool {
	f := s.row.Failure
	return s.row.Status == Failed && s.row.CaughtBy == "" && s.Path != "" && s.Expected.MustPass() &&
		f.Verdict == harness.WrongAnswer && t.pkg.Interactor == nil && t.passes(ctx, s, f.Input, f.Output)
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
