// Package corpus keeps failing inputs on disk, in the files that judges read.
//
// A case is HASH.in, with its answer in HASH.ans, the input as first found in
// HASH.orig and the rest in HASH.json. Only the first is needed, and .out
// serves for .ans, so any folder of contest data is a corpus.
//
// Writes are atomic, and several processes may share a folder.
package corpus

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const version = 1

// Case is one saved input.
type Case struct {
	Input    string
	Answer   string // the reference's output, if Answered
	Answered bool
	Original string // the input as first found; empty if it was not minimized
	Notes    Notes
}

// Notes is what is known of a case besides its texts. Any field may be empty.
type Notes struct {
	Verdict   string  `json:"verdict,omitempty"`
	Candidate string  `json:"candidate,omitempty"`
	Detail    string  `json:"detail,omitempty"`
	Flaky     bool    `json:"flaky,omitempty"`
	Unjudged  bool    `json:"unjudged,omitempty"` // the reference or the checker broke on it
	ValidBy   string  `json:"valid_by,omitempty"`
	Origin    *Origin `json:"origin,omitempty"`
	// Redraw means that the input could not be encoded and has to be drawn again from Origin.
	Redraw bool `json:"redraw,omitempty"`
	// Alone means that the input is beyond the reference, and Sanitized that only run-time checks show the failure.
	Alone     bool `json:"alone,omitempty"`
	Sanitized bool `json:"sanitized,omitempty"`
	// Reference and Generator identify the programs that were in use.
	Reference string `json:"reference,omitempty"`
	Generator string `json:"generator,omitempty"`
	// ReferenceFiles has the hash of each of the reference's sources, by its path from the case's folder.
	ReferenceFiles map[string]string `json:"reference_files,omitempty"`
}

// AnsweredByAnother reports whether the saved answer is known to come from a reference other than this one.
func (n Notes) AnsweredByAnother(reference string) bool {
	return n.Reference != "" && reference != "" && n.Reference != reference
}

// Origin names the case that drew the input as first found.
type Origin struct {
	Seed    uint64 `json:"seed"`
	Index   uint64 `json:"case"`
	MaxSize int    `json:"size,omitempty"`
	Full    bool   `json:"full,omitempty"`
}

type notesFile struct {
	Version int `json:"version"`
	Notes
}

func hash(input string) string {
	sum := sha256.Sum256([]byte(input))
	return hex.EncodeToString(sum[:8])
}

// List returns the paths of the inputs in a folder, smallest first. A folder
// that does not exist is empty, and the path of one input lists itself.
func List(folder string) ([]string, error) {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() && filepath.Ext(folder) == ".in" {
		return []string{folder}, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var paths []string
	sizes := map[string]int64{}
	for _, entry := range entries {
		// macOS leaves hidden ._NAME.in files in archives.
		if name := entry.Name(); filepath.Ext(name) == ".in" && name[0] != '.' && !entry.IsDir() {
			path := filepath.Join(folder, name)
			paths = append(paths, path)
			if info, err := entry.Info(); err == nil {
				sizes[path] = info.Size()
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(sizes[a], sizes[b]) })
	return paths, nil
}

// Load reads the case whose input is at path. The error names a case that is
// damaged or of a newer version.
func Load(path string) (Case, error) {
	stem := strings.TrimSuffix(path, ".in")
	raw, err := os.ReadFile(path)
	if err != nil {
		return Case{}, err
	}
	c := Case{Input: string(raw)}
	notes, ours, err := readText(stem + ".json")
	if err != nil {
		return Case{}, err
	}
	if ours {
		if c.Notes, err = parseNotes(notes); err != nil {
			return Case{}, fmt.Errorf("%s.json %w", stem, err)
		}
	}
	// Bytes that match their name are exact. Others have been through an editor or a checkout.
	name := filepath.Base(stem)
	exact := hash(c.Input) == name
	if !exact {
		if c.Input, err = plainText(c.Input); err != nil {
			return Case{}, fmt.Errorf("%s: %w", path, err)
		}
		if ours && isHash(name) && hash(c.Input) != name {
			return Case{}, fmt.Errorf("%s is damaged: its contents do not match its name (rename it if you edited it)", path)
		}
	}
	if c.Answer, c.Answered, err = readAnswer(stem, exact); err != nil {
		return Case{}, err
	}
	c.Original, _, err = readFile(stem + ".orig")
	return c, err
}

func isHash(name string) bool {
	_, err := hex.DecodeString(name)
	return err == nil && len(name) == len(hash(""))
}

func parseNotes(text string) (Notes, error) {
	var file notesFile
	// The version is filled in even if a newer format gives other fields other types.
	err := json.Unmarshal([]byte(text), &file)
	switch {
	case file.Version > version:
		return Notes{}, fmt.Errorf("has format version %d, and this duipai reads up to %d", file.Version, version)
	case err != nil:
		return Notes{}, fmt.Errorf("is damaged: %w", err)
	case file.Version < 1:
		return Notes{}, errors.New("is damaged: it has no version")
	}
	return file.Notes, nil
}

// ReadAnswer reads an answer that lies in a file of another name than [Load] looks for.
func ReadAnswer(path string) (string, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return plainText(string(raw))
}

func readAnswer(stem string, exact bool) (answer string, found bool, err error) {
	read := readText
	if exact {
		read = readFile
	}
	if answer, found, err = read(stem + ".ans"); found || err != nil {
		return answer, found, err
	}
	return readText(stem + ".out")
}

func readFile(path string) (text string, found bool, err error) {
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(raw), err == nil, err
}

func readText(path string) (text string, found bool, err error) {
	if text, found, err = readFile(path); found {
		text, err = plainText(text)
	}
	return text, found, err
}

func plainText(raw string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), raw)
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}
