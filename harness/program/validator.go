package program

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/runner"
)

// Validate is the type of a Campaign's Validate.
type Validate = func(ctx context.Context, input string) (canonical, complaint string, err error)

// Validator returns a Campaign's Validate. A legal input is its own canonical form.
func (p *Program) Validator(protocol Protocol) Validate {
	return func(ctx context.Context, input string) (canonical, complaint string, err error) {
		end, err := p.runValidator(ctx, protocol, input, 0)
		if err != nil {
			return "", "", err
		}
		if complaint, err = p.validity(protocol, end, runtime.GOOS); complaint != "" || err != nil {
			return "", complaint, err
		}
		return input, "", nil
	}
}

// ProbedValidator is like Validator, but before it first accepts an input it makes sure that the program
// can reject one. If spoiling that input does not show it, more is asked for others.
// A partial validator follows another check, so it may accept nonsense, which it is never given.
func (p *Program) ProbedValidator(protocol Protocol, partial bool, more func(context.Context) []string) Validate {
	var mu sync.Mutex
	var probed, sound bool
	check := p.Validator(protocol)
	return func(ctx context.Context, input string) (canonical, complaint string, err error) {
		if canonical, complaint, err = check(ctx, input); complaint != "" || err != nil {
			return canonical, complaint, err
		}
		mu.Lock()
		defer mu.Unlock()
		if !probed {
			seen, err := p.probeValidator(ctx, protocol, input, more)
			if err != nil {
				return "", "", err
			}
			probed, sound = true, seen.judges() || partial && !seen.printsItsVerdict()
		}
		if !sound {
			return "", "", p.judgesNothing(protocol)
		}
		return canonical, "", nil
	}
}

func (p *Program) probeValidator(ctx context.Context, protocol Protocol, first string, more func(context.Context) []string) (seen evidence, err error) {
	try := func(input string) (reaction, error) {
		end, err := p.runValidator(ctx, protocol, input, probeTime)
		complaint, broke := p.validity(protocol, end, runtime.GOOS)
		return reactionTo(end, complaint, broke), err
	}
	if err := seen.gather(first, probesOf(first), try); err != nil || seen.settled() {
		return seen, err
	}
	for _, input := range more(ctx) {
		if err := seen.gather(input, probesOf(input), try); err != nil || seen.settled() {
			return seen, err
		}
	}
	return seen, ctx.Err()
}

func (p *Program) runValidator(ctx context.Context, protocol Protocol, input string, limit time.Duration) (runner.Ending, error) {
	if protocol == Testlib && runtime.GOOS == "windows" { // there testlib insists on CRLF
		input = strings.ReplaceAll(strings.ReplaceAll(input, "\r\n", "\n"), "\n", "\r\n")
	}
	return p.pool.Run(ctx, runner.Call{Args: p.command.args, Input: input, TimeLimit: limit})
}

var (
	// Under Kattis any failure rejects an input, but these are mistakes in the validator whatever the input.
	brokenScript = lazy.Regexp(`^(?:Syntax|Indentation|Tab|Name|Import|ModuleNotFound|Reference)Error\b`)
	// On Windows abort() may exit with 3, as a testlib validator does to reject. The runtime's report tells them apart.
	abortReport = lazy.Regexp(`(?m)^(?:Assertion failed|terminate called |libc\+\+abi: terminating|This application has requested the Runtime|abnormal program termination)`)
)

func (p *Program) validity(protocol Protocol, end runner.Ending, system string) (complaint string, err error) {
	cause := runner.Headline(end.Stderr)
	switch {
	case end.OverLimit(), protocol == Testlib && !end.Exited(), end.Failed() && brokenScript().MatchString(cause):
		return "", p.failure(end, end.Detail)
	case protocol == Testlib && end.Status == 0, protocol == Kattis && end.Status == kattisAccepts:
		return "", nil
	case protocol == Testlib && end.Status != testlibFails:
		return "", p.failure(end, end.Cause()+", but a testlib validator exits with 0 or 3")
	case protocol == Testlib && system == "windows" && abortReport().MatchString(end.Stderr):
		return "", p.failure(end, "it aborted")
	case end.Verdict == "":
		return "exit status 0, but a Kattis validator accepts with 42", nil
	}
	return p.complaint(end, cause), nil
}
