package program

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/runner"
)

var (
	// What UndefinedBehaviorSanitizer, AddressSanitizer, the C++ library's assertions and Rust's overflow checks call a fault.
	sanitizerFault = lazy.Regexp(`(?m): runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)|/include/c\+\+/.*: (Assertion .* failed)` +
		`|panicked at .*\s?(attempt to [a-z ]+ with overflow)`)
	sourceLine = lazy.Regexp(`([^\s:]+):(\d+)`)
	// How a check ends a program where the compiler has no sanitizer libraries: on x86, on Arm, and on Windows.
	trap = lazy.Regexp(`SIGILL|SIGTRAP|illegal instruction`)

	errNoFinding = errors.New("the sanitized build crashed with no finding")
)

const trapFinding = "an overflow, a bad index or the like, whose line this compiler cannot name"

// sanitizedSolver runs a program with run-time checks. Few campaigns need that, so it is built on first use.
type sanitizedSolver struct {
	original *Program

	mu       sync.Mutex
	twin     *Program
	buildErr error
}

func (s *sanitizedSolver) build(ctx context.Context) (*Program, error) {
	if s.original.sanitize && s.original.artifact.Language != "java" { // whose --sanitize lets an int wrap around
		return s.original, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.twin != nil || s.buildErr != nil {
		return s.twin, s.buildErr
	}
	twin, err := s.original.sanitizedTwin(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err() // the next caller tries again
	}
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		s.original.workspace.host.Notify("%s is not checked for overflow or undefined behaviour: %s", s.original.title(), reason)
	}
	s.twin, s.buildErr = twin, err
	return twin, err
}

func (s *sanitizedSolver) launch(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
	twin, err := s.build(ctx)
	if err != nil {
		return harness.Outcome[string]{}, err
	}
	end, err := twin.solve(ctx, job)
	outcome := twin.outcomeOf(end)
	if err != nil || end.Verdict != runner.RuntimeError {
		return outcome, err
	}
	outcome.Detail = sanitizerFinding(end.LongStderr, twin.Files())
	if outcome.Detail == "" && trap().MatchString(end.Detail) {
		outcome.Detail = runner.OneLine(filepath.Base(twin.Files()[0])) + ": " + trapFinding
	}
	if outcome.Detail == "" {
		return outcome, errNoFinding
	}
	return outcome, nil
}

// sanitizerFinding puts a sanitizer's report in one line, led by the first place in it that
// is in one of the sources. It returns "" if there is no report of a fault in the program.
func sanitizerFinding(stderr string, sources []string) string {
	at := sanitizerFault().FindStringSubmatchIndex(stderr)
	if at == nil {
		return ""
	}
	fault := string(sanitizerFault().ExpandString(nil, "$1$2$3$4", stderr, at))
	// Checked code needs more stack and memory, so running out of either says nothing of the ordinary build.
	if fault == "stack-overflow" || strings.Contains(fault, "alloc") && !strings.Contains(fault, "mismatch") {
		return ""
	}
	if fault == "ABRT" { // a failed assertion or an uncaught exception has said why
		fault = cmp.Or(runner.Headline(stderr[:at[0]]), "abort was called")
	}
	report := stderr[strings.LastIndexByte(stderr[:at[0]], '\n')+1:]
	for _, place := range sourceLine().FindAllStringSubmatchIndex(report, -1) {
		upToName, line := report[:place[3]], report[place[4]:place[5]]
		for _, source := range sources {
			name := filepath.Base(source)
			if endsWithFileName(upToName, name) {
				return runner.OneLine(name + ":" + line + ": " + fault)
			}
		}
	}
	return runner.OneLine(filepath.Base(sources[0]) + ": " + fault)
}

func endsWithFileName(text, name string) bool {
	before, found := strings.CutSuffix(text, name)
	return found && (before == "" || strings.ContainsAny(before[len(before)-1:], " \n/\\"))
}
