package harness

import (
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
	"time"

	"github.com/duipai/duipai/harness/internal/values"
)

// tell passes a campaign's findings to a test.
func tell[I, O any](t T, result Result[I, O], err error, seed uint64) {
	t.Helper()
	for _, warning := range result.Warnings {
		t.Logf("warning: %s", warning)
	}
	for _, f := range result.Failures {
		t.Errorf("%s: %s (%s)\n%s", f.Candidate, f.Verdict, f.Detail, f.forTest(t.Name()))
	}
	switch {
	case err != nil && result.Unjudged != nil:
		t.Errorf("could not test: %v\n%s", err, result.Unjudged.forTest(t.Name()))
	case err != nil:
		t.Errorf("could not test, with seed %d: %v", seed, err)
	}
}

// labelled lines up a value, which may have several lines, after its label. An empty one is left out.
func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return fmt.Sprintf("%-9s %s\n", label+":", strings.ReplaceAll(value, "\n", "\n          "))
}

func (f *Failure[I, O]) forTest(test string) string {
	var text strings.Builder
	line := func(label, value string) { text.WriteString(labelled(label, value)) }
	line("input", values.Show(f.Input))
	if f.Answered {
		line("expected", values.Show(f.Expected))
	}
	if f.Verdict == WrongAnswer {
		line("got", values.Show(f.Output))
	}
	if f.Flaky {
		line("flaky", "yes")
	}
	for _, note := range f.Notes {
		line("note", note)
	}
	if f.Path != "" {
		line("saved", f.Path)
	}
	line("repeat", f.repeatCommand(test))
	return text.String() + f.Stderr
}

func (f *Failure[I, O]) repeatCommand(test string) string {
	if f.Origin == nil {
		return testCommand(test)
	}
	return fmt.Sprintf("DUIPAI_SEED=%d DUIPAI_CASES=%d %s", f.Origin.Seed, f.Origin.Index+1, testCommand(test))
}

// testCommand runs one test.
func testCommand(test string) string {
	levels := strings.Split(test, "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	command := "go test -run '" + strings.ReplaceAll(strings.Join(levels, "/"), "'", `'\''`) + "'"
	// A test binary is named for its package. With that, the command works from anywhere in the module.
	if build, known := debug.ReadBuildInfo(); known {
		if pkg, isTest := strings.CutSuffix(build.Path, ".test"); isTest && pkg != "command-line-arguments" {
			command += " " + pkg
		}
	}
	if limit, err := time.ParseDuration(strings.TrimSpace(os.Getenv("DUIPAI_TIME_LIMIT"))); err == nil {
		command = fmt.Sprintf("DUIPAI_TIME_LIMIT=%v %s", limit, command)
	}
	return command
}
