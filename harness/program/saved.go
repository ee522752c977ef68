package program

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/duipai/duipai/harness/internal/snapshot"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

// Files returns the absolute paths of the user's files that the program is made of: first its source, script
// or executable, then its local headers, modules and libraries. A command that names no file has none.
func (p *Program) Files() []string {
	paths := make([]string, len(p.saved.Files))
	for i, file := range p.saved.Files {
		paths[i] = p.saved.BuiltFrom.Hide(file.Path)
	}
	return paths
}

func (p *Program) save() (err error) {
	p.saved.OwnEnv = p.artifact.Env
	p.saved.Mirror = sync.OnceValues(func() (snapshot.Mirror, error) {
		return snapshot.NewMirror(p.workspace.host.Root, p.command.dir, p.saved.Files)
	})
	if !p.command.isSource {
		p.saved.ReadByRun = true
		p.saved.Files, err = snapshot.Take(p.command.code(p.workspace.languages))
		return err
	}
	p.saved.Files = p.artifact.Files
	words := strings.Join(slices.Concat(p.artifact.Args, p.artifact.Env), "\n")
	p.saved.ReadByRun = strings.Contains(words, "PYTHONPATH=") ||
		slices.ContainsFunc(p.saved.Files, func(file snapshot.File) bool { return strings.Contains(words, file.Path) })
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

func (p *Program) unbuiltTwin() *Program {
	return &Program{workspace: p.workspace, source: p.source, command: p.command, sanitize: true, isTwin: true}
}

// sanitizedTwin builds the same program with run-time checks, from its files as they were when p was built.
func (p *Program) sanitizedTwin(ctx context.Context) (*Program, error) {
	twin := p.unbuiltTwin()
	if !p.saved.Edited() {
		err := twin.build(ctx)
		switch {
		case p.saved.Edited(): // while it was being built
		case err != nil:
			return nil, err
		default:
			return twin, nil
		}
	}
	mirror, err := p.saved.Mirror()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.title(), err)
	}
	twin = p.unbuiltTwin()
	twin.saved.BuiltFrom = mirror
	twin.command.dir, twin.command.path = mirror.Path(p.command.dir), mirror.Path(p.command.path)
	if err := twin.build(ctx); err != nil {
		return nil, err
	}
	if twin.artifact.ID != p.artifact.ID { // it includes a file by an absolute path
		return nil, fmt.Errorf("%s has changed since it was built", p.title())
	}
	return twin, nil
}
