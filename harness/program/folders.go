package program

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

// Listing a folder costs several times as much as asking its date, and most runs leave
// theirs alone. So emptied folders are backdated: a new entry would bring them up to date.
const backdating = runtime.GOOS == "linux"

// way lists the folders from one of a slot's own down to its working folder.
func (s *slot) way(from string) []string {
	way := []string{from}
	for from != s.dir {
		from += string(filepath.Separator) + "work"
		way = append(way, from)
	}
	return way
}

// untouched is true only if the folders from this one down are as empty left them.
func (s *slot) untouched(from string) bool {
	return backdating && !slices.ContainsFunc(s.way(from), func(folder string) bool {
		info, err := os.Lstat(folder)
		return err != nil || !info.ModTime().Equal(s.emptied)
	})
}

// empty removes all that a folder holds, apart from the way to the working folder.
func (s *slot) empty(from string) error {
	if s.untouched(from) {
		return nil
	}
	for _, folder := range s.way(from) {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			if folder == s.dir || entry.Name() != "work" {
				err = errors.Join(err, removeAll(filepath.Join(folder, entry.Name())))
			}
		}
		if err != nil {
			return err
		}
		if backdating {
			_ = os.Chtimes(folder, time.Time{}, s.emptied) // or else it is listed every time
		}
	}
	return nil
}

// A boxFile is a file in a slot's box.
type boxFile struct {
	name string // relative to the working folder
	size int64
}

func (s *slot) boxFiles() (found []boxFile) {
	if s.untouched(s.box) {
		return nil
	}
	_ = filepath.WalkDir(s.box, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		// Not entry.Info, which on Windows lags behind a file that is still open.
		if info, err := os.Stat(path); err == nil {
			name, _ := filepath.Rel(s.dir, path)
			found = append(found, boxFile{name, info.Size()})
		}
		return nil
	})
	return found
}
