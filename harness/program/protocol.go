package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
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
func (p *Program) Checker(protocol Protocol) func(ctx context.Context, input, expected, got string) (complaint string, err error) {
	return func(ctx context.Context, input, expected, got string) (complaint string, err error) {
		err = p.borrow(ctx, func(ctx context.Context, s *slot) error {
			c, err := s.judgeCall(protocol, input, expected, got)
			if err != nil {
				return err
			}
			end, err := s.run(ctx, c)
			if err == nil {
				complaint, err = s.ruling(protocol, end)
			}
			return err
		})
		return complaint, err
	}
}

// judgeCall writes the files for a checker or interactor.
func (s *slot) judgeCall(protocol Protocol, input, expected, got string) (call, error) {
	inputPath, inputErr := s.hand("input", input)
	answerPath, answerErr := s.hand("answer", expected)
	c := call{args: slices.Clone(s.command.args)}
	var err error
	var paths []string
	if protocol == Kattis {
		c.input, c.folder = got, s.feedback()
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

// An uncaught exception or panic exits with 1 or 2, which under testlib would read as a rejection.
var crashReport = lazy.Regexp(`(?m)^(?:Traceback \(most recent call last\):|\s+File ".*", line \d+|Exception in thread "|` +
	`goroutine \d+ \[|Node\.js v\d|SUMMARY: \w+Sanitizer|Error: Could not find or load main class|\S+: can't open file )`)

// A home-made checker often prints its verdict and exits with 0, which would pass every case.
var printedRejection = lazy.Regexp(`(?i)^\s*(?:wa|wrong|incorrect)\b`)

// ruling reads a checker's or interactor's answer.
func (s *slot) ruling(protocol Protocol, end ending) (complaint string, err error) {
	accepts, rejects, expected := 0, []int{1, 2, 4, 8}, "a testlib %s exits with 0, 1 or 2"
	if protocol == Kattis {
		accepts, rejects, expected = kattisAccepts, []int{kattisRejects}, "a Kattis %s exits with 42 or 43"
	}
	switch {
	case !end.exited():
		return "", s.broke(end, end.Detail)
	case end.Status == accepts && printedRejection().MatchString(end.Output):
		return "", s.broke(end, fmt.Sprintf("it printed %q, but accepted with %s; only the status counts, so exit with %d to reject",
			oneLine(end.Output[:min(len(end.Output), stderrKept)]), end.Cause(), rejects[0]))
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

// Under Kattis any failure rejects an input, but these are mistakes in the validator whatever the input.
var brokenScript = lazy.Regexp(`^(?:Syntax|Indentation|Tab|Name|Import|ModuleNotFound|Reference)Error\b`)

// Validator returns a Campaign's Validate. A legal input is its own canonical form.
func (p *Program) Validator(protocol Protocol) func(ctx context.Context, input string) (canonical, complaint string, err error) {
	return func(ctx context.Context, input string) (canonical, complaint string, err error) {
		text := input
		if protocol == Testlib && runtime.GOOS == "windows" { // there testlib insists on CRLF
			text = strings.ReplaceAll(strings.ReplaceAll(input, "\r\n", "\n"), "\n", "\r\n")
		}
		end, err := p.run(ctx, call{args: p.command.args, input: text})
		if err != nil {
			return "", "", err
		}
		if complaint, err = p.validity(protocol, end); complaint != "" || err != nil {
			return "", complaint, err
		}
		return input, "", nil
	}
}

func (p *Program) validity(protocol Protocol, end ending) (complaint string, err error) {
	cause := headline(end.Stderr)
	switch {
	case end.overLimit(), protocol == Testlib && !end.exited(), end.Failed() && brokenScript().MatchString(cause):
		return "", p.broke(end, end.Detail)
	case protocol == Testlib && end.Status == 0, protocol == Kattis && end.Status == kattisAccepts:
		return "", nil
	case protocol == Testlib && end.Status != testlibFails:
		return "", p.broke(end, end.Cause()+", but a testlib validator exits with 0 or 3")
	case end.Verdict == "":
		return "exit status 0, but a Kattis validator accepts with 42", nil
	}
	return p.complaint(end, cause), nil
}
