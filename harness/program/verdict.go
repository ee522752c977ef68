package program

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/process"
)

const (
	stderrKept   = 4 << 10   // of the end
	stderrSought = 256 << 10 // how far back a crash report may begin
	lineKept     = 300       // characters
)

var (
	// The first line of a crash report, for Python the last.
	crashHeadline = lazy.Regexp(`(?m)` + strings.Join([]string{
		`^SUMMARY: \w+Sanitizer.*`,
		`^.*: runtime error: .*`,
		`Assertion (?:[\x60'].*|failed.*)`,
		`terminate called .*(?:\n  what\(\):.*)?`,
		`terminating (?:with|due to) uncaught .*`, // libc++
		`^Exception in thread "[^"]*" .*`,
		`^(?:panic|fatal error): .*`,
		`^thread '.*panicked at .*(?:\n.+)?`,
		`^memory allocation of \d+ bytes failed`,
		`^FATAL ERROR: .*`,
		`^[\w.]*(?:Error|Exception|StopIteration)(?:(?: \[\w+\])?: .*)?\r?$`,
	}, "|"))
	// Deep recursion in Python, Java and Rust is often put in a thread, whose death leaves the status 0.
	deadThread  = lazy.Regexp(`(?m)^Exception in thread (?:"[^"\n]*" \S|.*:\r?\nTraceback )|^thread '.*panicked at `)
	outOfMemory = lazy.Regexp(`std::bad_alloc|MemoryError|out of memory|out-of-memory|memory allocation of \d+ bytes failed`)
)

// judge gives a run its verdict. An error means that the run says nothing of the program.
func (s *slot) judge(result process.Result, timeLimit time.Duration, written usage, stderr string, crashed bool) (harness.Verdict, string, error) {
	if result.Exceeded == process.None {
		if err := s.machineFault(result, written, stderr, crashed); err != nil {
			return "", "", err
		}
	}
	switch result.Exceeded {
	case process.Time:
		return harness.TimeLimit, "took over " + timeLimit.String(), nil
	case process.Wall:
		return harness.TimeLimit, "took over " + wallLimit(timeLimit).String() + " by the wall clock, asleep or waiting", nil
	case process.Memory:
		return harness.MemoryLimit, "needed over " + formatBytes(s.limits.memory) + " of memory", nil
	case process.Output:
		where := "files"
		if written.most() == written.stdout {
			where = "standard output"
		} else if written.most() == written.stderr {
			where = "standard error"
		}
		return harness.OutputLimit, s.overOutput(where), nil
	}
	if !crashed {
		return "", "", nil
	}
	cause := headline(stderr)
	switch {
	case strings.HasPrefix(result.Signal, "SIGXFSZ"):
		return harness.OutputLimit, s.overOutput("a file"), nil
	case outOfMemory().MatchString(cause):
		return harness.MemoryLimit, "ran out of memory: " + cause, nil
	case !result.Failed():
		return harness.RuntimeError, strings.TrimSuffix("a thread crashed: "+cause, ": "), nil
	case cause != "":
		return harness.RuntimeError, result.Cause() + ": " + cause, nil
	}
	return harness.RuntimeError, result.Cause(), nil
}

func (p *Program) overOutput(where string) string {
	return "wrote over " + formatBytes(p.limits.output) + " to " + where
}

// headline finds the line of standard error that says why a program crashed.
func headline(stderr string) string {
	found := crashHeadline().FindAllString(stderr, -1)
	if len(found) == 0 {
		return ""
	}
	last := len(found) - 1
	// These summaries say less than the line before them.
	if last > 0 && (strings.HasPrefix(found[last], "SUMMARY: UndefinedBehavior") || strings.HasPrefix(found[last], "SUMMARY: AddressSanitizer: ABRT")) {
		last--
	}
	return oneLine(found[last])
}

// stderrExcerpt is the end of standard error, led by a crash's headline if a long trace has pushed that out.
func stderrExcerpt(text string, crashed bool) string {
	if len(text) <= stderrKept {
		return text
	}
	tail := text[len(text)-stderrKept:]
	if _, lines, _ := strings.Cut(tail, "\n"); lines != "" {
		tail = lines
	}
	tail = "...\n" + strings.ToValidUTF8(tail, "")
	if !crashed {
		return tail
	}
	if cause := headline(text); cause != headline(tail) {
		tail = cause + "\n" + tail
	}
	return tail
}

// hasDeadThread runs on the debug output of every run, so it spares most of them the regular expression.
func hasDeadThread(stderr string) bool {
	return strings.Contains(stderr, "thread ") && deadThread().MatchString(stderr)
}

// oneLine makes a program's message short and safe to print.
func oneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	line := []rune(strings.Join(strings.FieldsFunc(text, blank), " "))
	if len(line) > lineKept {
		return string(line[:lineKept]) + "..."
	}
	return string(line)
}

// broke is the error for a program other than a solver that has failed at its job.
func (p *Program) broke(end ending, why string) error {
	if stderr := strings.TrimSpace(end.Stderr); stderr != "" {
		return fmt.Errorf("%s failed: %s\n%s", p.title(), why, stderr)
	}
	return fmt.Errorf("%s failed: %s", p.title(), why)
}
