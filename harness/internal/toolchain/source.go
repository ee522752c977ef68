package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxSourceBytes = 64 << 20

// A source is one file of a program.
type source struct {
	path  string // absolute
	text  []byte // without a byte order mark, and decoded if it was UTF-16
	utf16 bool
}

func readSource(path string) (source, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return source{}, err
	case !info.Mode().IsRegular():
		return source{}, errors.New("it is not a regular file")
	case info.Size() > maxSourceBytes:
		return source{}, fmt.Errorf("it is larger than %d MiB, the limit for a source file", maxSourceBytes>>20)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return source{}, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return source{path, text, bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff"))}, err
}

// readSources reads the source and every local file that it may refer to, at any depth.
func (j *job) readSources() ([]source, error) {
	path, err := filepath.Abs(j.Source)
	if err != nil {
		return nil, err
	}
	main, err := readSource(path)
	if err != nil {
		return nil, err
	}
	files := []source{main}
	if j.language.imports == nil {
		return files, nil
	}
	scan := *j
	scan.files = files
	tried, seen := map[string]bool{}, map[string]bool{realPath(path): true}
	for i := 0; i < len(files); i++ {
		for _, path := range j.language.imports(&scan, files[i]) {
			if tried[path] {
				continue
			}
			tried[path] = true
			// A file that is needed and cannot be read is the compiler's to report.
			if file, err := readSource(path); err == nil && !seen[realPath(path)] {
				seen[realPath(path)] = true
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	if strings.Contains(path, "..") { // Join would drop "link/..", which need not lead back
		if target, err := filepath.EvalSymlinks(dir + string(filepath.Separator) + path); err == nil {
			return target
		}
	}
	return filepath.Join(dir, path)
}

// shortPath is the path as a compiler gets it and shows it. It never looks like a flag.
func (j *job) shortPath(path string) string {
	short, err := filepath.Rel(j.Dir, path)
	switch {
	case err != nil || !filepath.IsLocal(short):
		return path
	case short[0] == '-' || short[0] == '@' || short[0] == '+':
		return "." + string(filepath.Separator) + short
	}
	return short
}

// readablePath is the source's own path, or that of its UTF-8 copy if it needs one.
func (j *job) readablePath(out folder) string {
	if j.files[0].utf16 {
		return filepath.Join(out.join("utf8"), filepath.Base(j.Source))
	}
	return j.files[0].path
}

func (j *job) writeConverted(out folder) error {
	if !j.files[0].utf16 {
		return nil
	}
	return writeFile(j.readablePath(out), j.files[0].text)
}

// requireUTF8 rejects UTF-16 in files that are read where they lie.
func (j *job) requireUTF8(files []source) error {
	for _, file := range files {
		if file.utf16 {
			return &CompileError{j.Source, j.shortPath(file.path) + " is saved as UTF-16; save it as UTF-8"}
		}
	}
	return nil
}

// writeFile writes a file that may be executed at once. A child forked meanwhile would
// hold it open for writing, and executing it would then fail with ETXTBSY.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(path, data, 0o700)
}
