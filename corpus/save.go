package corpus

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// draftMark stands beside a case for as long as its one writer may take it back.
const draftMark = ".draft"

// Save adds a case to a folder and returns the path of its input. It leaves a
// case that is already there as it is, and reports whether this one was new.
// If the one that is there cannot be read, that is an error.
func Save(folder string, c Case) (path string, added bool, err error) {
	return add(folder, c, false)
}

// SaveDraft saves a case that a smaller one may soon replace. Call settle with
// whether one did. A case that any other run has saved is never taken back.
func SaveDraft(folder string, c Case) (path string, settle func(replaced bool), err error) {
	path, added, err := add(folder, c, true)
	return path, func(replaced bool) {
		if !added {
			return
		}
		// If this fails the draft stays, and it is a sound case.
		_ = withLock(folder, func() error {
			if err := os.Remove(strings.TrimSuffix(path, ".in") + draftMark); err != nil || !replaced {
				return err
			}
			return remove(path)
		})
	}, err
}

func add(folder string, c Case, draft bool) (path string, added bool, err error) {
	stem := filepath.Join(folder, hash(c.Input))
	path = stem + ".in"
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return path, false, err
	}
	err = withLock(folder, func() error {
		if _, err := os.Lstat(path); err != nil {
			added = true
			return write(stem, c, draft)
		}
		if _, err := Load(path); err != nil {
			return err
		}
		return removeAll(stem + draftMark) // if it was another's draft, it is now here to stay
	})
	return path, added && err == nil, err
}

// Remove deletes the case whose input is at path.
func Remove(path string) error {
	if _, err := os.Lstat(path); err != nil {
		return err
	}
	return withLock(filepath.Dir(path), func() error { return remove(path) })
}

func remove(path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	stem := strings.TrimSuffix(path, ".in")
	return removeAll(stem+".ans", stem+".out", stem+".json", stem+".orig", stem+".got", stem+draftMark)
}

func removeAll(paths ...string) (err error) {
	for _, path := range paths {
		if failed := os.Remove(path); !errors.Is(failed, fs.ErrNotExist) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// write puts the input last, since a case exists once its input does.
func write(stem string, c Case, draft bool) error {
	notes, err := json.MarshalIndent(notesFile{version, c.Notes}, "", "  ")
	if err != nil {
		return err
	}
	for _, file := range []struct {
		extension, text string
		wanted          bool
	}{
		{draftMark, "", draft},
		{".ans", c.Answer, c.Answered},
		{".orig", c.Original, c.Original != ""},
		{".json", string(notes) + "\n", true},
		{".in", c.Input, true},
	} {
		if file.wanted {
			err = writeAtomically(stem+file.extension, file.text)
		} else {
			err = removeAll(stem + file.extension) // a writer that was killed may have left one
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeAtomically needs the folder's lock. Its temporary file has one name, so
// that those of killed writers do not pile up.
func writeAtomically(path, text string) error {
	temporary := filepath.Join(filepath.Dir(path), ".duipai.tmp")
	err := writeSynced(temporary, text)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

func writeSynced(path, text string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Sync(), file.Close())
}

// syncFolder makes a rename last. Windows and some network file systems cannot sync a folder, and that is no failure.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
