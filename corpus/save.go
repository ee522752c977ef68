package corpus

import (
	"crypto/rand"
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
func Save(folder string, c Case) (path string, added bool, err error) {
	stem := filepath.Join(folder, hash(c.Input))
	_ = os.Remove(stem + draftMark) // if it was another's draft, it is now here to stay
	if exists(stem + ".in") {
		return stem + ".in", false, nil
	}
	return stem + ".in", true, write(stem, c)
}

// SaveDraft saves a case that a smaller one may soon replace. Call settle with
// whether one did. A case that any other run has saved is never taken back.
func SaveDraft(folder string, c Case) (path string, settle func(replaced bool), err error) {
	stem := filepath.Join(folder, hash(c.Input))
	if exists(stem+".in") || !mark(stem) {
		path, _, err = Save(folder, c)
		return path, func(bool) {}, err
	}
	settle = func(replaced bool) {
		// The input goes aside before the mark is claimed, so that a Save at
		// any moment either takes the mark or finds no input and writes its own.
		aside := temporaryName(stem)
		if !replaced || os.Rename(stem+".in", aside) != nil {
			_ = os.Remove(stem + draftMark)
			return
		}
		if os.Remove(stem+draftMark) != nil {
			_ = os.Rename(aside, stem+".in")
			return
		}
		_ = removeAll(aside, stem+".ans", stem+".json", stem+".orig") // leftovers are never read
	}
	return stem + ".in", settle, write(stem, c)
}

// Remove deletes the case whose input is at path.
func Remove(path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	stem := strings.TrimSuffix(path, ".in")
	return removeAll(stem+".ans", stem+".out", stem+".json", stem+".orig", stem+draftMark)
}

func removeAll(paths ...string) (err error) {
	for _, path := range paths {
		if failed := os.Remove(path); !errors.Is(failed, fs.ErrNotExist) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func mark(stem string) bool {
	if os.MkdirAll(filepath.Dir(stem), 0o777) != nil {
		return false
	}
	file, err := os.OpenFile(stem+draftMark, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	return err == nil && file.Close() == nil
}

// write puts the input last, since a case exists once its input does.
func write(stem string, c Case) error {
	notes, err := json.MarshalIndent(notesFile{version, c.Notes}, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return err
	}
	for _, file := range []struct {
		extension, text string
		wanted          bool
	}{
		{".ans", c.Answer, c.Answered},
		{".orig", c.Original, c.Original != ""},
		{".json", string(notes) + "\n", true},
		{".in", c.Input, true},
	} {
		if !file.wanted {
			continue
		}
		if err := writeAtomically(stem+file.extension, file.text); err != nil {
			return err
		}
	}
	return nil
}

func temporaryName(beside string) string {
	return filepath.Join(filepath.Dir(beside), "."+rand.Text()+".tmp")
}

func writeAtomically(path, text string) error {
	temporary := temporaryName(path)
	err := os.WriteFile(temporary, []byte(text), 0o666)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
