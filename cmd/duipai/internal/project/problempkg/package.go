// Package problempkg reads a problem package, in the Kattis or the Polygon format, into a plain value.
// It builds and runs nothing, and never writes to the package.
package problempkg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/harness/program"
)

// Package is what a problem's setter provides. Its paths are absolute.
type Package struct {
	Name, Dir string
	Protocol  program.Protocol

	// TimeLimit is 0 if it must be derived: the longest time of the submissions that bound it,
	// times TimeMultiplier, rounded up to a multiple of TimeResolution.
	TimeLimit, TimeResolution time.Duration
	TimeMultiplier            float64
	MemoryLimit, OutputLimit  int64
	InputFile, OutputFile     string // of the submissions, in place of standard streams

	// Included are the folders whose files join each submission, by the language that they are for.
	Included map[string]string

	Submissions []Submission
	Tests       []Test
	Validators  []Program // of inputs; a .ctd file is one too
	Generators  []Program // command lines that give new inputs with new seeds

	// Outputs are judged by the checkers and the interactor. With neither, or if
	// the checker is a standard one that cannot be built, Comparison judges them.
	Checkers   []Program
	Interactor *Program
	Comparison *Comparison // nil for Kattis, where each test's JudgeArgs say how to compare

	// Unsupported tells of each part of the package that has no effect on a run.
	Unsupported []string

	constants map[string]string
}

// Program is a source file or a folder of them.
type Program struct {
	Name     string // its path within the package
	Path     string // empty if the package lacks it
	Args     []string
	Entry    string // the file of a folder that has the entry point, if the package says
	Language string // as the package calls it, if it says
	// Included are folders whose files join the program's own, by the language that they are for.
	Included map[string]string
}

// Test is an official test.
type Test struct {
	Name string
	// The input is in a file, or is made by Generator, or else is given here. With no answer, a solution must make one.
	InputFile, AnswerFile string
	Generator             *Program
	Input, Answer         string

	JudgeArgs []string
	// ValidatorArgs are by the name of the validator, or under "" for all of them.
	ValidatorArgs map[string][]string
}

const (
	kattisFile, polygonFile = "problem.yaml", "problem.xml"
	maxDescriptionBytes     = 4 << 20
)

// IsPackage reports whether a folder holds a package.
func IsPackage(dir string) bool {
	return exists(filepath.Join(dir, polygonFile)) ||
		exists(filepath.Join(dir, kattisFile)) && (exists(filepath.Join(dir, "submissions")) || exists(filepath.Join(dir, "data"))) ||
		exists(filepath.Join(dir, "submissions", "accepted")) && exists(filepath.Join(dir, "data"))
}

// Read reads the package in a folder.
func Read(dir string) (*Package, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	p := &Package{Name: filepath.Base(root), Dir: root}
	if exists(filepath.Join(root, polygonFile)) && !exists(filepath.Join(root, "submissions")) {
		return p, p.readPolygon()
	}
	return p, p.readKattis()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// locate returns the path of a name within the package, or "" if there is no such file.
// It refuses one that leads outside, even through a link.
func (p *Package) locate(name string) (string, error) {
	outside := fmt.Errorf("the package names %s, which is outside it", name)
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		return "", outside
	}
	path := filepath.Join(p.Dir, name)
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	if relative, err := filepath.Rel(p.Dir, target); err != nil || !filepath.IsLocal(relative) {
		return "", outside
	}
	return path, nil
}

// readDescription returns "" for a file that is not there.
func (p *Package) readDescription(name string) (string, error) {
	path, err := p.locate(name)
	if path == "" {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxDescriptionBytes {
		return "", fmt.Errorf("%s is over 4 MiB", name)
	}
	return textfile.Read(path)
}

func (p *Package) unsupported(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Unsupported, note) {
		p.Unsupported = append(p.Unsupported, note)
	}
}

// seconds refuses a time that makes no sense as a limit.
func seconds(key string, value float64) (time.Duration, error) {
	const hour = 3600
	if !(value >= 0 && value <= hour) {
		return 0, fmt.Errorf("%s must be from 0 to %d seconds", key, hour)
	}
	return time.Duration(value * float64(time.Second)), nil
}
