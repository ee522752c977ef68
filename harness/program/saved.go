package program

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/duipai/duipai/harness/internal/snapshot"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

// saved holds a program's files as they were when it was built, so that saving one does not change a campaign.
type saved struct {
	files     []snapshot.File
	readByRun bool            // as a script is; a compiled program no longer needs its source
	builtFrom snapshot.Mirror // set for a later build of a program whose files were edited
	edited    atomic.Bool
	mirror    func() (snapshot.Mirror, error) // makes it at the first call
}

// Files returns the absolute paths of the user's files that the program is made of: first its source, script
// or executable, then its local headers, modules and libraries. A command that names no file has none.
func (p *Program) Files() []string {
	paths := make([]string, len(p.saved.files))
	for i, file := range p.saved.files {
		paths[i] = p.saved.builtFrom.Hide(file.Path)
	}
	return paths
}

func (p *Program) save() (err error) {
	p.saved.mirror = sync.OnceValues(func() (snapshot.Mirror, error) {
		return snapshot.NewMirror(p.workspace.root, p.command.dir, p.saved.files)
	})
	if !p.command.isSource {
		p.saved.readByRun = true
		p.saved.files, err = snapshot.Take(p.command.code(p.workspace.languages))
		return err
	}
	p.saved.files = p.artifact.Files
	words := strings.Join(slices.Concat(p.artifact.Args, p.artifact.Env), "\n")
	p.saved.readByRun = strings.Contains(words, "PYTHONPATH=") ||
		slices.ContainsFunc(p.saved.files, func(file snapshot.File) bool { return strings.Contains(words, file.Path) })
	return nil
}

// code picks, from the files that a command names, those that it runs and what they import. It may write to the others.
func (c *command) code(languages map[string]toolchain.Language) []string {
	var paths []string
	for i, path := range c.named {
		imports := toolchain.Imports(path, languages)
		paths = append(paths, imports...)
		if i == 0 || slices.Contains([]string{".jar", ".class"}, filepath.Ext(path)) {
			paths = append(paths, path)
		}
	}
	return paths
}

// isEdited stays true once a file has been seen to change.
func (s *saved) isEdited() bool {
	if !s.edited.Load() && slices.ContainsFunc(s.files, snapshot.File.Edited) {
		s.edited.Store(true)
	}
	return s.edited.Load()
}

// sanitizedTwin builds the same program with run-time checks, from its files as they were when p was built.
func (p *Program) sanitizedTwin(ctx context.Context) (*Program, error) {
	twin := &Program{workspace: p.workspace, source: p.source, command: p.command, sanitize: true}
	if !p.saved.isEdited() {
		err := twin.build(ctx)
		switch {
		case p.saved.isEdited(): // while it was being built
		case err != nil:
			return nil, err
		default:
			return twin, nil
		}
	}
	mirror, err := p.saved.mirror()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.title(), err)
	}
	twin = &Program{workspace: p.workspace, source: p.source, command: p.command, sanitize: true}
	twin.saved.builtFrom = mirror
	twin.command.dir, twin.command.path = mirror.Path(p.command.dir), mirror.Path(p.command.path)
	if err := twin.build(ctx); err != nil {
		return nil, err
	}
	if twin.artifact.ID != p.artifact.ID { // it includes a file by an absolute path
		return nil, fmt.Errorf("%s has changed since it was built", p.title())
	}
	return twin, nil
}

// run makes a call, and makes it again from the saved files if the program may have read edited ones.
func (s *slot) run(ctx context.Context, c call) (end ending, err error) {
	if _, err := s.followEdits(); err != nil {
		return end, err
	}
	end, err = s.runAsIs(ctx, c)
	moved, moveErr := s.followEdits()
	switch {
	case moveErr != nil:
		return end, moveErr
	case moved && c.pipeIn == nil: // one side of an interaction cannot be run again
		if err := s.reset(); err != nil {
			return end, err
		}
		end, err = s.runAsIs(ctx, c)
	}
	end.Stderr = s.mirror.Hide(s.saved.builtFrom.Hide(end.Stderr))
	end.Detail = s.mirror.Hide(s.saved.builtFrom.Hide(end.Detail))
	return end, err
}

// followEdits moves the slot to the mirror, once a file that its runs read has been edited.
func (s *slot) followEdits() (moved bool, err error) {
	if !s.saved.readByRun || s.mirror != "" || !s.saved.isEdited() {
		return false, nil
	}
	s.mirror, err = s.saved.mirror()
	if err != nil {
		return false, fmt.Errorf("keeping %s as it was: %w", s.title(), err)
	}
	s.closeServer()
	for _, entry := range s.artifact.Env {
		name, list, _ := strings.Cut(entry, "=")
		if name == "PYTHONPATH" || name == "CLASSPATH" { // we put the user's folder first in these
			s.env = withFolders(s.env, map[string]string{name: s.mirror.Path(filepath.SplitList(list)[0]) + string(filepath.ListSeparator) + list})
		}
	}
	return true, nil
}

// inMirror makes the words of a command name the saved files, once the slot has moved to them.
func (s *slot) inMirror(words []string) []string {
	if s.mirror == "" {
		return words
	}
	var pairs []string
	for _, file := range s.saved.files {
		pairs = append(pairs, file.Path, s.mirror.Path(file.Path))
	}
	replacer, moved := strings.NewReplacer(pairs...), make([]string, len(words))
	for i, word := range words {
		moved[i] = replacer.Replace(word)
	}
	return moved
}
