package program

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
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
	env       []string // the whole environment
	files     *fileio.Files
	limits    limits
	sanitize  bool
	saved     saved
	steering  steering
	warmth    warmth

	mu   sync.Mutex
	idle []*slot
}

type limits struct {
	time     time.Duration // unless a Job has one
	memory   int64
	resident int64 // memory, plus what the language's runtime needs beside it
	output   int64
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
	w := p.workspace
	ctx, leave, err := w.enter(ctx)
	if err != nil {
		return err
	}
	defer leave()

	p.limits = w.limitsFor(p.source.Role)
	if p.command.isSource {
		if p.artifact, err = p.compile(ctx); err != nil {
			return err
		}
	} else {
		p.artifact = toolchain.Artifact{Args: []string{p.command.path}, Env: p.command.env}
	}
	p.limits.resident = p.limits.memory + p.overhead()
	// os/exec keeps the last of each variable, by the system's rules.
	p.env = (&exec.Cmd{Env: slices.Concat(inheritedEnvironment(), p.artifact.Env)}).Environ()
	if err := p.save(); err != nil {
		return fmt.Errorf("%s: %w", p.title(), err)
	}
	if p.id, err = p.identify(); err == nil {
		p.files, err = fileio.New(p.fileConfig())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.title(), err)
	}
	p.warmUp(ctx)
	return nil
}

func (p *Program) request() toolchain.Request {
	return toolchain.Request{
		Source:    p.command.shortPath(),
		Dir:       p.command.dir,
		Languages: p.workspace.languages,
		Language:  p.source.Language,
		Flags:     p.source.Flags,
		Sanitize:  p.sanitized(),
		Memory:    min(p.limits.memory, p.workspace.machine.Memory), // a larger heap cannot be reserved
		Server:    p.nativeServer(),
	}.WithFlagsIn(p.saved.builtFrom)
}

func (p *Program) sanitized() bool { return p.sanitize }

func (w *Workspace) limitsFor(role Role) limits {
	c := w.config
	if role == Candidate {
		return limits{time: c.TimeLimit, memory: c.MemoryLimit, output: c.OutputLimit}
	}
	return limits{
		time:   max(10*c.TimeLimit, 10*time.Second),
		memory: 2 * max(c.MemoryLimit, defaultMemoryLimit),
		output: 4 * max(c.OutputLimit, defaultOutputLimit),
	}
}

// overhead is the resident memory that is not the program's own doing.
func (p *Program) overhead() int64 {
	switch p.artifact.Language {
	case "java", "javascript": // the heap has a limit of its own, and garbage may fill it
		return p.limits.memory/4 + 128<<20
	case "c", "cpp":
		if p.sanitized() { // shadow memory, red zones and 256 MiB of freed blocks
			return p.limits.memory + 512<<20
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
