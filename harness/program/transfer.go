package program

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// provide puts a call's input wherever the program may look, and returns the sizes of the files that it wrote.
func (s *slot) provide(c call) (given map[string]int64, err error) {
	if err := s.stdin.Set(c.input); err != nil {
		return nil, err
	}
	if c.folder != "" {
		if err := os.Mkdir(c.folder, 0o700); err != nil {
			return nil, err
		}
	}
	for _, folder := range s.files.folders {
		if err := os.MkdirAll(filepath.Join(s.dir, folder), 0o700); err != nil {
			return nil, err
		}
	}
	given = map[string]int64{}
	for name, text := range s.files.data {
		given[name] = int64(len(text))
		if err := writeFile(filepath.Join(s.dir, name), text); err != nil {
			return nil, err
		}
	}
	if c.pipeIn != nil {
		return given, nil
	}
	for _, name := range s.files.inputs {
		given[name] = int64(len(c.input))
		// A found name may be no file's at all, or not one that this system allows.
		if err := writeFile(filepath.Join(s.dir, name), c.input); err != nil && (s.source.InputFile != "" || isFile(filepath.Join(s.dir, name))) {
			return nil, err
		}
	}
	return given, nil
}

// collect returns at most keep bytes of the output, from wherever this run put it.
func (s *slot) collect(written usage, keep int64, succeeded bool) (string, error) {
	printed, err := s.stdout.Text(0, min(written.stdout, keep))
	if err != nil {
		return "", err
	}
	names, sure := s.outputFiles(written.files)
	switch {
	case len(names) == 0:
		return printed, nil
	case !sure && strings.TrimSpace(printed) != "":
		s.workspace.notify("%s prints and also writes files; if its output is in a file, name that as its output file", s.source.Text)
		return printed, nil
	case len(names) > 1 && succeeded:
		return "", fmt.Errorf("it writes %s; name one as its output file", strings.Join(names, " and "))
	case s.source.OutputFile == "" && succeeded:
		s.workspace.notify("%s writes its output to %s", s.source.Text, names[0])
	}
	return readFile(filepath.Join(s.dir, names[0]), keep)
}

// outputFiles picks the files that are likeliest to be the output. Only sure ones beat what was printed.
func (s *slot) outputFiles(found []boxFile) (names []string, sure bool) {
	var known, guessed []string
	for _, file := range found {
		_, isData := s.files.data[file.name]
		switch {
		case slices.Contains(s.files.outputs, file.name):
			if file.size > 0 || s.source.OutputFile != "" {
				known = append(known, file.name)
			}
		case isData, slices.Contains(s.files.inputs, file.name), slices.Contains(s.files.logs, file.name):
		case s.files.guess && file.size > 0 && !logName().MatchString(filepath.Base(file.name)):
			guessed = append(guessed, file.name)
		}
	}
	if sure = len(known) > 0; !sure {
		known = guessed
	}
	if likely := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !s.source.Role.mayProduce(name) }); len(likely) > 0 {
		return likely, sure
	}
	return known, sure
}
