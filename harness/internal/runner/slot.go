package runner

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/snapshot"
)

// A Slot is what one caller at a time needs to run a program. It is reused from run to run.
type Slot struct {
	Home string // holds Dir, and the files that are passed by name
	Dir  string // the working folder

	pool   *Pool
	folder *fileio.Folder
	kept   []string // the names in Home that last until the slot is released
	env    []string
	plan   *fileio.Plan // of the run in progress

	stdin, stdout, stderr process.Stream
	// A run in place mostly uses neither, and then nothing needs cleaning.
	streamsUsed, folderUsed bool

	runners map[*method]runner // made at their first run
	core    int                // where it last ran, and so where its servers are
	strays  straySearch
	mirror  snapshot.Mirror // set once the program's files have been edited
}

func newSlot(p *Pool, core int) (*Slot, error) {
	home, err := os.MkdirTemp(p.Host.Root, "slot")
	if err != nil {
		return nil, err
	}
	folder, err := fileio.NewFolder(home)
	if err != nil {
		return nil, err
	}
	s := &Slot{Home: folder.Home, Dir: folder.Dir, pool: p, folder: folder, runners: map[*method]runner{}, core: core}
	s.env = withFolders(p.Env, map[string]string{"PWD": s.Dir, "TMPDIR": s.Home, "TMP": s.Home, "TEMP": s.Home})
	p.Host.mu.Lock()
	p.Host.slots = append(p.Host.slots, s)
	p.Host.mu.Unlock()
	for _, stream := range []*process.Stream{&s.stdin, &s.stdout, &s.stderr} {
		if *stream, err = process.NewStream(p.Host.Root); err != nil {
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
func (s *Slot) clean() error {
	const smallInput = 64 << 10 // it stays, as writing the next one over it is cheaper
	var err error
	if s.streamsUsed && s.stdin.Size() > smallInput {
		err = s.stdin.Set("")
	}
	s.folderUsed, s.kept = s.folderUsed || s.kept != nil, nil
	return errors.Join(err, s.Reset())
}

// Reset undoes a run, so that its call can be made again.
func (s *Slot) Reset() (err error) {
	if s.streamsUsed {
		err = errors.Join(s.stdout.Set(""), s.stderr.Clear())
	}
	if s.folderUsed {
		err = errors.Join(err, s.folder.Clean(s.kept...))
	}
	s.streamsUsed, s.folderUsed = false, false
	return err
}

func (s *Slot) close() {
	s.closeRunners()
	for _, stream := range []process.Stream{s.stdin, s.stdout, s.stderr} {
		_ = stream.Close()
	}
}

func (s *Slot) closeRunners() {
	for _, r := range s.runners {
		r.close()
	}
	clear(s.runners)
}

// Keep returns the path of a name in Home, which Reset then leaves alone.
func (s *Slot) Keep(name string) string {
	s.kept = append(s.kept, name)
	return filepath.Join(s.Home, name)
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

// ReadFile reads at most limit bytes, and does not copy them.
func ReadFile(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stream := process.Stream{File: file}
	return stream.Text(0, min(stream.Size(), limit))
}

// IsFile reports whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
