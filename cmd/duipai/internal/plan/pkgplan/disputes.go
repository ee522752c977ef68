package pkgplan

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
)

// enoughBackers is how many solutions it takes to blame another. Two share a bug too often.
const enoughBackers = 3

// poll is how the other submissions do on the input of one's failure.
type poll struct {
	backers    []*submission // right so far, and they give the expected answer
	dissenters []*submission // right on the official tests, and they fail here too
	// margin is how many more give the expected answer than the failure's, rejected submissions included.
	margin int
}

// markDisputes goes over the failures of accepted submissions on new inputs, which no setter has looked at.
// It turns those into leads where another submission, or a gap in the validators, may be at fault.
func (t *tester) markDisputes(ctx context.Context) {
	for _, s := range t.where(failsOnNewInput) {
		f := s.row.Failure
		p := t.poll(ctx, s)
		restsOnAnswer := t.restsOnAnswer(ctx, s)
		// A user's own solution is held to the package's word, as it would be by the judge.
		unopposed := len(p.dissenters) == 0 && (!restsOnAnswer || s.Path == "" || len(p.backers) >= enoughBackers)
		if unopposed || slices.ContainsFunc(p.backers, func(other *submission) bool { return other.Trusted }) {
			if restsOnAnswer && len(p.backers) > 0 {
				f.Notes = append(f.Notes, "the expected answer is that of "+namesOf(p.backers))
			}
			continue
		}
		t.dispute(s, p)
	}
}

// reportUnsolved makes a lead of the input that no accepted submission solves. Where there is only one,
// its failure is as likely to be a bug as a gap in the validators, so it does not pass.
func (t *tester) reportUnsolved() {
	if t.unsolved == nil {
		return
	}
	lead := *t.unsolved
	if only := t.trusted[0]; len(t.trusted) == 1 && only.listed && only.row.Failure == nil && t.doubt == "" {
		lead.Doubt = "no other accepted submission can be asked; either it is wrong, or the validators miss a rule"
		only.row.Failure, only.row.Status, only.row.Note = &lead.Failure, Disputed, "see the lead on it"
	}
	t.total.Leads = append(t.total.Leads, lead)
}

func failsOnNewInput(s *submission) bool {
	return s.row.Status == Failed && s.row.CaughtBy == "" && s.Expected.MustPass() && s.row.Failure.Answered
}

func (t *tester) poll(ctx context.Context, s *submission) (p poll) {
	f := s.row.Failure
	p.margin = -1
	for _, other := range t.where(func(other *submission) bool { return other != s && other.Path != "" }) {
		run, err := t.runOn(ctx, other, f.Input, f.Expected)
		slow := other.row.Failure != nil && other.row.Failure.Verdict == harness.TimeLimit && !other.Expected.MustPass()
		trusted := slices.Contains(t.trusted, other)
		if err == nil && run.Verdict == "" {
			p.margin++
			if slow || trusted && other.row.Failure == nil {
				p.backers = append(p.backers, other)
			}
			continue
		}
		if trusted || slow && run.Verdict == harness.WrongAnswer {
			p.dissenters = append(p.dissenters, other)
		}
		if run.Verdict == harness.WrongAnswer && t.judge.agree(ctx, f.Input, f.Output, run.Output) {
			p.margin--
		}
	}
	return p
}

// dispute marks a submission, and the accepted ones on the other side too unless most submissions are with them.
func (t *tester) dispute(s *submission, p poll) {
	var doubts []string
	if len(p.backers) > 0 {
		doubts = append(doubts, "the expected answer is only that of "+namesOf(p.backers))
	}
	if len(p.dissenters) > 0 {
		doubts = append(doubts, "it is not alone in failing here ("+namesOf(p.dissenters)+")")
	}
	doubts = append(doubts, "either side may be wrong, or the validators may miss a rule")
	t.total.Leads = append(t.total.Leads, harness.Lead[string, string]{Failure: *s.row.Failure, Doubt: strings.Join(doubts, "; ")})
	s.row.Status, s.row.Note = Disputed, "see the lead on it"
	for _, other := range p.backers {
		if other.listed && other.Expected.MustPass() && p.margin <= 0 {
			other.row.Status, other.row.Note = Disputed, "it disagrees with "+s.Name
		}
	}
}

// restsOnAnswer is false for a crash or a limit, and for an output that is rejected whatever the answer.
func (t *tester) restsOnAnswer(ctx context.Context, s *submission) bool {
	f := s.row.Failure
	if f.Verdict != harness.WrongAnswer || t.pkg.Interactor != nil {
		return false
	}
	return t.judge.checkAlone(ctx, f.Input, outcome{Output: f.Output}).Verdict == ""
}

func (t *tester) runOn(ctx context.Context, s *submission, input, answer string) (outcome, error) {
	return t.judge.candidate(s).Launch(ctx, job{Input: input, Expected: answer, TimeLimit: t.options.TimeLimit, Confirming: true})
}

func namesOf(submissions []*submission) string {
	var names []string
	for _, s := range submissions {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}
