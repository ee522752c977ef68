package program

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/runner"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

// Role is what a program is for. It decides the program's limits.
type Role int

// The roles.
const (
	Candidate Role = iota
	Reference
	Generator
	Checker
	Validator
	Interactor
)

// String is the role's name in lower case.
func (r Role) String() string {
	names := [...]string{"candidate", "reference", "generator", "checker", "validator", "interactor"}
	if r < 0 || int(r) >= len(names) {
		return "program"
	}
	return names[r]
}

func (r Role) solves() bool { return r == Candidate || r == Reference }

// Source says where a program comes from.
type Source struct {
	Text string // a source file, an executable or a command line; the first two may have arguments too
	Dir  string // what relative paths in Text start from; "" is the current folder
	Role Role
	// InputFile and OutputFile name the files that the program uses in place of
	// its standard streams. "" finds them where possible, and "-" says that there is none.
	InputFile, OutputFile string
	Language              string   // "" goes by the extension
	Flags                 []string // extra compiler flags, or interpreter flags for a script
}

// Program is a built program. It may be run from many goroutines at once.
type Program struct {
	workspace *Workspace
	source    Source
	command   command
	artifact  toolchain.Artifact // for an executable, only Args and Env are set
	id        string
	pool      runner.Pool
	saved     runner.Saved
	sanitize  bool
	isTwin    bool // built only for its run-time checks
	steering  steering
	ahead     generatedAhead
}

// ID identifies the program's contents: its source and what that includes, or
// its executable, with its arguments and the files that they name.
func (p *Program) ID() string { return p.id }

// title names the program in errors.
func (p *Program) title() string { return "the " + p.source.Role.String() + " " + p.source.Text }

func (w *Workspace) build(ctx context.Context, source Source) (p *Program, err error) {
	p = &Program{workspace: w, source: source, sanitize: w.config.Sanitize && source.Role.solves()}
	if p.command, err = parseCommand(source, w.languages); err != nil {
		return nil, fmt.Errorf("%s: %w", p.title(), err)
	}
	if err := p.build(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// build completes a program whose command is parsed.
func (p *Program) build(ctx context.Context) error {
	p.pool.Limits = p.workspace.limitsFor(p.source.Role)
	return p.workspace.host.Do(ctx, func(ctx context.Context) (err error) {
		p.artifact = toolchain.Artifact{Args: []string{p.command.path}, Env: p.command.env}
		if p.command.isSource {
			if p.artifact, err = p.compile(ctx); err != nil {
				return err
			}
		}
		for _, note := range p.artifact.Notes {
			p.workspace.host.Notify("%s %s", p.source.Text, note)
		}
		if err := p.fillPool(); err != nil {
			return fmt.Errorf("%s: %w", p.title(), err)
		}
		p.addServers(ctx)
		return nil
	})
}

func (p *Program) fillPool() (err error) {
	if err := p.save(); err != nil {
		return err
	}
	if p.id, err = p.identify(); err != nil {
		return err
	}
	pool := &p.pool
	pool.Host, pool.Name, pool.Title = p.workspace.host, p.source.Text, p.title()
	pool.Role, pool.Args, pool.Saved = fileRoles[p.source.Role], p.artifact.Args, &p.saved
	pool.Limits.Resident = pool.Limits.Memory + p.overhead()
	// os/exec keeps the last of each variable, by the system's rules.
	pool.Env = (&exec.Cmd{Env: slices.Concat(inheritedEnvironment(), p.artifact.Env)}).Environ()
	// Java, Go and JavaScript have compilers or collectors, numpy has a pool, and an executable may be anything.
	pool.HelperThreads = !p.isNative() && p.artifact.Language != "rust"
	pool.Files, err = fileio.New(p.fileConfig())
	return err
}

func (p *Program) isNative() bool { return p.artifact.Language == "c" || p.artifact.Language == "cpp" }

func (p *Program) request() toolchain.Request {
	flags := p.source.Flags
	language, _ := toolchain.LanguageOf(p.command.path, p.workspace.languages)
	if slices.Contains([]string{"c", "cpp"}, cmp.Or(p.source.Language, language)) {
		flags = slices.Concat(p.workspace.config.CFlags, flags)
	}
	return toolchain.Request{
		Source:        p.command.shortPath(),
		Dir:           p.command.dir,
		Languages:     p.workspace.languages,
		Language:      p.source.Language,
		Flags:         flags,
		Sanitize:      p.sanitize,
		OnlyForChecks: p.isTwin,
		Generator:     p.source.Role == Generator,
		Memory:        min(p.pool.Limits.Memory, p.workspace.host.Machine.Memory), // a larger heap cannot be reserved
		Server:        p.nativeServer(),
	}.WithFlagsIn(p.saved.BuiltFrom)
}

func (w *Workspace) limitsFor(role Role) runner.Limits {
	c := w.config
	if role == Candidate {
		return runner.Limits{Time: c.TimeLimit, Memory: c.MemoryLimit, Output: c.OutputLimit}
	}
	return runner.Limits{
		Time:   max(10*c.TimeLimit, 10*time.Second),
		Memory: 2 * max(c.MemoryLimit, defaultMemoryLimit),
		Output: 4 * max(c.OutputLimit, defaultOutputLimit),
	}
}

// overhead is the resident memory that is not the program's own doing.
func (p *Program) overhead() int64 {
	switch p.artifact.Language {
	case "java", "kotlin", "javascript": // the heap has a limit of its own, and garbage may fill it
		return p.pool.Limits.Memory/4 + 128<<20
	case "c", "cpp":
		if p.sanitize { // shadow memory, red zones and 256 MiB of freed blocks
			return p.pool.Limits.Memory + 512<<20
		}
	}
	return 0
}

func (p *Program) identify() (string, error) {
	if p.command.isSource && len(p.command.args) == 0 {
		return p.artifact.ID, nil
	}
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%s %q", p.artifact.ID, p.command.identity)
	for _, path := range p.command.named {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		_ = file.Close()
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}

// shortPath is the source's path for compilers' messages: relative, if it lies below the current folder.
func (c command) shortPath() string {
	here, err := os.Getwd()
	if err != nil {
		return c.path
	}
	if path, err := filepath.Rel(here, c.path); err == nil && filepath.IsLocal(path) && !strings.HasPrefix(path, "-") {
		return path
	}
	return c.path
}

// A slot is a program with a place to run it in.
type slot struct {
	*Program
	*runner.Slot
}

func (p *Program) withSlot(ctx context.Context, use func(context.Context, slot) error) error {
	return p.pool.WithSlot(ctx, func(ctx context.Context, s *runner.Slot) error { return use(ctx, slot{p, s}) })
}

// failure is the error for a program other than a solver that has failed at its job.
func (p *Program) failure(end runner.Ending, why string) error {
	return errors.New(strings.TrimSpace(p.title() + " failed: " + why + "\n" + strings.TrimSpace(end.Stderr)))
}
