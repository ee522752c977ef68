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

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/report/document"
)

// reportFormat is a kind of report that goes to a file.
type reportFormat struct {
	flag       string
	extensions []string
	render     func(io.Writer, []report.Campaign, error) error
}

var reportFormats = []reportFormat{
	{"html", []string{".html", ".htm"}, document.HTML},
	{"junit", []string{".xml"}, document.JUnit},
}

// reportEarlyErrors has a command write the files on each of the errors that come before any campaign.
func (in *invocation) reportEarlyErrors(command *cobra.Command) {
	writeError := func(err error) error {
		if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
			_ = in.writeReportFiles(nil, err, true) // the first error is the one to tell
		}
		return err
	}
	checkArgs, run := command.Args, command.RunE
	if checkArgs == nil {
		checkArgs = cobra.ArbitraryArgs
	}
	command.Args = func(c *cobra.Command, args []string) error {
		in.takeFlags()
		return writeError(cmp.Or(checkArgs(c, args), c.ValidateRequiredFlags()))
	}
	command.RunE = func(c *cobra.Command, args []string) error { return writeError(run(c, args)) }
	command.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		// Parsing stopped at the mistake, which may be ahead of these flags.
		rest := pflag.NewFlagSet("", pflag.ContinueOnError)
		rest.ParseErrorsAllowlist.UnknownFlags, rest.Usage = true, func() {}
		for _, format := range reportFormats {
			rest.AddFlag(in.flags.Lookup(format.flag))
		}
		_ = rest.Parse(os.Args[1:])
		in.takeFlags()
		return writeError(c.Parent().FlagErrorFunc()(c, err))
	})
}

// claimReportFiles proves that the files can be written. What it leaves in them
// keeps an earlier pass from standing for a run that is killed.
func (in *invocation) claimReportFiles() error {
	return in.writeReportFiles(nil, errors.New("duipai is still running, or was killed before it could report"), false)
}

// finishReportFiles writes the results. If it cannot, a pass becomes an error.
func (in *invocation) finishReportFiles(campaigns []report.Campaign, status, trouble error) (error, error) {
	var overall error // other trouble is told with its campaign
	if errors.Is(status, interrupted) {
		overall = context.Canceled
	}
	if err := in.writeReportFiles(campaigns, overall, true); err != nil {
		report.Error(os.Stderr, err)
		return cmp.Or(status, error(couldNotTest)), errors.Join(trouble, err)
	}
	return status, trouble
}

func (in *invocation) writeReportFiles(campaigns []report.Campaign, trouble error, final bool) (failed error) {
	for _, format := range reportFormats {
		if !in.settings.Given(format.flag) {
			continue
		}
		path := in.settings.Path(format.flag, in.settings.Values(format.flag)[0])
		info, err := os.Stat(path)
		if isStream := err == nil && !info.Mode().IsRegular() && !info.IsDir(); isStream && !final {
			continue // it takes one document only
		}
		var text bytes.Buffer
		if err = cmp.Or(in.mayWrite(format, path), format.render(&text, campaigns, trouble)); err == nil {
			err = os.WriteFile(path, text.Bytes(), 0o666)
		}
		if err != nil {
			failed = cmp.Or(failed, fmt.Errorf("--%s: %w", format.flag, err))
		}
	}
	return failed
}

// mayWrite refuses a path at which a report would destroy something.
func (in *invocation) mayWrite(format reportFormat, path string) error {
	if name := in.settings.Values(format.flag)[0]; strings.TrimSpace(name) == "" || strings.HasPrefix(name, "-") {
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
	if redirected || slices.ContainsFunc(in.filesBeside(format.flag), func(other string) bool { return sameFile(path, other) }) {
		return fmt.Errorf("this command has another use for %s; give the report a file of its own", path)
	}
	// This also spares what no flag names, such as a header or a saved case.
	if err == nil && info.Size() > 0 && !slices.Contains(format.extensions, strings.ToLower(filepath.Ext(path))) && !document.IsReport(path) {
		return fmt.Errorf("%s exists and is not a report; remove it, or choose a name that ends in %s", path, format.extensions[0])
	}
	return nil
}

// filesBeside lists the paths that the rest of the command may name, apart from one flag.
func (in *invocation) filesBeside(flag string) (paths []string) {
	for _, other := range append([]string{"html", "junit"}, project.SourceKeys...) {
		if other == flag {
			continue
		}
		for _, text := range in.settings.Values(other) {
			words, _ := shellquote.Split(text) // it may be a command line
			for _, word := range append(words, text) {
				paths = append(paths, in.settings.Path(other, word))
			}
		}
	}
	paths = append(paths, in.input)
	for _, p := range in.loaded {
		paths = append(paths, p.Files()...)
	}
	if in.loaded == nil { // some flags may be unread, so take every word that is not this one's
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
