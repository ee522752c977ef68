// Package document writes the reports that go to files: a web page and JUnit XML.
package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/harness"
)

type failure = harness.Failure[string, string]

// IsReport reports whether a file starts as this package's documents do.
func IsReport(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 200))
	return bytes.Contains(start, []byte(`<testsuites name="duipai"`)) || bytes.Contains(start, []byte(`<meta name="generator" content="duipai">`))
}

// standing is how a candidate or a campaign came out.
type standing string

const (
	passed     standing = "passed"
	failed     standing = "failed"
	untested   standing = "could not test"
	unfinished standing = "not finished"
)

func campaignStanding(c *report.Campaign) standing {
	switch {
	case c.FoundFault():
		return failed
	case errors.Is(c.Err, context.Canceled):
		return unfinished
	case c.Err != nil:
		return untested
	}
	return passed
}

func candidateStanding(c *report.Campaign, name string) standing {
	const givesUpAt = 50 // kinds of failure, even when it keeps going
	wentOn := (c.KeepGoing || c.Command != "run") && len(c.Failures) < givesUpAt
	switch {
	case slices.ContainsFunc(c.Failures, func(f failure) bool { return f.Candidate == name }):
		return failed
	case c.Err != nil || len(c.Failures) == 0:
		return campaignStanding(&report.Campaign{Err: c.Err})
	case wentOn && len(c.Warnings) == 0 && c.Cases > 0 && c.Discarded <= c.Cases/2:
		// Beside a failure, cases that were left out are no error, so they are ruled out here.
		return passed
	}
	return unfinished
}

// cause is an error as the reader should see it.
func cause(err error) string {
	if errors.Is(err, context.Canceled) {
		return "interrupted"
	}
	return err.Error()
}

func repeatCommand(c *report.Campaign, i int) string {
	if i >= len(c.Repeats) {
		return ""
	}
	return report.Command(c.Repeats[i])
}

// section is one of the texts of a failure.
type section struct {
	Title string
	excerpt
}

// sections returns the input, the answers with their first difference marked, and the end of stderr.
func sections(c *report.Campaign, f *failure) (input section, answers, stderr []section) {
	inExpected, inGot, differ := 0, 0, false
	if f.Answered && !c.Checked && f.Verdict == harness.WrongAnswer {
		inExpected, inGot, differ = c.Comparison.FirstDifference(f.Expected, f.Output)
	}
	show := func(title, text string, at int, whole string) section {
		s := section{title, head(text)}
		if differ && at >= 0 {
			s.excerpt = around(text, at, c.Comparison.Exact)
		}
		if s.Cut != "" && f.Path != "" {
			s.Cut += "; " + whole
		}
		return s
	}
	path := oneLine(f.Path)
	input = show("input", report.Fold(f.Input), -1, "the whole is in "+path)
	if f.Answered {
		answers = append(answers, show("expected", f.Expected, inExpected, "the whole is in "+answerPath(path)))
	}
	if f.Output != "" || f.Verdict == harness.WrongAnswer {
		whole := "for the whole, run the program on " + path
		for i, output := range c.Outputs {
			if &c.Failures[i] == f && output != "" {
				whole = "the whole is in " + oneLine(output)
			}
		}
		answers = append(answers, show("got", f.Output, inGot, whole))
	}
	if f.Exchange != "" {
		stderr = append(stderr, section{"exchange (> solver, < interactor)", tail(f.Exchange)})
	}
	if f.Stderr != "" {
		stderr = append(stderr, section{"end of stderr", tail(f.Stderr)})
	}
	return input, answers, stderr
}

func answerPath(inputPath string) string {
	if stem, found := strings.CutSuffix(inputPath, ".in"); found {
		if _, err := os.Stat(stem + ".ans"); err == nil {
			return stem + ".ans"
		}
	}
	return "the answer to " + inputPath
}

// fact is a named detail of a failure.
type fact struct{ Name, Value string }

func facts(f *failure) (known []fact) {
	if f.Origin != nil {
		known = append(known, fact{"found", fmt.Sprintf("case %d of seed %d", f.Origin.Index, f.Origin.Seed)})
	}
	if f.Finding != "" {
		known = append(known, fact{"the sanitizers say", oneLine(f.Finding)})
	}
	if f.Sizes != nil {
		known = append(known, fact{"size", oneLine(report.Sizes(f.Sizes))})
	}
	for _, line := range report.Growth(f) {
		known = append(known, fact{"time at", oneLine(line)})
	}
	if f.ShrinkRuns > 0 {
		known = append(known, fact{"minimized", fmt.Sprintf("from %s to %s, in %s",
			count(len(f.Original), "byte"), count(len(f.Input), "byte"), count(f.ShrinkRuns, "run"))})
	}
	if f.Generated != nil {
		known = append(known, fact{"the generator's own smallest", oneLine(strings.TrimSpace(head(*f.Generated).String()))})
	}
	if f.ValidBy != "" {
		known = append(known, fact{"valid by", "the " + f.ValidBy})
	}
	if f.Path != "" {
		known = append(known, fact{"saved", oneLine(f.Path)})
	}
	for _, note := range f.Notes {
		known = append(known, fact{"note", oneLine(note)})
	}
	return known
}
