package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A use is what a name in the working folder is for.
type use int

const (
	unknown use = iota
	absent      // the program looks for it, and does without
	input
	data   // a copy of the user's file
	folder // the program writes there, and does not make it
	output // beats standard output
	log    // never the output
)

type entry struct {
	use  use
	text string      // of data
	mode fs.FileMode // of data
}

// A Plan says what to put in a working folder, and where to look for the output. It never changes.
type Plan struct {
	config     *Config
	files      map[string]entry // by path from the working folder
	learnt     bool
	opensInput bool
}

func (p *Plan) clone() *Plan {
	copied := *p
	copied.files = maps.Clone(p.files)
	return &copied
}

// Learnt reports whether any run has been learnt from.
func (p *Plan) Learnt() bool { return p.learnt }

// NeedsStdin reports whether the program takes an input, and gets it from no file.
func (p *Plan) NeedsStdin() bool { return p.config.takesInput() && !p.opensInput }

// ProvidesFiles reports whether Provide puts anything in a folder.
func (p *Plan) ProvidesFiles() bool {
	for _, file := range p.files {
		if file.use == input || file.use == data || file.use == folder {
			return true
		}
	}
	return false
}

// Provide fills an empty folder. In an interaction there is no input to put there.
func (p *Plan) Provide(to *Folder, text string, interactive bool) error {
	to.given = 0
	for name, file := range p.files {
		if levelsUp(name) > 0 {
			to.climbed = true
		}
		if file.use == input && interactive {
			continue
		}
		size, err := to.put(name, file, text)
		if err != nil {
			return err
		}
		to.given += size
	}
	return nil
}

// put makes one entry of a plan, and returns its size.
func (f *Folder) put(name string, file entry, inputText string) (int64, error) {
	switch file.use {
	case folder:
		return 0, os.MkdirAll(filepath.Join(f.Dir, name), 0o700)
	case input:
		file.text = inputText
	case data:
	default:
		return 0, nil
	}
	path := filepath.Join(f.Dir, name)
	if filepath.Dir(name) != "." {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return 0, err
		}
	}
	created, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, file.mode|0o600)
	if err != nil {
		return 0, err
	}
	_, err = created.WriteString(file.text)
	// The old date shows later that the program has not written to it.
	return int64(len(file.text)), errors.Join(err, created.Close(), os.Chtimes(path, time.Time{}, f.past))
}

// Output picks the file that holds a run's output, or "" for standard output. A notice
// is what the user should be told of the choice, and lacks its subject.
func (p *Plan) Output(written []File, printed string, succeeded bool) (name, notice string, err error) {
	names, sure := p.likeliestOutputs(written)
	switch {
	case len(names) == 0:
		return "", "", nil
	case !sure && strings.TrimSpace(printed) != "":
		if len(filter(names, namedAsLog)) < len(names) {
			notice = "prints and also writes files; if its output is in a file, name that as its output file"
		}
		return "", notice, nil
	case len(names) > 1 && succeeded:
		return "", "", fmt.Errorf("it writes %s; name one as its output file", strings.Join(names, " and "))
	case p.config.OutputFile == "" && succeeded:
		notice = "writes its output to " + names[0]
	}
	return names[0], notice, nil
}

// likeliestOutputs are sure if they beat what was printed.
func (p *Plan) likeliestOutputs(written []File) (names []string, sure bool) {
	role, given := p.config.Role, p.config.OutputFile
	var known, others []string
	for _, file := range written {
		use := p.files[file.Name].use
		switch {
		case given != "":
			if file.Name == filepath.Clean(given) {
				return []string{file.Name}, true
			}
		case file.Size == 0, use == log, !p.config.findsOutput():
		case (use == output || role.mayProduce(file.Name)) && !namedAsLog(file.Name):
			known = append(known, file.Name)
		case use == output, role.mayProduce(file.Name), !namedAsLog(file.Name):
			others = append(others, file.Name)
		}
	}
	names, sure = known, len(known) > 0
	if !sure {
		names = others
	}
	if likely := filter(names, role.mayProduce); len(likely) > 0 {
		return likely, sure
	}
	return names, sure
}

func (c *Config) findsOutput() bool {
	return c.OutputFile == "" && (c.Role == Solver || c.Role == Generator)
}

func (c *Config) takesInput() bool { return c.Role == Solver || c.Role == Validator }
