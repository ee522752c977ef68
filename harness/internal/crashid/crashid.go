// Package crashid tells one runtime error from another by what a program reported.
package crashid

import (
	"regexp"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// Identity is the part of a crash report that does not vary with the input.
// Messages are left out, since they quote numbers, addresses and the input itself.
type Identity struct {
	Ending string // the signal or the exit status
	Cause  string // an exception's type, an assertion, or the sort of fault
	Place  string // the innermost line of the user's own; empty if the report does not show it
}

var (
	ending = lazy.Regexp(`^[^:]*\b(?:SIG[A-Z]+|status -?\d+|exception 0x[0-9A-F]+)`)
	// The first group that matches is the cause.
	cause = lazy.Regexp(strings.Join([]string{
		`Sanitizer: ([\w-]+)`,
		`runtime error: ([a-z -]*[a-z])`,
		`(Assertion [\x60'].*' failed|Assertion failed.*)`,
		`(?:instance of '|exception of type )([\w:]*\w)`,
		`: Exception in thread "[^"]*" ([\w.$]+)`,
		`fatal error: ([a-z ]*[a-z])`,
		`(?:^|: )(panic): (?:runtime error: ([a-z ]*[a-z]))?`,
		`: ([\w.]*(?:Error|Exception|StopIteration))\b`,
	}, "|"))
	// Which call overflows the stack is a matter of chance.
	overflow = lazy.Regexp(`(?i)RecursionError|stack[ -]?overflow`)

	pythonFrame = lazy.Regexp(`(?m)^ +File "(.*)", line (\d+)`)
	javaTrace   = lazy.Regexp(`(?m)^Exception in thread .*\n(?:\tat .*\n?)+`)
	javaFrame   = lazy.Regexp(`\tat ((?:\S*/)?\S+)\((\S+\.(?:java|kt)):(\d+)\)`)
	goFrame     = lazy.Regexp(`(?m)^(\S+)\(.*\)\n\t(.*\.go):(\d+)`)
	// A failed assertion, a sanitizer and Rust name their line in the headline.
	headlinePlace = lazy.Regexp(`(?m)` + strings.Join([]string{
		`panicked at (.*):(\d+:\d+)`,
		`^(.*?):(\d+):\d+: runtime error: `,
		`^SUMMARY: \w+Sanitizer: \S+ (.*?):(\d+)`,
		`([^\s:]+):(\d+): .*Assertion `,
	}, "|"))

	pythonLibrary = lazy.Regexp(`(?i)^<|[/\\]lib(?:64)?[/\\](?:python|pypy)|\\lib\\|-packages[/\\]`)
	javaLibrary   = lazy.Regexp(`^(?:java|javax|jdk|sun|kotlin)\.`)
	// The standard library's import paths have no dot in their first element.
	goOwn = lazy.Regexp(`^main\.|^[^/]*\.[^/]*/`)
)

// Identify reads a crash's one-line detail, and the end of its standard error.
func Identify(detail, stderr string) Identity {
	id := Identity{Ending: ending().FindString(detail), Cause: strings.Join(groups(cause(), detail), " ")}
	if !overflow().MatchString(detail) {
		id.Place = Place(stderr)
	}
	return id
}

// Matches reports whether two crashes are the same as far as their reports show.
func (id Identity) Matches(other Identity) bool {
	return id.Ending == other.Ending && id.Cause == other.Cause && (id.Place == other.Place || id.Place == "" || other.Place == "")
}

// groups returns the groups of the first match that are not empty.
func groups(pattern *regexp.Regexp, text string) (found []string) {
	for i, group := range pattern.FindStringSubmatch(text) {
		if i > 0 && group != "" {
			found = append(found, group)
		}
	}
	return found
}

// Place is the innermost file:line of the user's own in a crash report, or "".
func Place(stderr string) string {
	stderr = strings.ReplaceAll(stderr, "\r\n", "\n")
	if found := groups(headlinePlace(), stderr); len(found) == 2 {
		return fileLine(found[0], found[1])
	}
	innermost := ""
	for _, frame := range pythonFrame().FindAllStringSubmatch(stderr, -1) {
		if !pythonLibrary().MatchString(frame[1]) {
			innermost = fileLine(frame[1], frame[2])
		}
	}
	if innermost != "" {
		return innermost
	}
	// Java and Go list the innermost frame first, so a trace that has lost its head shows no place.
	for _, frame := range javaFrame().FindAllStringSubmatch(javaTrace().FindString(stderr), -1) {
		if !javaLibrary().MatchString(frame[1]) {
			return fileLine(frame[2], frame[3])
		}
	}
	if strings.Contains("\n"+stderr, "\n...\n") && !strings.Contains(stderr, "[running]:") {
		return ""
	}
	for _, frame := range goFrame().FindAllStringSubmatch(stderr, -1) {
		if goOwn().MatchString(frame[1]) {
			return fileLine(frame[2], frame[3])
		}
	}
	return ""
}

// fileLine leaves out the folder, which may be that of one run.
func fileLine(path, line string) string {
	return path[strings.LastIndexAny(path, `/\`)+1:] + ":" + line
}
