package program

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/duipai/duipai/harness"
)

// CheckPass is a Campaign's CheckPass. It makes sure that a wrong solver would not have passed too.
func (j *Judging) CheckPass(ctx context.Context) error {
	j.mu.Lock()
	samples, differed := slices.Clone(j.samples), j.differed
	j.mu.Unlock()
	if j.Interactor == nil {
		return j.probeChecker(ctx, samples)
	}

	talks := slices.Clone(samples)
	for i, s := range samples {
		var err error
		if talks[i].output, err = s.candidate.transcript(ctx, j.Interactor, j.Protocol, s.job); err != nil {
			return err
		}
	}
	records, err := j.onlyRecords(ctx, talks)
	if err != nil {
		return err
	}
	judges := false
	if !records {
		if judges, err = j.probe(ctx, j.Interactor, talks); err != nil {
			return err
		}
	}
	switch {
	case judges:
		return nil
	case j.Checker != nil:
		return j.probeChecker(ctx, samples)
	case records && !differed && !j.OwnAnswers:
		return nil // a checker would find the same in the reference's records
	case records:
		return fmt.Errorf("%s accepts a wrong last reply, and only records it in its output file; "+
			"add --checker to judge that file, or make the interactor exit with 1 to reject", j.Interactor.title())
	}
	return j.refusal(j.Interactor)
}

func (j *Judging) probeChecker(ctx context.Context, samples []sample) error {
	judges, err := j.probe(ctx, j.Checker, samples)
	if err != nil || judges {
		return err
	}
	return j.refusal(j.Checker)
}

func (j *Judging) refusal(judge *Program) error {
	if j.OwnAnswers {
		return fmt.Errorf("the candidate is the same program as the reference, and %s accepts whatever agrees with the reference; give -r another solution", judge.title())
	}
	return judge.judgesNothing(j.Protocol)
}

// probe reports whether a checker or interactor tells right outputs from spoiled ones.
func (j *Judging) probe(ctx context.Context, judge *Program, samples []sample) (bool, error) {
	var seen evidence
	for _, s := range slices.Backward(samples) {
		try := func(output string) (reaction, error) {
			job := s.job
			if j.OwnAnswers && judge == j.Checker { // were the candidate wrong, the answer would be too
				job.Expected = output
			}
			return judge.reactTo(ctx, j.Protocol, job, output)
		}
		probes := slices.Collect(probesOf(s.output))
		if judge == j.Checker && s.job.Expected != "" && s.job.Expected != s.output {
			// If the candidate is wrong, this is the one output on which the checker may print something else.
			probes = append(probes, probe{s.job.Expected, true})
		}
		if err := seen.gather(s.output, slices.Values(probes), try); err != nil || seen.settled() {
			return seen.settled(), err
		}
	}
	return seen.judges(), nil
}

// onlyRecords reports whether a testlib interactor leaves the verdict to a checker: in every
// talk it accepts another last reply, and writes the difference to its output file.
// Rejecting other probes proves little here, as such an interactor still checks formats and ranges.
func (j *Judging) onlyRecords(ctx context.Context, talks []sample) (bool, error) {
	if j.Protocol != Testlib {
		return false, nil
	}
	for _, talk := range talks {
		usual, err := j.Interactor.reactTo(ctx, Testlib, talk.job, talk.output)
		if err != nil || !usual.accepted {
			return false, err
		}
		recorded := false
		for _, text := range otherLastReplies(talk.output) {
			got, err := j.Interactor.reactTo(ctx, Testlib, talk.job, text)
			if err != nil {
				return false, err
			}
			recorded = recorded || got.accepted && got.record != usual.record
		}
		if !recorded {
			return false, nil
		}
	}
	return len(talks) > 0, nil
}

// otherLastReplies changes the last token of a text into ones that are likely to be well formed.
func otherLastReplies(text string) (texts []string) {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	start := strings.LastIndexAny(text, " \t\n") + 1
	last := text[start:]
	opposites := strings.NewReplacer("YES", "NO", "NO", "YES", "Yes", "No", "No", "Yes", "yes", "no", "no", "yes")
	reversed := []rune(last)
	slices.Reverse(reversed)
	for _, other := range []string{
		numberPattern().ReplaceAllStringFunc(last, plus(1)), numberPattern().ReplaceAllStringFunc(last, plus(-1)),
		opposites.Replace(last), string(reversed), last + last,
	} {
		if other != last {
			texts = append(texts, text[:start]+other+"\n")
		}
	}
	return texts
}

// reactTo gives a checker or an interactor a text as all that the solver writes, in every pass.
func (p *Program) reactTo(ctx context.Context, protocol Protocol, job harness.Job[string, string], output string) (got reaction, err error) {
	_, err = p.inPasses(ctx, protocol, job, func(ctx context.Context, s slot, job harness.Job[string, string]) (outcome harness.Outcome[string], err error) {
		inFile := output
		if protocol == Testlib && p.source.Role == Interactor {
			inFile = ""
		}
		c := s.judgeCall(protocol, job.Input, job.Expected, inFile)
		c.Input, c.TimeLimit = output, probeTime
		end, err := s.Run(ctx, c)
		if err != nil {
			return outcome, err
		}
		complaint, broke := s.ruling(protocol, end)
		got = reactionTo(end, complaint, broke)
		if !got.accepted {
			outcome.Verdict = harness.WrongAnswer
		}
		if p.source.Role == Interactor {
			got.printed = end.Stderr // the rest is said to the solver
			got.record, _ = s.record()
		}
		return outcome, nil
	})
	return got, err
}
