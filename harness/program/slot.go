package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/snapshot"
	"github.com/duipai/duipai/harness/internal/warm"
)

const smallInput = 64 << 10

// A slot is what one caller at a time needs to run a program. It is reused from run to run.
type slot struct {
	*Program
	folder *fileio.Folder
	home   string // the folder's, which is emptied after each run
	dir    string // the working folder
	env    []string
	plan   *fileio.Plan // of the run in progress

	stdin, stdout, stderr process.Stream

	strays straySearch

	mirror snapshot.Mirror // set once the program's files have been edited

	server warm.Server // nil until the first warm run
	core   int         // where it last ran, and so where its server is
}

// borrow lends a clean slot to use. The workspace's Close cancels use's context.
func (p *Program) borrow(ctx context.Context, use func(context.Context, *slot) error) error {
	ctx, leave, err := p.workspace.enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	s, err := p.takeSlot()
	if err != nil {
		return fmt.Errorf("making a folder for %s: %w", p.title(), err)
	}
	err = use(ctx, s)
	s.strays.afterRun(s.home)
	if s.clean() != nil { // so it is never used again; Close has another try at its files
		s.close()
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, s)
	return err
}

func (p *Program) takeSlot() (*slot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	core := warm.Core()
	if at := len(p.idle) - 1; at >= 0 {
		if near := slices.IndexFunc(p.idle, func(s *slot) bool { return s.core == core }); near >= 0 {
			at = near
		}
		s := p.idle[at]
		p.idle, s.core = slices.Delete(p.idle, at, at+1), core
		return s, nil
	}
	w := p.workspace
	home, err := os.MkdirTemp(w.root, p.source.Role.String())
	if err != nil {
		return nil, err
	}
	folder, err := fileio.NewFolder(home)
	if err != nil {
		return nil, err
	}
	s := &slot{Program: p, folder: folder, home: folder.Home, dir: folder.Dir, core: core}
	s.env = withFolders(p.env, map[string]string{"PWD": s.dir, "TMPDIR": s.home, "TMP": s.home, "TEMP": s.home})
	w.mu.Lock()
	w.slots = append(w.slots, s)
	w.mu.Unlock()
	for _, stream := range []*process.Stream{&s.stdin, &s.stdout, &s.stderr} {
		if *stream, err = process.NewStream(w.root); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func withFolders(env []string, folders map[string]string) []string {
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return folders[name] != ""
	})
	for name, folder := range folders {
		env = append(env, name+"="+folder)
	}
	return env
}

// clean leaves nothing of the last run, and gives back the streams' memory.
// A small input stays, as writing the next one over it is cheaper.
func (s *slot) clean() error {
	var err error
	if s.stdin.Size() > smallInput {
		err = s.stdin.Set("")
	}
	return errors.Join(err, s.stdout.Set(""), s.stderr.Clear(), s.folder.Clean())
}

// reset undoes a run, so that its call can be made again.
func (s *slot) reset() error {
	return errors.Join(s.stdout.Set(""), s.stderr.Set(""), s.folder.Clean("input", "output", "answer", earlierFeedback))
}

func (s *slot) close() {
	s.closeServer()
	for _, stream := range []process.Stream{s.stdin, s.stdout, s.stderr} {
		_ = stream.Close()
	}
}

// hand writes a file that is passed to the program by name, and returns its path.
func (s *slot) hand(name, text string) (string, error) {
	path := filepath.Join(s.home, name)
	return path, writeFile(path, text)
}

// writeFile, unlike os.WriteFile, needs no copy of the text.
func writeFile(path, text string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// readFile reads at most limit bytes, and does not copy them.
func readFile(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stream := process.Stream{File: file}
	return stream.Text(0, min(stream.Size(), limit))
}
