package program

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/warm"
)

// Protocol is how a checker, validator or interactor is called and how it answers.
type Protocol int

// The protocols.
const (
	Testlib Protocol = iota // as on Codeforces and Polygon
	Kattis                  // as in the ICPC problem package format
)

const (
	kattisAccepts, kattisRejects = runner.KattisAccepts, 43
	testlibFails                 = 3
)

// check runs a checker once.
func (s slot) check(ctx context.Context, protocol Protocol, input, expected, got string) (complaint string, err error) {
	end, err := s.Run(ctx, s.judgeCall(protocol, input, expected, got))
	if err != nil {
		return "", err
	}
	return s.ruling(protocol, end)
}

// judgeCall gives a checker or interactor its files.
func (s slot) judgeCall(protocol Protocol, input, expected, got string) runner.Call {
	var c runner.Call
	file := func(name, text string) string {
		path := filepath.Join(s.Home, name)
		c.Files = append(c.Files, warm.File{Path: path, Text: text})
		return path
	}
	var paths []string
	if protocol == Kattis {
		c.Input, c.Prepare = got, s.makeFeedback
		paths = []string{file("input", input), file("answer", expected), s.feedback() + string(filepath.Separator)}
	} else {
		paths = []string{file("input", input), file("output", got), file("answer", expected)}
	}
	c.Args = slices.Insert(slices.Clone(s.command.args), s.command.ownArgs(), paths...)
	return c
}

// feedback lies in the working folder, so it is limited and removed like any output.
func (s slot) feedback() string { return filepath.Join(s.Dir, "feedback") }

// makeFeedback makes the feedback folder as the last pass left it. Any run may be made more than once.
func (s slot) makeFeedback() error {
	earlier := filepath.Join(s.Home, earlierFeedback)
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
func (s slot) ruling(protocol Protocol, end runner.Ending) (complaint string, err error) {
	accepts, rejects, expected := 0, []int{1, 2, 4, 8}, "a testlib %s exits with 0, 1 or 2"
	if protocol == Kattis {
		accepts, rejects, expected = kattisAccepts, []int{kattisRejects}, "a Kattis %s exits with 42 or 43"
	}
	switch {
	case !end.Exited():
		return "", s.failure(end, end.Detail)
	case end.Status != accepts && s.asksForPass(protocol):
		return "", s.failure(end, "it wrote "+nextPassFile+" and ended with "+end.Cause()+", but only 42 asks for another pass")
	case end.Status == accepts && protocol == Testlib && strings.Contains(end.Stderr, testlibNoMarks):
		return s.complaint(end, ""), nil
	case end.Status == accepts:
		return "", nil
	case crashReport().MatchString(end.Stderr) && protocol == Testlib:
		return "", s.failure(end, end.Detail)
	case end.Status == testlibFails && protocol == Testlib:
		return "", s.failure(end, "exit status 3, which means that the input, the expected answer or the "+s.source.Role.String()+" itself is wrong")
	case !slices.Contains(rejects, end.Status):
		return "", s.failure(end, end.Cause()+", but "+fmt.Sprintf(expected, s.source.Role))
	}
	message := ""
	if protocol == Kattis {
		message, _ = runner.ReadFile(filepath.Join(s.feedback(), "judgemessage.txt"), runner.StderrKept) // it is optional
	}
	return s.complaint(end, message), nil
}

func (p *Program) complaint(end runner.Ending, message string) string {
	return cmp.Or(runner.OneLine(message), runner.OneLine(end.Stderr), runner.OneLine(end.Output[:min(len(end.Output), runner.StderrKept)]),
		"rejected by "+p.title()+" with "+end.Cause())
}
