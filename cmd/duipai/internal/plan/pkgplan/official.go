package pkgplan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/project/problempkg"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// test is an official test, in memory.
type test struct {
	problempkg.Test
	input, answer string
	judge         *judge
}

const (
	maxTestBytes = 2 << 30 // of all inputs and answers
	// measuringLimit stops a submission while the time limit is still unknown.
	measuringLimit = 30 * time.Second
)

func (p *Plan) loadTests(ctx context.Context) error {
	for _, each := range p.pkg.Tests {
		p.tests = append(p.tests, &test{Test: each, input: each.Input, answer: each.Answer})
	}
	var size atomic.Int64
	err := inParallel(p, p.tests, func(t *test) error {
		if size.Load() > maxTestBytes {
			return errors.New("the tests are over 2 GiB in all")
		}
		if err := p.load(ctx, t); err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		size.Add(int64(len(t.input) + len(t.answer)))
		return nil
	})
	slices.SortStableFunc(p.tests, func(a, b *test) int { return cmp.Compare(len(a.input), len(b.input)) })
	return err
}

func (p *Plan) load(ctx context.Context, t *test) (err error) {
	if t.AnswerFile != "" {
		t.answer, err = textfile.Read(t.AnswerFile)
		if err != nil {
			return err
		}
	}
	if t.InputFile != "" {
		t.input, err = textfile.Read(t.InputFile)
		return err
	}
	if t.Generator == nil {
		return nil
	}
	source, err := p.sourceOf(ctx, *t.Generator, program.Generator)
	if err != nil {
		return err
	}
	t.input, err = p.runOnce(ctx, source)
	t.input = strings.ReplaceAll(t.input, "\r\n", "\n")
	return err
}

// accepted lists the package's right solutions, the likeliest to be right and quick first.
func (p *Plan) accepted() []*submission {
	all := p.where(func(s *submission) bool { return s.Path != "" && s.Expected.MustPass() })
	rank := func(s *submission) int {
		switch extension := filepath.Ext(s.Path); {
		case s.Trusted:
			return 0
		case strings.HasPrefix(extension, ".c"):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(all, func(a, b *submission) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

// answerTests has the first accepted submission answer the tests that have no answer, as Polygon does.
func (p *Plan) answerTests(ctx context.Context) error {
	accepted := p.accepted()
	if len(accepted) == 0 {
		for _, s := range p.submissions {
			if s.Expected.MustPass() && s.Path != "" {
				return fmt.Errorf("no accepted submission can be built; %s: %s", s.Name, s.row.Note)
			}
		}
		return errors.New("the package has no accepted submission")
	}
	return inParallel(p, p.tests, func(t *test) error {
		if t.AnswerFile != "" || t.Answer != "" {
			return nil
		}
		run, err := t.judge.judging.Reference(accepted[0].built).Launch(ctx, job{Input: t.input, TimeLimit: measuringLimit})
		if err == nil && run.Verdict != "" {
			err = fmt.Errorf("%s has no answer, and %s cannot give one: %s", t.Name, accepted[0].Name, run.Detail)
		}
		t.answer = run.Output
		return err
	})
}

// measure runs the submissions that the time limit and the answers depend on.
func (p *Plan) measure(ctx context.Context) error {
	derived := p.Options.TimeLimit == 0
	if !derived && p.why != project.ToRun {
		return nil
	}
	needed := p.where(func(s *submission) bool { return s.Expected.MustPass() && s.Path != "" || derived && s.BoundsTime })
	limit := cmp.Or(p.Options.TimeLimit, measuringLimit)
	if err := inParallel(p, needed, func(s *submission) error { return p.runOfficial(ctx, s, limit) }); err != nil || !derived {
		return err
	}
	longest, slowest := time.Duration(0), ""
	for _, s := range needed {
		for _, run := range s.runs {
			if s.BoundsTime && run.Verdict == "" && run.Took >= longest {
				longest, slowest = run.Took, s.Name
			}
		}
	}
	steps := max(1, math.Ceil(float64(longest)*p.pkg.TimeMultiplier/float64(max(p.pkg.TimeResolution, time.Millisecond))))
	p.Options.TimeLimit = time.Duration(steps) * max(p.pkg.TimeResolution, time.Millisecond)
	for _, s := range needed { // one that does not bound the limit may be over it
		if over := slices.IndexFunc(s.runs, func(run outcome) bool { return run.Took > p.Options.TimeLimit }); over >= 0 {
			s.runs = append(s.runs[:over], outcome{Verdict: harness.TimeLimit})
		}
	}
	if slowest != "" {
		p.remark(fmt.Sprintf("time limit %v, from %g times the %v of %s", p.Options.TimeLimit, p.pkg.TimeMultiplier, longest.Round(time.Millisecond), slowest))
	}
	return nil
}

// runOfficial takes a submission on through the tests, until it fails one or has passed them all.
func (p *Plan) runOfficial(ctx context.Context, s *submission, limit time.Duration) error {
	for len(s.runs) < len(p.tests) && p.failedTest(s) == nil {
		t := p.tests[len(s.runs)]
		run, err := t.judge.candidate(s).Launch(ctx, job{Input: t.input, Expected: t.answer, TimeLimit: limit})
		if err != nil {
			return fmt.Errorf("%s on %s: %w", s.Name, t.Name, err)
		}
		s.runs = append(s.runs, outcome{Verdict: run.Verdict, Detail: run.Detail, Took: run.Took})
	}
	return nil
}

// failedTest returns the test at which a submission has stopped, or nil.
func (p *Plan) failedTest(s *submission) *test {
	if len(s.runs) == 0 || s.runs[len(s.runs)-1].Verdict == "" {
		return nil
	}
	return p.tests[len(s.runs)-1]
}

// chooseTrusted takes the accepted submissions that no official test has shown to be wrong, quickest first.
func (p *Plan) chooseTrusted(ctx context.Context) error {
	p.trusted = slices.DeleteFunc(p.accepted(), func(s *submission) bool {
		return p.failedTest(s) != nil && s.runs[len(s.runs)-1].Verdict != harness.TimeLimit
	})
	if len(p.trusted) == 0 {
		p.trusted = p.accepted()
		p.onlyOfficial = "no accepted submission passes the official tests"
		return nil
	}
	// Times count only by their order of magnitude, so that the same ones are asked in each run.
	slowness := func(s *submission) int {
		var total time.Duration
		for _, run := range s.runs {
			total += run.Took
		}
		if s.Trusted {
			return 0
		}
		return 1 + int(math.Log10(max(1, total.Seconds()*100/float64(max(len(s.runs), 1)))))
	}
	slices.SortStableFunc(p.trusted, func(a, b *submission) int { return cmp.Compare(slowness(a), slowness(b)) })
	p.checkOwnAnswers(ctx)
	return nil
}

// checkOwnAnswers finds out whether a solution's output can serve as the answer file. A Kattis
// output validator may expect anything there, and then it cannot judge a new input.
func (p *Plan) checkOwnAnswers(ctx context.Context) {
	const enough = 3
	for _, t := range p.tests[:min(len(p.tests), enough)] {
		asked := job{Input: t.input, TimeLimit: measuringLimit}
		run, err := t.judge.judging.Reference(p.trusted[0].built).Launch(ctx, asked)
		if err == nil && run.Verdict == "" {
			asked.Expected = run.Output
			run, err = t.judge.candidate(p.trusted[0]).Launch(ctx, asked)
		}
		if err != nil || run.Verdict != "" {
			p.onlyOfficial = "the output validator does not take a solution's output for an answer file"
			return
		}
	}
}
