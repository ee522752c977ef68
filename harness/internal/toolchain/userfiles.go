package toolchain

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/snapshot"
)

var folderOptions = []string{"-I", "-iquote", "-isystem", "-idirafter", "-L"}

// saveUserFiles saves the user's files that a build is made of, the source first.
func (j *job) saveUserFiles(plan recipe, read []string) ([]snapshot.File, error) {
	paths := j.sourcePaths()
	// A compiler names a file by a relative path, or by an absolute one that we or the flags gave it. The rest are the system's.
	folders := append(optionValues(plan.flags, folderOptions...), filepath.Dir(j.files[0].path))
	for _, path := range read {
		inFolder := slices.ContainsFunc(folders, func(dir string) bool {
			return strings.HasPrefix(filepath.Clean(path), filepath.Clean(dir)+string(filepath.Separator))
		})
		if !filepath.IsAbs(path) || inFolder || j.language.name == "java" {
			paths = append(paths, resolve(j.Dir, path))
		}
	}
	for _, path := range j.filesNamedIn(plan.flags) {
		paths = append(paths, resolve(j.Dir, path))
	}
	saved, err := snapshot.Take(paths)
	if err != nil {
		return nil, err
	}
	now, err := j.readSources()
	if err != nil || contents(now) != contents(j.files) {
		return nil, errEdited
	}
	return saved, nil
}

// sourcePaths lists the source and what it includes or imports. In an added
// language, those are taken to be the files of its kind beside it that it mentions.
func (j *job) sourcePaths() []string {
	var paths []string
	for _, file := range j.files {
		paths = append(paths, file.path)
	}
	if j.language.plan != nil {
		return paths
	}
	dir, extension := filepath.Dir(paths[0]), filepath.Ext(paths[0])
	entries, _ := os.ReadDir(dir) // what we cannot list, the program cannot either
	for _, entry := range entries {
		stem, sameKind := strings.CutSuffix(entry.Name(), extension)
		if sameKind && extension != "" && bytes.Contains(j.files[0].text, []byte(stem)) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// Imports returns the local files that a source includes or imports at any depth, with
// the source first. It builds nothing, and returns nil for a file in no known language.
func Imports(source string, languages map[string]Language) []string {
	j := &job{Request: Request{Source: source, Dir: filepath.Dir(source), Languages: languages}}
	var err error
	j.language, err = chooseLanguage(j.Request)
	if err != nil {
		return nil
	}
	j.files, err = j.readSources()
	if err != nil {
		return nil
	}
	return j.sourcePaths()
}

// WithFlagsIn returns the request with the absolute paths among its flags leading into a mirror.
func (r Request) WithFlagsIn(m snapshot.Mirror) Request {
	if m == "" {
		return r
	}
	move := func(flags []string) []string {
		flags = slices.Clone(flags)
		for i, flag := range flags {
			path, _ := cutAnyPrefix(flag, append([]string{"@"}, folderOptions...)...)
			if filepath.IsAbs(path) {
				flags[i] = strings.TrimSuffix(flag, path) + m.Path(path)
			}
		}
		return flags
	}
	languages := make(map[string]Language, len(r.Languages))
	for name, language := range r.Languages {
		language.Flags = move(language.Flags)
		languages[name] = language
	}
	r.Flags, r.Languages = move(r.Flags), languages
	return r
}
