// Package roles works out which of a folder's files is the solution, the brute force,
// the generator and so on, from their names, their text and the owner's own stress
// loop. It runs nothing, and where it would have to guess, it asks.
package roles

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
)

// Larger files are known by their names alone.
const maxReadBytes = 1 << 20

var scriptExtensions = []string{".sh", ".bash", ".zsh", ".bat", ".cmd", ".ps1"}

// file is a source, a spec or a script.
type file struct {
	path     string
	text     string
	modified time.Time
	distance int // 0 in the folder itself, and more in a helper folder

	kind    kind
	problem string // as a Key; empty for a name such as brute.cpp
	variant bool   // the name says more than role and problem, as gen2 and A_old do
	isLoop  bool
}

func (f *file) stem() string { return strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path)) }

// Folder is a folder's programs and scripts, with those of its helper folders.
type Folder struct {
	files   []*file
	scripts []*file
	loops   []loop
}

// Read reads folders, of which the first is the nearest. Sources are the files with one of the extensions.
func Read(extensions []string, dirs ...string) (*Folder, error) {
	d := new(Folder)
	dirs = slices.Clone(dirs)
	named := len(dirs)
	for distance := 0; distance < len(dirs); distance++ {
		entries, err := os.ReadDir(dirs[distance])
		if err != nil && distance < named {
			return nil, err
		}
		for _, entry := range entries {
			path := filepath.Join(dirs[distance], entry.Name())
			switch {
			case entry.Name()[0] == '.':
			case !entry.IsDir():
				d.add(path, min(distance, named), extensions)
			case distance < named && slices.Contains(helperFolders, Key(entry.Name())) && !slices.Contains(dirs, path):
				dirs = append(dirs, path)
			}
		}
	}
	d.readNames()
	d.correctKinds()
	d.readLoops()
	return d, nil
}

func (d *Folder) add(path string, distance int, extensions []string) {
	extension := strings.ToLower(filepath.Ext(path))
	isScript := slices.Contains(scriptExtensions, extension) || strings.EqualFold(filepath.Base(path), "makefile")
	isSource := slices.Contains(extensions, extension) || extension == ".spec"
	if !isScript && !isSource {
		return
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	f := &file{path: path, distance: distance, modified: info.ModTime()}
	if info.Size() <= maxReadBytes {
		f.text, _ = textfile.Read(path) // building it will say why it cannot be read
	}
	if isSource {
		d.files = append(d.files, f)
	} else {
		d.scripts = append(d.scripts, f)
	}
}

// readNames gives each file its kind and its problem.
func (d *Folder) readNames() {
	stems := map[string]bool{}
	for _, f := range d.files {
		stems[Key(f.stem())] = true
	}
	rests := map[*file][]string{}
	members, solved := map[string]int{}, map[string]bool{}
	for _, f := range d.files {
		rests[f] = f.readName(func(stem string) bool { return stems[stem] })
		members[f.problem]++
		solved[f.problem] = solved[f.problem] || f.kind.solves()
	}
	for _, f := range d.files {
		if f.problem == "" || members[f.problem] > 1 && solved[f.problem] {
			continue
		}
		// The name is this file's alone. It may be a problem's name and a remark, or only a remark.
		if f.kind != plain && (!problemID().MatchString(f.problem) || f.kind == spec && !solved[f.problem]) {
			f.problem, f.variant = "", f.kind != spec
		}
		words := rests[f]
		for n := len(words) - 1; n > 0; n-- {
			start := strings.Join(words[:n], "")
			if solved[start] && (f.kind != plain || !problemID().MatchString(strings.ToLower(f.stem()))) {
				f.problem, f.variant = start, true
				break
			}
		}
	}
}

// readName sets what a file's name says by itself, and returns the words that are not about its role.
func (f *file) readName(isStem func(string) bool) (rest []string) {
	f.kind, rest = parseName(f.stem(), isStem)
	if strings.EqualFold(filepath.Ext(f.path), ".spec") {
		f.kind = spec
	}
	f.problem = strings.Join(rest, "")
	isVersion := f.problem != "" && len(strings.TrimPrefix(f.problem, "v")) <= 2 && strings.Trim(f.problem, "v0123456789") == ""
	if f.kind != plain && isVersion && !isStem(f.problem) {
		f.problem, f.variant = "", true
	}
	return rest
}

// find returns the file at a path. One that the folder does not have is known by its name.
func (d *Folder) find(path string) *file {
	wanted, _ := os.Stat(path)
	for _, f := range d.files {
		if filepath.Base(f.path) != filepath.Base(path) {
			continue
		}
		if info, _ := os.Stat(f.path); os.SameFile(info, wanted) {
			return f
		}
	}
	f := &file{path: path}
	f.readName(func(string) bool { return false })
	return f
}

// ProblemOf returns the Key of the problem that a file is named for, or "".
func (d *Folder) ProblemOf(path string) string { return d.find(path).problem }

// Problems lists the Keys of the problems that solvers are named for.
func (d *Folder) Problems() (keys []string) {
	for _, f := range d.files {
		if f.kind.solves() && f.problem != "" {
			keys = append(keys, f.problem)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// SolverKeys lists the Keys of the solvers' stems.
func (d *Folder) SolverKeys() (keys []string) {
	for _, f := range where(d.files, solves) {
		keys = append(keys, Key(f.stem()))
	}
	return keys
}

// IsProblemID reports whether a Key is that of a name such as A, 1008 or P1234, which is no remark.
func IsProblemID(key string) bool { return problemID().MatchString(key) }

// Texts returns the texts of the solvers, and those of everything else.
func (d *Folder) Texts() (solvers, others []string) {
	for _, f := range slices.Concat(d.files, d.scripts) {
		if f.kind.solves() && !slices.Contains(d.scripts, f) {
			solvers = append(solvers, f.text)
		} else {
			others = append(others, f.text)
		}
	}
	return solvers, others
}

// where returns the files that pass a test.
func where(files []*file, test func(*file) bool) []*file {
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !test(f) })
}

// prefer returns the files that pass a test, or all of them if none does.
func prefer(files []*file, test func(*file) bool) []*file {
	if passed := where(files, test); len(passed) > 0 {
		return passed
	}
	return files
}

func is(kinds ...kind) func(*file) bool {
	return func(f *file) bool { return slices.Contains(kinds, f.kind) }
}

func solves(f *file) bool { return f.kind.solves() }
