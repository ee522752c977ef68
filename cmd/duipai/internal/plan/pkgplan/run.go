package pkgplan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// Status is how a submission came out.
type Status = string

// The statuses.
const (
	AsExpected Status = "as-expected"
	Failed     Status = "failed"     // it failed in a way that its setter does not allow
	NotCaught  Status = "not-caught" // it should fail, and nothing made it
	Disputed   Status = "disputed"   // it and another accepted submission disagree, and nothing says which is right
	Skipped    Status = "skipped"    // its language is not at hand
	Untested   Status = "could-not-test"
)

// Row is what a run found out about one submission.
type Row struct {
	Name, Expected string
	Status         Status
	// Failure is the smallest input on which it fails, or nil.
	Failure *harness.Failure[string, string]
	// Allowed is a verdict that it got on CaughtBy, and is free to get.
	Allowed harness.Verdict
	// CaughtBy is the smallest official test on which it fails, or "".
	CaughtBy string
	Note     string
}

// tester is one run over the submissions.
type tester struct {
	*Plan
	options harness.Options
	total   result
	status  func(string)
	// searchWarnings are those of one campaign, as the others would repeat them with other figures.
	searchWarnings []string
}

// Run tests every submission, and tells status what it is at. The result's failures are those
// of the rows that have failed. The counterexamples of rejected submissions are only in their rows.
func (p *Plan) Run(ctx context.Context, options harness.Options, status func(string)) (harness.Result[string, string], []Row, error) {
	t := &tester{Plan: p, options: options, status: status}
	t.options.KeepGoing = false
	if p.onlyOfficial == "" && p.inputs.Gen == nil {
		p.onlyOfficial = "the package has no generator, and no validator to vouch for other inputs"
	}
	if p.onlyOfficial != "" {
		t.warn("only the official tests are run: " + p.onlyOfficial)
	}
	var err error
	if p.onlyOfficial != "" && len(p.tests) == 0 {
		err = errors.New("the package has no tests, and gives no way to make any")
	} else {
		err = t.testAll(ctx)
		t.markDisputes(ctx)
	}
	t.total.Warnings = append(t.total.Warnings, t.searchWarnings...)
	t.reportUnsolved()
	var rows []Row
	for _, s := range p.submissions {
		if !s.listed {
			continue
		}
		if s.row.Status == "" {
			s.row.Status, s.row.Note = Untested, "the run ended first"
		}
		if s.row.Status == Failed {
			t.total.Failures = append(t.total.Failures, *s.row.Failure)
		}
		if s.row.Status == Untested && err == nil {
			err = fmt.Errorf("%s could not be tested: %s", s.Name, s.row.Note)
		}
		rows = append(rows, s.row)
	}
	return t.total, rows, cmp.Or(ctx.Err(), err)
}

