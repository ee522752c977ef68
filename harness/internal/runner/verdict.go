package runner

import (
	"strings"
	"time"
	"unicode"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/process"
)

// Verdict says how a run failed, in the words of the engine's verdicts.
type Verdict string

// The ways to fail.
const (
	RuntimeError Verdict = "runtime-error"
	TimeLimit    Verdict = "time-limit"
	MemoryLimit  Verdict = "memory-limit"
	OutputLimit  Verdict = "output-limit"
)

// KattisAccepts is the status with which a Kattis judge accepts, and so no sign of trouble.
const KattisAccepts = 42

// StderrKept is how many bytes of the end of standard error an Ending has.
const StderrKept = 4 << 10

const (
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
func (s *Slot) judge(result process.Result, timeLimit time.Duration, written usage, stderr string, crashed bool) (Verdict, string, error) {
	if result.Exceeded == process.None {
		if err := s.machineFault(result, written, stderr, crashed); err != nil {
			return "", "", err
		}
	}
	switch result.Exceeded {
	case process.Time:
		return TimeLimit, "took over " + timeLimit.String(), nil
	case process.Wall:
		return TimeLimit, "took over " + wallLimit(timeLimit).String() + " by the wall clock, asleep or waiting", nil
	case process.Memory:
		return MemoryLimit, "needed over " + formatBytes(s.pool.Limits.Memory) + " of memory", nil
	case process.Output:
		where := "files"
		if written.most() == written.stdout {
			where = "standard output"
		} else if written.most() == written.stderr {
			where = "standard error"
		}
		return OutputLimit, s.pool.OverOutput(where), nil
	}
	if !crashed {
		return "", "", nil
	}
	cause := Headline(stderr)
	switch {
	case strings.HasPrefix(result.Signal, "SIGXFSZ"):
		return OutputLimit, s.pool.OverOutput("a file"), nil
	case outOfMemory().MatchString(cause):
		return MemoryLimit, "ran out of memory: " + cause, nil
	case !result.Failed():
		return RuntimeError, strings.TrimSuffix("a thread crashed: "+cause, ": "), nil
	case cause != "":
		return RuntimeError, result.Cause() + ": " + cause, nil
	}
	return RuntimeError, result.Cause(), nil
}

// OverOutput is the detail of a run that wrote too much to some place.
func (p *Pool) OverOutput(where string) string {
	return "wrote over " + formatBytes(p.Limits.Output) + " to " + where
}

// Headline finds the line of standard error that says why a program crashed.
func Headline(stderr string) string {
	found := crashHeadline().FindAllString(stderr, -1)
	if len(found) == 0 {
		return ""
	}
	last := len(found) - 1
	// These summaries say less than the line before them.
	if last > 0 && (strings.HasPrefix(found[last], "SUMMARY: UndefinedBehavior") || strings.HasPrefix(found[last], "SUMMARY: AddressSanitizer: ABRT")) {
		last--
	}
	return OneLine(found[last])
}

// stderrExcerpt is the end of standard error, led by a crash's headline if a long trace has pushed that out.
func stderrExcerpt(text string, crashed bool) string {
	if len(text) <= StderrKept {
		return text
	}
	tail := text[len(text)-StderrKept:]
	if _, lines, _ := strings.Cut(tail, "\n"); lines != "" {
		tail = lines
	}
	tail = "...\n" + strings.ToValidUTF8(tail, "")
	if !crashed {
		return tail
	}
	if cause := Headline(text); cause != Headline(tail) {
		tail = cause + "\n" + tail
	}
	return tail
}

// hasDeadThread runs on the debug output of every run, so it spares most of them the regular expression.
func hasDeadThread(stderr string) bool {
	return strings.Contains(stderr, "thread ") && deadThread().MatchString(stderr)
}

// OneLine makes a program's message short and safe to print.
func OneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	line := []rune(strings.Join(strings.FieldsFunc(text, blank), " "))
	if len(line) > lineKept {
		return string(line[:lineKept]) + "..."
	}
	return string(line)
}
