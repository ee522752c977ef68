package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/report/document"
	"github.com/duipai/duipai/gen/spec"
)

// reportFormat is a kind of report that goes to a file.
type reportFormat struct {
	flag, usage string
	extensions  []string
	render      func(io.Writer, []report.Campaign, error) error
}

var reportFormats = []reportFormat{
	{"html", "write a page with charts and drawings, which needs no network, to this `FILE`", []string{".html", ".htm"}, document.HTML},
	{"junit", "write JUnit XML, for CI systems, to this `FILE`", []string{".xml"}, document.JUnit},
}

// offerReportFiles adds the flags to a finished command, and has it write the
// files on each of the errors that come before any campaign.
func (s *settings) offerReportFiles(command *cobra.Command) {
	for _, format := range reportFormats {
		s.flags.String(format.flag, "", format.usage)
	}
	leaveWord := func(err error) error {
		if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
			_ = s.writeReportFiles(nil, err, true) // the first error is the one to tell
		}
		return err
	}
	checkArgs, run := command.Args, command.RunE
	if checkArgs == nil {
		checkArgs = cobra.ArbitraryArgs
	}
	command.Args = func(c *cobra.Command, args []string) error {
		return leaveWord(cmp.Or(checkArgs(c, args), c.ValidateRequiredFlags()))
	}
	command.RunE = func(c *cobra.Command, args []string) error { return leaveWord(run(c, args)) }
	command.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		// Parsing stopped at the mistake, which may be ahead of these flags.
		rest := pflag.NewFlagSet("", pflag.ContinueOnError)
		rest.ParseErrorsAllowlist.UnknownFlags, rest.Usage = true, func() {}
		for _, format := range reportFormats {
			rest.AddFlag(s.flags.Lookup(format.flag))
		}
		_ = rest.Parse(os.Args[1:])
		return leaveWord(c.Parent().FlagErrorFunc()(c, err))
	})
}

// claimReportFiles proves that the files can be written. What it leaves in them
// keeps an earlier pass from standing for a run that is killed.
func (s *settings) claimReportFiles() error {
	return s.writeReportFiles(nil, errors.New("duipai is still running, or was killed before it could report"), false)
}

// describe adds what the report files need to know of a campaign's set-up.
func (s *settings) describe(c *report.Campaign, p *plan, t target) {
	if t.problem != nil {
		c.Problem = t.problem.Name
	}
	c.Spec, _ = p.Grammar.(*spec.Spec)
	c.KeepGoing = s.keepGoing
	for _, candidate := range p.Candidates {
		c.Candidates = append(c.Candidates, candidate.Name)
	}
}

// finishReportFiles writes the results. If it cannot, a pass becomes an error.
func (s *settings) finishReportFiles(campaigns []report.Campaign, status, trouble error) (error, error) {
	var overall error // other trouble is told with its campaign
	if errors.Is(status, interrupted) {
		overall = context.Canceled
	}
	if err := s.writeReportFiles(campaigns, overall, true); err != nil {
		report.Error(os.Stderr, err)
		return cmp.Or(status, error(couldNotTest)), errors.Join(trouble, err)
	}
	return status, trouble
}

func (s *settings) writeReportFiles(campaigns []report.Campaign, trouble error, final bool) (failed error) {
	for _, format := range reportFormats {
		if !s.given(format.flag) {
			continue
		}
		path := s.path(format.flag, s.value(format.flag))
		info, err := os.Stat(path)
		if isStream := err == nil && !info.Mode().IsRegular() && !info.IsDir(); isStream && !final {
			continue // it takes one document only
		}
		var text bytes.Buffer
		if err = cmp.Or(s.mayWrite(format, path), format.render(&text, campaigns, trouble)); err == nil {
			err = os.WriteFile(path, text.Bytes(), 0o666)
		}
		if err != nil {
			failed = cmp.Or(failed, fmt.Errorf("--%s: %w", format.flag, err))
		}
	}
	return failed
}

// mayWrite refuses a path at which a report would destroy something.
func (s *settings) mayWrite(format reportFormat, path string) error {
	if name := s.value(format.flag); strings.TrimSpace(name) == "" || strings.HasPrefix(name, "-") {
		return fmt.Errorf("it takes the name of a file, not %q", name)
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	redirected := slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout, os.Stderr}, func(file *os.File) bool {
		open, _ := file.Stat()
		return os.SameFile(info, open)
	})
	if redirected || slices.ContainsFunc(s.filesBeside(format.flag), func(other string) bool { return sameFile(path, other) }) {
		return fmt.Errorf("this command has another use for %s; give the report a file of its own", path)
	}
	// This also spares what no flag names, such as a header or a saved case.
	if err == nil && info.Size() > 0 && !slices.Contains(format.extensions, strings.ToLower(filepath.Ext(path))) && !document.IsReport(path) {
		return fmt.Errorf("%s exists and is not a report; remove it, or choose a name that ends in %s", path, format.extensions[0])
	}
	return nil
}

// filesBeside lists the paths that the rest of the command may name, apart from one flag.
func (s *settings) filesBeside(flag string) (paths []string) {
	add := func(flag, text string) {
		words, _ := shellquote.Split(text) // it may be a command line
		for _, word := range append(words, text) {
			paths = append(paths, s.path(flag, word))
		}
	}
	for _, candidate := range s.candidates {
		add("candidate", candidate)
	}
	for _, other := range append([]string{"input", "html", "junit"}, sourceFlags...) {
		if other != flag && s.given(other) {
			add(other, s.value(other))
		}
	}
	if s.typed == nil { // some flags may be unread, so take every word that is not this one's
		for i, arg := range os.Args[1:] {
			if name, value, _ := strings.Cut(arg, "="); name != "--"+flag && os.Args[i] != "--"+flag {
				paths = append(paths, arg, value)
			}
		}
	}
	return paths
}

// sameFile reports whether two paths lead to one file, which need not exist yet.
func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a)
	infoB, _ := os.Stat(b)
	absoluteA, _ := filepath.Abs(a)
	absoluteB, _ := filepath.Abs(b)
	return absoluteA == absoluteB || os.SameFile(infoA, infoB)
}
