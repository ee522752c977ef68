// Package program turns a source file, an executable or a command line into a
// solver, generator, checker, validator or interactor for a harness.Campaign.
//
// It guards against a program's bugs. It is no sandbox.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/harness/internal/fileio"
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
	root      string
	machine   machine
	closing   context.Context
	shutDown  context.CancelFunc
	busy      sync.WaitGroup // runs in progress
	// unaudited and unwatched are set by tests that count runs.
	unaudited, unwatched bool

	mu    sync.Mutex
	slots []*slot

	noticeMu sync.Mutex
	noticed  map[string]bool
}

var errClosed = errors.New("the workspace is closed")

// Open makes a workspace, which the caller must close.
func Open(c Config) (*Workspace, error) {
	if c.MemoryLimit < 0 || c.OutputLimit < 0 || c.TimeLimit < 0 {
		return nil, errors.New("a limit cannot be negative")
	}
	// No machine has a pebibyte, and the other roles' multiples must not overflow.
	c.MemoryLimit = min(cmp.Or(c.MemoryLimit, defaultMemoryLimit), 1<<50)
	c.OutputLimit = min(cmp.Or(c.OutputLimit, defaultOutputLimit), 1<<50)
	c.TimeLimit = min(cmp.Or(c.TimeLimit, defaultTimeLimit), 365*24*time.Hour)
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(temp, "duipai-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for programs to run in: %w", err)
	}
	w := &Workspace{config: c, languages: toolchainLanguages(c.Languages), root: root, machine: readMachine(), noticed: map[string]bool{}}
	w.closing, w.shutDown = context.WithCancel(context.Background())
	return w, nil
}

// Close kills the programs that are running and removes every temporary file.
func (w *Workspace) Close() error {
	w.mu.Lock()
	w.shutDown()
	w.mu.Unlock()
	w.busy.Wait()

	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range w.slots {
		s.close()
	}
	if len(w.slots) > 0 {
		killStrays(w.root)
	}
	w.slots = nil
	return fileio.RemoveAll(w.root)
}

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

// enter registers work that Close cancels and waits for.
func (w *Workspace) enter(ctx context.Context) (_ context.Context, leave func(), _ error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closing.Err() != nil {
		return nil, nil, errClosed
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	w.busy.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(w.closing, cancel)
	return ctx, func() { stop(); cancel(); w.busy.Done() }, nil
}

func (w *Workspace) notify(format string, args ...any) {
	if w.config.Notify == nil {
		return
	}
	message := fmt.Sprintf(format, args...)
	w.noticeMu.Lock()
	defer w.noticeMu.Unlock()
	if !w.noticed[message] {
		w.noticed[message] = true
		w.config.Notify(message)
	}
}