func (t *tester) testAll(ctx context.Context) error {
	listed := t.where(func(s *submission) bool { return s.listed })
	t.status("running the official tests")
	if err := inParallel(t.Plan, listed, func(s *submission) error { return t.runOfficial(ctx, s, t.options.TimeLimit) }); err != nil {
		return err
	}
	for _, s := range listed {
		if err := t.followOfficial(ctx, s); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	undecided := func(mustFail bool) []*submission {
		return t.where(func(s *submission) bool { return s.listed && s.row.Status == "" && s.Expected.MustFail() == mustFail })
	}
	for _, s := range undecided(true) {
		if err := t.search(ctx, []*submission{s}); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	// The counterexamples above are saved by now, so the accepted submissions meet those too.
	for together := undecided(false); len(together) > 0; together = undecided(false) {
		if err := t.search(ctx, together); err != nil {
			return err
		}
	}
	return nil
}

// followOfficial confirms and minimizes a failure on an official test. If it does not hold, the later tests are run.
func (t *tester) followOfficial(ctx context.Context, s *submission) error {
	for failed := t.failedTest(s); failed != nil; failed = t.failedTest(s) {
		last := &s.runs[len(s.runs)-1]
		if !s.Expected.MustFail() && s.Expected.Permits(last.Verdict) {
			// It may be slow, so larger tests tell nothing, but smaller inputs may show that it is wrong.
			s.row.CaughtBy, s.row.Allowed = failed.Name, last.Verdict
			return nil
		}
		t.status("minimizing " + failed.Name + " for " + s.Name)
		f, err := t.minimizeOfficial(ctx, s, failed, last.Verdict)
		if err != nil {
			return err
		}
		if f != nil {
			s.row.CaughtBy = failed.Name
			t.settle(s, f)
			return t.seekSmaller(ctx, s)
		}
		last.Verdict = ""
		if err := t.runOfficial(ctx, s, t.options.TimeLimit); err != nil {
			return err
		}
	}
	return nil
}

// minimizeOfficial returns nil if the submission passes the test when it runs again.
func (t *tester) minimizeOfficial(ctx context.Context, s *submission, failed *test, verdict harness.Verdict) (*failure, error) {
	c, options := t.campaign(failed.judge, []*submission{s}), t.options
	c.Samples = []harness.Sample[string, string]{{Name: failed.Name, Input: failed.input, Answer: failed.answer, Answered: true}}
	c.Gen, c.Space, c.Redraws = noInputs(), nil, 0
	options.Cases, options.Duration, options.Case, options.Shard, options.Shards, options.NoReplay = 1, 0, nil, 0, 1, true
	// Each run that fails takes the whole limit, and a slow solution needs a large input anyway.
	options.NoShrink = options.NoShrink || verdict == harness.TimeLimit && !s.Expected.MustPass() && options.TimeLimit > options.ShrinkTime/10
	if verdict == harness.TimeLimit && !s.Expected.MustPass() {
		options.ShrinkTime /= 6
	}
	if t.onlyOfficial != "" {
		c.Reference, c.Validate, options.NoShrink = solver{}, nil, true
	}
	if !t.isLegal(ctx, failed.input) {
		c.Validate, options.NoShrink = nil, true // the test counts all the same
	}
	r, err := c.Run(ctx, options)
	switch {
	case len(r.Failures) > 0:
		return &r.Failures[0], ctx.Err()
	case r.Unjudged != nil:
		t.total.Unjudged = r.Unjudged
		return nil, err
	}
	return nil, ctx.Err()
}

func noInputs() gopter.Gen {
	return gen.Custom(func(s *gen.Source) string {
		s.Discard()
		return ""
	})
}

// seekSmaller gives new inputs a brief chance, where minimizing an official test has left a large one.
func (t *tester) seekSmaller(ctx context.Context, s *submission) error {
	const small, brief = 200, 2 * time.Second
	known := s.row.Failure
	if len(known.Input) <= small || known.Verdict == harness.TimeLimit || t.onlyOfficial != "" || t.options.NoShrink {
		return nil
	}
	c, options := t.campaign(t.judge, []*submission{s}), t.options
	c.Space, options.Duration = nil, min(cmp.Or(options.Duration, brief), brief)
	r, _ := c.Run(ctx, options) // it has a verdict already, so trouble here changes nothing
	if len(r.Failures) > 0 && len(r.Failures[0].Input) < len(known.Input) && r.Failures[0].Verdict == known.Verdict {
		t.settle(s, &r.Failures[0])
	}
	return ctx.Err()
}

// search runs one campaign of new inputs. It settles the submissions that fail, or all of them if none does.
func (t *tester) search(ctx context.Context, group []*submission) error {
	if t.onlyOfficial != "" {
		t.settleAll(group)
		return nil
	}
	t.status("drawing inputs for " + group[0].Name)
	c, options := t.campaign(t.judge, group), t.options
	if c.Space == nil && options.Cases == 0 && options.Duration == 0 {
		options.Cases, options.Duration = 10_000, time.Duration(4+len(group))*time.Second
	}
	for i, s := range group {
		c.Candidates[i] = excusing(c.Candidates[i], s)
	}
	r, err := c.Run(ctx, options)
	t.add(r)
	for i := range r.Failures {
		f := &r.Failures[i]
		s := group[slices.IndexFunc(group, func(s *submission) bool { return s.Name == f.Candidate })]
		if s.row.Status == "" {
			t.settleNew(s, f)
		}
	}
	switch {
	case ctx.Err() != nil || len(r.Failures) > 0:
		return ctx.Err()
	case r.Unjudged != nil:
		t.total.Unjudged = r.Unjudged
		return err
	case err != nil && len(t.tests) == 0:
		return err
	case err != nil:
		t.warn("new inputs add little to the official tests: " + err.Error())
	}
	t.settleAll(group)
	return nil
}

// excusing passes over the verdicts that a submission is free to get or not.
func excusing(inner solver, s *submission) solver {
	if s.Expected.MustPass() || s.Expected.MustFail() {
		return inner
	}
	const share = 10 // of the time limit, which is all that is worth waiting for a verdict that does not count
	return solver{Name: inner.Name, Launch: func(ctx context.Context, job job) (outcome, error) {
		if s.Expected.Permits(harness.TimeLimit) {
			job.TimeLimit /= share
		}
		ran, err := inner.Launch(ctx, job)
		if s.Expected.Permits(ran.Verdict) {
			ran.Verdict, ran.Judged = "", true
		}
		return ran, err
	}}
}

func (t *tester) settleAll(group []*submission) {
	for _, s := range group {
		s.row.Status = AsExpected
		if s.Expected.MustFail() {
			s.row.Status = NotCaught
		}
	}
}

// settleNew takes a failure on an input that is no official test.
func (t *tester) settleNew(s *submission, f *failure) {
	if t.doubt != "" && !s.Expected.MustFail() {
		t.total.Leads = append(t.total.Leads, harness.Lead[string, string]{Failure: *f, Doubt: t.doubt})
		s.row.Status, s.row.Note = AsExpected, "see the lead on it"
		return
	}
	s.row.CaughtBy = "" // an allowed verdict there is not this failure
	t.settle(s, f)
}

func (t *tester) settle(s *submission, f *failure) {
	s.row.Failure, s.row.Status, s.row.Note = f, AsExpected, ""
	if t.doubt != "" {
		f.Notes = append(f.Notes, t.doubt)
	}
	switch {
	case !s.Expected.MustFail():
		s.row.Status = Failed
	case !s.Expected.Permits(f.Verdict):
		s.row.Note = "it fails in another way than expected"
	}
}

func (t *tester) warn(warning string) {
	if !slices.Contains(t.total.Warnings, warning) {
		t.total.Warnings = append(t.total.Warnings, warning)
	}
}

func (t *tester) add(r result) {
	total := &t.total
	total.Cases, total.Distinct, total.Discarded = total.Cases+r.Cases, max(total.Distinct, r.Distinct), total.Discarded+r.Discarded
	total.Replayed, total.Elapsed = max(total.Replayed, r.Replayed), total.Elapsed+r.Elapsed
	total.Leads = append(total.Leads, r.Leads...)
	if len(r.Failures) == 0 {
		// The last campaign is that of the accepted submissions, whose coverage is what a pass means.
		total.Coverage, t.searchWarnings = r.Coverage, r.Warnings
	}
}
