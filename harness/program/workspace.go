// Package program turns a source file, an executable or a command line into a
// solver, generator, checker, validator or interactor for a harness.Campaign.
//
// It guards against a program's bugs. It is no sandbox.
package program

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

const (
	defaultMemoryLimit = 1 << 30
	defaultOutputLimit = 64 << 20
	defaultTimeLimit   = 2 * time.Second
)

// Language overrides a built-in language or adds one. Zero fields keep the default.
type Language struct {
	Extensions []string // such as ".kt"
	Compiler   string   // a program's name or path; for scripts, the interpreter
	Flags      []string // replace the default flags if not nil
	// Compile and Run are command lines, in which {source}, {binary}, {dir},
	// {name}, {compiler} and {flags} are filled in.
	Compile, Run string
}

// Config holds the settings that a workspace's programs share.
type Config struct {
	Languages map[string]Language // by name
	CFlags    []string            // more flags for every source in C or C++, such as -I and -D
	// MemoryLimit and OutputLimit are a candidate's, in bytes; 0 is 1 GiB and
	// 64 MiB. Other roles get twice and four times as much, and never less than
	// they would by default.
	MemoryLimit, OutputLimit int64
	// TimeLimit is a candidate's; 0 is 2 s. A solver obeys its Job's, if set.
	// Generators, checkers and validators get ten times this, and at least 10 s.
	TimeLimit time.Duration
	Sanitize  bool // build candidates and references with run-time checks
	Plain     bool // ordinary builds, and one ordinary process a run
	// Notify, if set, gets one-line notices for the user, each once. Calls never overlap.
	Notify func(message string)
}

// Extensions lists the extensions of source files, with their dots.
func Extensions(languages map[string]Language) []string {
	return toolchain.Extensions(toolchainLanguages(languages))
}

func toolchainLanguages(languages map[string]Language) map[string]toolchain.Language {
	converted := make(map[string]toolchain.Language, len(languages))
	for name, language := range languages {
		converted[name] = toolchain.Language(language)
	}
	return converted
}

// Workspace owns the temporary folders and processes of its programs.
type Workspace struct {
	config    Config
	languages map[string]toolchain.Language
	host      *runner.Host
}

// Open makes a workspace, which the caller must close.
func Open(c Config) (*Workspace, error) {
	if c.MemoryLimit < 0 || c.OutputLimit < 0 || c.TimeLimit < 0 {
		return nil, errors.New("a limit cannot be negative")
	}
	// No machine has a pebibyte, and the other roles' multiples must not overflow.
	c.MemoryLimit = min(cmp.Or(c.MemoryLimit, defaultMemoryLimit), 1<<50)
	c.OutputLimit = min(cmp.Or(c.OutputLimit, defaultOutputLimit), 1<<50)
	c.TimeLimit = min(cmp.Or(c.TimeLimit, defaultTimeLimit), 365*24*time.Hour)
	host, err := runner.Open(c.Notify)
	if err != nil {
		return nil, err
	}
	return &Workspace{config: c, languages: toolchainLanguages(c.Languages), host: host}, nil
}

// Close kills the programs that are running and removes every temporary file.
func (w *Workspace) Close() error { return w.host.Close() }

// Build compiles the sources side by side, and returns their programs in order.
// If several cannot be built, the error tells of each.
func (w *Workspace) Build(ctx context.Context, sources ...Source) ([]*Program, error) {
	programs, errs := make([]*Program, len(sources)), make([]error, len(sources))
	var group errgroup.Group
	group.SetLimit(8)
	for i, source := range sources {
		group.Go(func() error {
			programs[i], errs[i] = w.build(ctx, source)
			return errs[i]
		})
	}
	if group.Wait() != nil {
		return nil, cmp.Or(ctx.Err(), errors.Join(errs...))
	}
	return programs, nil
}

// ReleaseBuilds closes the files that keep earlier builds in the cache. A process that
// builds without end calls it from time to time, when no workspace is open.
func ReleaseBuilds() { toolchain.Release() }
