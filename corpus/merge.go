package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Merged says what became of the cases given to [Merge].
type Merged struct {
	Added    int // were new
	Present  int // were there already
	Answered int // of those present, had no answer until now
	// Conflicts pairs the path of a case that was kept with that of one that has the same input and another answer.
	Conflicts [][2]string
}

// Merge copies the cases at paths into a folder, except those whose input is
// already there under any name. It changes no file, but gives a case its answer
// if it had none. The error names each case, on either side, that cannot be
// read; the others are merged all the same.
func Merge(folder string, paths []string) (Merged, error) {
	present, err := List(folder)
	if err != nil {
		return Merged{}, err
	}
	m := merger{folder: folder, holders: map[string]string{}}
	var troubles []error
	for _, path := range present {
		troubles = append(troubles, m.index(path))
	}
	for _, path := range paths {
		troubles = append(troubles, m.take(path))
	}
	return m.Merged, errors.Join(troubles...)
}

type merger struct {
	Merged
	folder  string
	holders map[string]string // from the hash of an input to its path in the folder
}

func (m *merger) index(path string) error {
	c, damage := Load(path)
	if damage != nil {
		// Notes of a newer version are no reason to store the input twice.
		input, found, err := readText(path)
		if !found || err != nil {
			return damage
		}
		c.Input = input
	}
	if key := hash(c.Input); damage == nil || m.holders[key] == "" {
		m.holders[key] = path
	}
	return damage
}

func (m *merger) take(path string) error {
	c, err := Load(path)
	if err != nil {
		return err
	}
	if err := m.place(path, c); err != nil {
		return fmt.Errorf("%s was not merged: %w", path, err)
	}
	return nil
}

func (m *merger) place(path string, c Case) error {
	key := hash(c.Input)
	holder := m.holders[key]
	// Saving a case that is there keeps it, should it be a draft of a running campaign.
	if own := filepath.Join(m.folder, key+".in"); holder == "" || holder == own {
		_, added, err := Save(m.folder, c)
		if err != nil {
			return err
		}
		if holder = own; added {
			m.Added++
			return nil
		}
	}
	return withLock(m.folder, func() error {
		kept, err := Load(holder)
		switch {
		case err != nil:
			return err
		case c.Answered && !kept.Answered:
			if err := addAnswer(holder, c.Answer); err != nil {
				return err
			}
			m.Answered++
		case c.Answered && !sameAnswer(c.Answer, kept.Answer):
			m.Conflicts = append(m.Conflicts, [2]string{holder, path})
		}
		m.Present++
		return nil
	})
}

func addAnswer(path, answer string) error {
	file := strings.TrimSuffix(path, ".in") + ".ans"
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s is a broken link", file)
	}
	return writeAtomically(file, answer)
}

// sameAnswer overlooks what differs between systems and editors: CR, extra blanks and trailing empty lines.
func sameAnswer(a, b string) bool {
	lines := func(text string) []string { return strings.Split(strings.TrimRight(text, " \t\r\n"), "\n") }
	return a == b || slices.EqualFunc(lines(a), lines(b), func(a, b string) bool {
		return slices.Equal(strings.Fields(a), strings.Fields(b))
	})
}
