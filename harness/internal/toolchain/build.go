// Package toolchain turns a source file into a command that runs it, using the
// compilers on PATH and a cache shared by all of the user's processes.
package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/harness/internal/snapshot"
)

const (
	defaultMemory    = 1 << 30
	defaultTimeLimit = 2 * time.Minute
)

// Request describes one program to build.
type Request struct {
	Source    string              // path, relative to the current folder
	Dir       string              // what relative paths in flags start from; "" is the current folder
	Languages map[string]Language // overrides and added languages, by name
	Language  string              // "" chooses by extension
	Flags     []string            // extra compiler flags, or interpreter flags for a script
	Sanitize  bool                // add the language's run-time checks
	Memory    int64               // the memory limit in bytes, which sizes stacks and heaps; 0 is 1 GiB
	TimeLimit time.Duration       // for each launch of a compiler; 0 is two minutes
	Generator bool                // it draws inputs, so it gets the rand that it was written for
	// OnlyForChecks, beside Sanitize, means that the build gives no answers, and is to find what faults it can.
	// Java then halts when an int overflows, and a C compiler with no sanitizer libraries uses traps.
	OnlyForChecks bool
	// Support holds extra files by name. They are written to the build folder and
	// are part of the cache key. "{support}" in a flag stands for their folder.
	Support map[string]string
	// Server, for C and C++, is a C source to link into a second executable; see [Artifact.Served].
	Server string
}

// Artifact is a built program. It stays in the cache until this process exits.
type Artifact struct {
	Language string
	Args     []string // an absolute command; the program's own arguments follow it
	Env      []string // variables that override the inherited ones
	Support  string   // the folder of Request.Support's files
	ID       string   // a hash of the source and its local includes or imports alone
	// Files are the user's files that the build read, as they were: the source, then its local headers, modules and libraries.
	Files []snapshot.File
	// Notes say how the build differs from an ordinary one. Each follows the program's name.
	Notes []string
}

// CompileError reports a source file that its compiler rejects.
type CompileError struct {
	Source string
	Output string // the compiler's message, which may quote any byte of the source
}

func (e *CompileError) Error() string {
	return fmt.Sprintf("%s does not compile:\n%s", e.Source, e.Output)
}

// A job is a request with its defaults filled in and its files read.
type job struct {
	Request
	language language
	compiler string   // absolute path; empty if an added language names none
	files    []source // the source, then what it includes or imports
	notes    []string // of the build, once it is made
}

// A recipe says how to fill a build folder and how to run what is in it.
type recipe struct {
	flags []string // all of the compiler's flags
	key   []string // whatever else decides the result
	// compile returns the files that the compiler says it read. It may be nil.
	compile func(ctx context.Context, out folder) (read []string, err error)
	command func(out folder) []string
	env     []string
}

// A folder holds one build.
type folder string

func (f folder) join(name string) string { return filepath.Join(string(f), name) }
func (f folder) support() string         { return f.join("support") }
func (f folder) scratch() string         { return f.join("tmp") }

func (f folder) binary() string {
	if runtime.GOOS == "windows" {
		return f.join("program.exe")
	}
	return f.join("program")
}

// expand fills in "{support}".
func (f folder) expand(flags []string) []string {
	words := make([]string, len(flags))
	for i, flag := range flags {
		words[i] = strings.ReplaceAll(flag, "{support}", f.support())
	}
	return words
}

var errEdited = errors.New("it keeps changing while it is being built")

// Build compiles a program, or finds it in the cache. Any number of goroutines and
// processes may call it at once. A rejected source gives a *CompileError.
func Build(ctx context.Context, r Request) (Artifact, error) {
	artifact, err := buildOnce(ctx, r)
	for retry := 0; errors.Is(err, errEdited) && retry < 2; retry++ {
		artifact, err = buildOnce(ctx, r)
	}
	if _, named := errors.AsType[*CompileError](err); err != nil && !named {
		err = fmt.Errorf("building %s: %w", r.Source, err)
	}
	return artifact, err
}

func buildOnce(ctx context.Context, r Request) (Artifact, error) {
	j, err := newJob(r)
	if err != nil {
		return Artifact{}, err
	}
	plan, err := j.recipe(ctx)
	if err != nil {
		return Artifact{}, err
	}
	key := j.key(plan)
	for {
		out, built, fresh, err := obtain(ctx, key, func(out folder) (manifest, error) { return j.fill(ctx, plan, out) })
		if err != nil {
			return Artifact{}, err
		}
		if now := fingerprint(j.Dir, built.Read); !fresh && now != built.Fingerprint {
			// Another campaign may be running the outdated build, so it stays as it is.
			key = digest(key, now)
			continue
		}
		files, err := j.saveUserFiles(plan, built.Read)
		if err != nil {
			return Artifact{}, err
		}
		return Artifact{
			Language: j.language.name, Args: plan.command(out), Env: plan.env, Support: out.support(),
			ID: j.id(), Files: files, Notes: built.Notes,
		}, nil
	}
}

func newJob(r Request) (j *job, err error) {
	j = &job{Request: r}
	j.Memory = cmp.Or(r.Memory, defaultMemory)
	j.TimeLimit = cmp.Or(r.TimeLimit, defaultTimeLimit)
	if j.Dir, err = filepath.Abs(r.Dir); err != nil {
		return nil, err
	}
	if j.language, err = chooseLanguage(r); err != nil {
		return nil, err
	}
	if j.files, err = j.readSources(); err != nil {
		return nil, err
	}
	j.compiler, err = j.findCompiler()
	return j, err
}

// flags returns the defaults, or those that replace them, and then the program's own.
func (j *job) flags(defaults ...string) []string {
	if j.language.Flags != nil {
		defaults = j.language.Flags
	}
	return slices.Concat(defaults, j.Flags)
}

// fill builds into an empty folder.
func (j *job) fill(ctx context.Context, plan recipe, out folder) (manifest, error) {
	if err := os.Mkdir(out.support(), 0o700); err != nil {
		return manifest{}, err
	}
	for name, text := range j.Support {
		if !filepath.IsLocal(name) {
			return manifest{}, fmt.Errorf("support file %q would lie outside the build folder", name)
		}
		if err := writeFile(filepath.Join(out.support(), name), []byte(text)); err != nil {
			return manifest{}, err
		}
	}
	if plan.compile == nil {
		return manifest{}, nil
	}
	start := time.Now()
	read, err := plan.compile(ctx, out)
	if err != nil {
		return manifest{}, err
	}
	read = slices.DeleteFunc(read, func(path string) bool { return strings.HasPrefix(path, string(out)) })
	built := manifest{Read: read, Fingerprint: fingerprint(j.Dir, read), Notes: j.notes}
	// An edit during the build would file one text's program under another text's key.
	after, err := j.readSources()
	if err != nil || contents(after) != contents(j.files) || editedSince(start, j.Dir, read) {
		return manifest{}, errEdited
	}
	return built, nil
}
