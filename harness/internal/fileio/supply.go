package fileio

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An action is what a program is about to do with a file.
type action int

const (
	reads action = iota
	writes
	asks // whether it exists
	makesStdout
	makesStderr
)

type access struct {
	action action
	path   string // absolute
}

// A supplier answers the accesses of one run, and adds them to a plan.
type supplier struct {
	Job
	plan     *Plan
	withhold bool // no new name gets the input

	read, asked               []string // in the run's own folders, from the working folder
	readOutside, wroteOutside []string
	err                       error
}

// handle reports whether the access may go ahead.
func (s *supplier) handle(a access) bool {
	if !isBelow(s.Folder.way[0], a.path) {
		return isBelow(s.Folder.Home, a.path) || s.handleOutside(a)
	}
	name, _ := filepath.Rel(s.Folder.Dir, a.path)
	config, known := s.plan.config, s.plan.files[name].use != unknown
	switch a.action {
	case reads:
		if !known && !exists(a.path) {
			s.add(name, s.choose(name))
		}
		s.read = appendNew(s.read, name)
	case asks:
		if known || exists(a.path) {
			break
		}
		// A solver asks after its author's files to learn that it is not on a judge,
		// and a generator to find a free name.
		if config.takesInput() {
			s.asked = appendNew(s.asked, name)
		} else if file := s.neighbour(name); file.use == data && !namedAsInput(name) && !namedAsOutput(name) {
			s.add(name, file)
		}
	case writes:
		if levelsUp(name) > 0 || !exists(filepath.Dir(a.path)) {
			s.add(filepath.Dir(name), entry{use: folder})
		}
	case makesStdout:
		// A generator may run a solver, with its output in a file.
		if !known && config.findsOutput() && (config.Role == Solver || !namedAsOutput(name)) {
			s.add(name, entry{use: output})
		}
	case makesStderr:
		if !known {
			s.add(name, entry{use: log})
		}
	}
	return true
}

func (s *supplier) handleOutside(a access) bool {
	config := s.plan.config
	switch {
	case !namedAsText(a.path), slices.Contains(config.Arguments, a.path):
	case a.action == reads && (exists(a.path) || namedAsInput(a.path)): // runtimes look for text files that are not there
		s.readOutside = appendNew(s.readOutside, a.path)
	case a.action == writes && config.findsOutput() && !namedAsLog(a.path):
		s.wroteOutside = appendNew(s.wroteOutside, a.path)
		if config.Role.mayProduce(a.path) {
			s.err = errShared(a.path, "output")
			return false
		}
	}
	return true
}

func errShared(path, setting string) error {
	return fmt.Errorf("it opens %s, which all workers would share and which may be a file of yours; "+
		`use a relative name, or if that is not its %s, give "-" as its %[2]s file`, path, setting)
}

// choose is the first guess at a file that the program wants to read and has not written.
func (s *supplier) choose(name string) entry {
	config := s.plan.config
	switch {
	case config.Role == Generator, namedAsCode(name):
		return s.neighbour(name)
	case config.Role == Checker && config.InputFile == "" && namedAsOutput(name):
		// Reading nothing on both sides, it may accept everything.
		s.err = fmt.Errorf("it opens %s, but a checker gets the output and the answer through its arguments; "+
			`if it does without that file, give it input-file = "-" in duipai.toml`, name)
		return entry{use: absent}
	case config.takesInput() && namedAsOutput(name) && config.InputFile == "":
		return entry{use: absent}
	}
	if !namedAsInput(name) { // or else the user's file is an old input
		if file := s.neighbour(name); file.use == data {
			return file
		}
	}
	if s.findsInput() && !s.withhold {
		return entry{use: input}
	}
	return entry{use: absent}
}

func (s *supplier) findsInput() bool {
	return s.plan.config.takesInput() && s.plan.config.InputFile == "" && !s.Interactive
}

// neighbour is the user's file of that name, if there is one.
func (s *supplier) neighbour(name string) entry {
	for _, beside := range s.plan.config.Beside {
		path := filepath.Join(beside, name)
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		if info.Size() > s.plan.config.DataLimit {
			s.err = fmt.Errorf("it opens %s, which is larger than its memory limit", path)
			break
		}
		text, err := os.ReadFile(path)
		if err != nil {
			s.err = err
			break
		}
		return entry{use: data, text: string(text), mode: info.Mode().Perm()}
	}
	return entry{use: absent}
}

// add puts a file in the plan and in the folder.
func (s *supplier) add(name string, file entry) {
	// A name may be one that this system does not allow. Then the program's own call fails too.
	if _, err := s.Folder.put(name, file, s.Input); err != nil && !exists(filepath.Join(s.Folder.Dir, name)) {
		return
	}
	s.plan.files[name] = file
}

// readAs lists the files of one use that the run has opened.
func (s *supplier) readAs(use use) []string {
	return filter(s.read, func(name string) bool { return s.plan.files[name].use == use && !namedAsCode(name) })
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isBelow(folder, path string) bool {
	return strings.HasPrefix(path, folder+string(filepath.Separator))
}

func appendNew(names []string, name string) []string {
	const most = 100 // a program may try names without end
	if len(names) >= most || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
