package fileio

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	// depth is how many folders up a program may reach, as in "../in.txt", and still be in its own.
	depth = 3
	step  = "work"

	// Listing a folder costs several times as much as asking its date, and most runs leave
	// theirs alone. So emptied folders are backdated: a new entry would bring them up to date.
	backdating = runtime.GOOS == "linux"
)

// A Folder is where one run at a time keeps its files.
type Folder struct {
	Home string // holds temporary files, files passed by name, and the way to Dir
	Dir  string // the working folder

	way     []string  // the folders below Home, down to Dir
	climbed bool      // those above Dir are in use
	past    time.Time // the date of empty folders, and of the files that we put there
	given   int64     // the size of those files
}

// NewFolder makes the working folder inside home.
func NewFolder(home string) (*Folder, error) {
	if CanWatch() { // the system names files by their real paths
		resolved, err := filepath.EvalSymlinks(home)
		if err != nil {
			return nil, err
		}
		home = resolved
	}
	f := &Folder{Home: home, Dir: home, past: time.Now().Add(-time.Minute).Truncate(2 * time.Second)}
	for range depth + 1 {
		f.Dir = filepath.Join(f.Dir, step)
		f.way = append(f.way, f.Dir)
	}
	return f, os.MkdirAll(f.Dir, 0o700)
}

func levelsUp(name string) int {
	return strings.Count(filepath.ToSlash(filepath.Clean(name))+"/", "../")
}

// inUse lists the folders in which what the program writes counts as output, from the top.
func (f *Folder) inUse() []string {
	if f.climbed {
		return f.way
	}
	return f.way[depth:]
}

func (f *Folder) touched(path string) bool {
	if !backdating {
		return true
	}
	info, err := os.Lstat(path)
	return err != nil || !info.ModTime().Equal(f.past)
}

// Clean leaves nothing of the last run, apart from the named files in Home.
func (f *Folder) Clean(kept ...string) error {
	err := f.empty(f.Home, kept...)
	for _, path := range f.inUse() {
		err = errors.Join(err, f.empty(path))
	}
	return err
}

// empty removes all that a folder holds, apart from the way to the working folder and the kept names.
func (f *Folder) empty(path string, kept ...string) error {
	if !f.touched(path) {
		return nil
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if (path == f.Dir || entry.Name() != step) && !slices.Contains(kept, entry.Name()) {
			err = errors.Join(err, RemoveAll(filepath.Join(path, entry.Name())))
		}
	}
	if backdating && err == nil && kept == nil {
		_ = os.Chtimes(path, time.Time{}, f.past) // or else it is listed every time
	}
	return err
}

// A File is one that a run has written.
type File struct {
	Name string // from the working folder
	Size int64
}

// Written lists what the run has written so far, and how many bytes it has added.
func (f *Folder) Written() (files []File, added int64) {
	if !slices.ContainsFunc(f.inUse(), f.touched) {
		return nil, 0
	}
	_ = filepath.WalkDir(f.inUse()[0], func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		// Not entry.Info, which on Windows lags behind a file that is still open.
		info, err := os.Stat(path)
		if err != nil {
			return nil
		}
		added += info.Size()
		if !info.ModTime().Equal(f.past) {
			name, _ := filepath.Rel(f.Dir, path)
			files = append(files, File{name, info.Size()})
		}
		return nil
	})
	return files, max(added-f.given, 0)
}

// RemoveAll copes with folders that a program has made read-only, and with Wine, which os.RemoveAll does not.
func RemoveAll(path string) error {
	err := os.Remove(path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if info, statErr := os.Lstat(path); statErr != nil || !info.IsDir() {
		return err
	}
	_ = os.Chmod(path, 0o700)
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		err = errors.Join(err, RemoveAll(filepath.Join(path, entry.Name())))
	}
	return cmp.Or(err, os.Remove(path))
}
