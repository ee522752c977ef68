package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// Protocol is how a checker, validator or interactor is called and how it answers.
type Protocol int

// The protocols.
const (
	Testlib Protocol = iota // as on Codeforces and Polygon
	Kattis                  // as in the ICPC problem package format
)

const (
	kattisAccepts, kattisRejects = 42, 43
	testlibFails                 = 3
)

// Checker returns a Campaign's Judge. A checker that neither accepts nor rejects is an error.
// So is one that asks for another pass, which takes a [Judging].
func (p *Program) Checker(protocol Protocol) func(ctx context.Context, input, expected, got string) (complaint string, err error) {
	return func(ctx context.Context, input, expected, got string) (complaint string, err error) {
		err = p.borrow(ctx, func(ctx context.Context, s *slot) error {
			complaint, err = s.check(ctx, protocol, input, expected, got)
			if err == nil && s.asksForPass(protocol) {
				return fmt.Errorf("%s asks for another pass, but has no solver to run", s.title())
			}
			return err
		})
		return complaint, err
	}
}

// check runs a checker once.
func (s *slot) check(ctx context.Context, protocol Protocol, input, expected, got string) (complaint string, err error) {
	c, err := s.judgeCall(protocol, input, expected, got)
	if err != nil {
		return "", err
	}
	end, err := s.run(ctx, c)
	if err != nil {
		return "", err
	}
	return s.ruling(protocol, end)
}

// judgeCall writes the files for a checker or interactor.
func (s *slot) judgeCall(protocol Protocol, input, expected, got string) (call, error) {
	inputPath, inputErr := s.hand("input", input)
	answerPath, answerErr := s.hand("answer", expected)
	c := call{args: slices.Clone(s.command.args)}
	var err error
	var paths []string
	if protocol == Kattis {
		c.input, c.prepare = got, s.makeFeedback
		paths = []string{inputPath, answerPath, s.feedback() + string(filepath.Separator)}
	} else {
		var outputPath string
		outputPath, err = s.hand("output", got)
		paths = []string{inputPath, outputPath, answerPath}
	}
	c.args = slices.Insert(c.args, s.command.ownArgs(), paths...)
	if err = errors.Join(inputErr, answerErr, err); err != nil {
		return c, fmt.Errorf("writing the files for %s: %w", s.title(), err)
	}
	return c, nil
}

// feedback lies in the box, so it is limited and removed like any output.
func (s *slot) feedback() string { return filepath.Join(s.dir, "feedback") }

// makeFeedback makes the feedback folder as the last pass left it. Any run may be made more than once.
func (s *slot) makeFeedback() error {
	earlier := filepath.Join(s.home, earlierFeedback)
	if _, err := os.Stat(earlier); err != nil {
		return os.Mkdir(s.feedback(), 0o700)
	}
	return os.CopyFS(s.feedback(), os.DirFS(earlier))
}

// An uncaught exception or panic exits with 1 or 2, which under testlib would read as a rejection.
var crashReport = lazy.Regexp(`(?m)^(?:Traceback \(most recent call last\):|\s+File ".*", line \d+|Exception in thread "|` +
	`goroutine \d+ \[|Node\.js v\d|SUMMARY: \w+Sanitizer|Error: Could not find or load main class|\S+: can't open file )`)

// testlib's _pc(0), no marks, exits with 0 like _ok. Only this label, which testlib writes itself, tells them apart.
const testlibNoMarks = "partially correct (0) "

// ruling reads a checker's or interactor's answer.
func (s *slot) ruling(protocol Protocol, end ending) (complaint string, err error) {
	accepts, rejects, expected := 0, []int{1, 2, 4, 8}, "a testlib %s exits with 0, 1 or 2"
	if protocol == Kattis {
		accepts, rejects, expected = kattisAccepts, []int{kattisRejects}, "a Kattis %s exits with 42 or 43"
	}
	switch {
	case !end.exited():
		return "", s.broke(end, end.Detail)
	case end.Status != accepts && s.asksForPass(protocol):
		return "", s.broke(end, "it wrote "+nextPassFile+" and ended with "+end.Cause()+", but only 42 asks for another pass")
	case end.Status == accepts && protocol == Testlib && strings.Contains(end.Stderr, testlibNoMarks):
		return s.complaint(end, ""), nil
	case end.Status == accepts:
		return "", nil
	case crashReport().MatchString(end.Stderr) && protocol == Testlib:
		return "", s.broke(end, end.Detail)
	case end.Status == testlibFails && protocol == Testlib:
		return "", s.broke(end, "exit status 3, which means that the input, the expected answer or the "+s.source.Role.String()+" itself is wrong")
	case !slices.Contains(rejects, end.Status):
		return "", s.broke(end, end.Cause()+", but "+fmt.Sprintf(expected, s.source.Role))
	}
	message := ""
	if protocol == Kattis {
		message, _ = readFile(filepath.Join(s.feedback(), "judgemessage.txt"), stderrKept) // it is optional
	}
	return s.complaint(end, message), nil
}

func (p *Program) complaint(end ending, message string) string {
	return cmp.Or(oneLine(message), oneLine(end.Stderr), oneLine(end.Output[:min(len(end.Output), stderrKept)]),
		"rejected by "+p.title()+" with "+end.Cause())
}
