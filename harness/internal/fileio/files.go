// Package fileio gives a program its input, and finds its output, when it uses files
// in place of its standard streams.
//
// [Files.Learn] watches an ordinary run, and supplies each missing file as the program
// opens it. The result is a [Plan], by which later runs get their files unwatched.
// Where runs cannot be watched, the names that the program spells out stand in for what it opens.
package fileio

import (
	"fmt"
	"maps"
	"path/filepath"
	"sync"
	"sync/atomic"
)

// Role is what a program reads and writes.
type Role int

// The roles.
const (
	Solver    Role = iota // reads the input and writes an output
	Validator             // reads the input
	Generator             // writes an output
	Checker               // gets its files through its arguments
	Interactor
)

// Config describes a program.
type Config struct {
	Role Role
	// InputFile and OutputFile are the names that the user gave. "" finds them, and "-" says that there is none.
	InputFile, OutputFile string
	Beside                []string // the folders in which its data files may lie
	DataLimit             int64    // the size of the largest data file
	Ignored               string   // a file that it writes for us, and that is not its output
	Arguments             []string // the files that its command names, which it may read
	// Sources and Executable are searched for names if runs cannot be watched.
	Sources    []string
	Executable string
}

// Files is what is known of one program's files. It may be used from many goroutines at once.
type Files struct {
	config  Config
	plan    atomic.Pointer[Plan]
	watches bool
	spelled spelled // empty if runs are watched

	mu     sync.Mutex
	doubts map[any]*backoff
}

// New fails if a name that the user gave cannot work.
func New(c Config) (*Files, error) { return newFiles(c, CanWatch()) }

func newFiles(c Config, watches bool) (*Files, error) {
	f := &Files{config: c, watches: watches, doubts: map[any]*backoff{}}
	plan := &Plan{config: &f.config, files: map[string]entry{}}
	for _, name := range []string{c.InputFile, c.OutputFile} {
		if isRooted(name) || levelsUp(name) > depth {
			return nil, fmt.Errorf("all workers would share the file %s; use a relative name, at most %d folders up", name, depth)
		}
	}
	if isName(c.OutputFile) {
		plan.files[filepath.Clean(c.OutputFile)] = entry{use: output}
		plan.files[filepath.Dir(c.OutputFile)] = entry{use: folder}
	}
	if isName(c.InputFile) && c.Role != Generator { // the same name may be given for every program
		plan.files[filepath.Clean(c.InputFile)] = entry{use: input}
	}
	if c.Ignored != "" {
		plan.files[c.Ignored] = entry{use: log}
	}
	delete(plan.files, ".")
	f.plan.Store(plan)
	if !watches {
		f.spelled = findNames(c)
	}
	return f, nil
}

func isName(given string) bool { return given != "" && given != "-" }

// Plan is the latest plan.
func (f *Files) Plan() *Plan { return f.plan.Load() }

// adopt adds what one caller has learnt since it took the plan before. Others may have learnt too.
func (f *Files) adopt(before, learnt *Plan) {
	f.mu.Lock()
	defer f.mu.Unlock()
	latest := f.Plan()
	merged := latest.clone()
	for name, file := range learnt.files {
		if file != before.files[name] {
			merged.files[name] = file
		}
	}
	merged.learnt = true
	merged.opensInput = latest.opensInput || learnt.opensInput
	if !maps.Equal(merged.files, latest.files) {
		clear(f.doubts)
	} else if latest.learnt && merged.opensInput == latest.opensInput {
		return
	}
	f.plan.Store(merged)
}

type backoff struct{ skip, gap int }

// Doubt reports whether to learn from a run that a missing file could explain. Such runs are
// common, so each kind of them is looked into ever more rarely while nothing comes of it.
func (f *Files) Doubt(kind any, used *Plan) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	b := f.doubts[kind]
	if b == nil || b.skip == 0 || used != f.Plan() {
		return true
	}
	b.skip--
	return false
}

// Dismiss records that a doubt has been looked into, unless that has changed the plan.
func (f *Files) Dismiss(kind any, used *Plan) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if used != f.Plan() {
		return
	}
	if f.doubts[kind] == nil {
		f.doubts[kind] = &backoff{}
	}
	b := f.doubts[kind]
	if b.skip == 0 {
		b.gap = 8*b.gap + 8
		b.skip = b.gap
	}
}
