package problempkg

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
)

// Source is a program as files that can be built.
type Source struct {
	Dir, Main string
	Others    []string // further sources to compile with Main
	// Language is the package's own name for it, such as cpp or python2. It is "script"
	// if Main is a run script, and "" if only the extension can tell.
	Language string
	// Build is the script to run first, in Dir, which is then a copy.
	Build string
}

var (
	languages = map[string]string{
		".c": "c", ".cc": "cpp", ".cpp": "cpp", ".cxx": "cpp", ".c++": "cpp", ".C": "cpp", ".java": "java",
		".py": "python3", ".py3": "python3", ".py2": "python2", ".go": "go", ".rs": "rust", ".js": "javascript", ".kt": "kotlin",
	}
	python2Shebang = lazy.Regexp(`^#!.*(python|pypy)2`)
	entryPoint     = lazy.Regexp(`\bmain\s*\(|__main__`)
)

const maxProgramBytes, maxProgramFiles = 64 << 20, 2000

// Source finds a program's files and its entry point. Where they must be changed or added to, it works
// on a copy in a new folder under scratch. It takes further extensions for those of source files.
func (p *Package) Source(each Program, scratch string, extensions []string) (Source, error) {
	if each.Path == "" {
		return Source{}, errors.New("its file is missing")
	}
	s, files, err := readProgram(each.Path)
	if err != nil {
		return s, err
	}
	_, builds := files["build"]
	_, runs := files["run"]
	if (builds || runs) && isFolder(each.Path) {
		s.Main, s.Language = "run", "script"
		if builds {
			s.Build = "build"
		}
		return s, p.copyIfNeeded(&s, files, scratch, true)
	}
	if err := s.findMain(each, files, extensions); err != nil {
		return s, err
	}
	included := cmp.Or(each.Included[s.Language], each.Included["default"])
	if included != "" {
		_, more, err := readProgram(included)
		if err != nil {
			return s, err
		}
		maps.Copy(files, more)
		if err := s.findMain(each, files, extensions); err != nil {
			return s, err
		}
	}
	return s, p.copyIfNeeded(&s, files, scratch, included != "")
}

// readProgram returns the texts of a file, or of a folder's files, by their paths within the source's Dir.
func readProgram(path string) (s Source, files map[string]string, err error) {
	s.Dir, files = path, map[string]string{}
	start, size := ".", int64(0)
	if !isFolder(path) {
		s.Dir, start = filepath.Dir(path), filepath.Base(path)
	}
	folder := os.DirFS(s.Dir)
	err = fs.WalkDir(folder, start, func(name string, _ fs.DirEntry, err error) error {
		info, statErr := fs.Stat(folder, name)
		if err != nil || statErr != nil || !info.Mode().IsRegular() {
			return err
		}
		size += info.Size()
		if size > maxProgramBytes || len(files) == maxProgramFiles {
			return fmt.Errorf("it is over 64 MiB or %d files", maxProgramFiles)
		}
		text, err := fs.ReadFile(folder, name)
		files[name] = string(text)
		return err
	})
	return s, files, err
}

func (s *Source) findMain(each Program, files map[string]string, extensions []string) error {
	names := slices.Sorted(maps.Keys(files))
	sources := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return languages[filepath.Ext(name)] == "" && !slices.Contains(extensions, filepath.Ext(name))
	})
	if len(sources) == 0 && len(names) == 1 {
		return fmt.Errorf("no language is set up for %s files", cmp.Or(filepath.Ext(names[0]), "such"))
	} else if len(sources) == 0 {
		return errors.New("none of its files is in a language that is set up")
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	// Later tests win. A driver among the included files has the name main.
	s.Main = cmp.Or(s.Main, sources[0])
	for _, isMain := range []func(string) bool{
		func(name string) bool { return entryPoint().MatchString(files[name]) },
		func(name string) bool { return strings.EqualFold(strings.Trim(stem(name), "_"), "main") },
		func(name string) bool { return name == each.Entry || stem(name) == each.Entry },
	} {
		if i := slices.IndexFunc(sources, isMain); i >= 0 && !isMain(s.Main) {
			s.Main = sources[i]
		}
	}
	s.Language = cmp.Or(each.Language, languages[filepath.Ext(s.Main)])
	if s.Language == "python3" && each.Language == "" && python2Shebang().MatchString(files[s.Main]) {
		s.Language = "python2"
	}
	s.Others = slices.DeleteFunc(sources, func(name string) bool {
		language := languages[filepath.Ext(name)]
		return name == s.Main || language != "c" && language != "cpp" || language != languages[filepath.Ext(s.Main)]
	})
	return nil
}

func (p *Package) copyIfNeeded(s *Source, files map[string]string, scratch string, needed bool) (err error) {
	for name, text := range files {
		files[name] = p.Substitute(text)
		needed = needed || files[name] != text
	}
	if !needed {
		return nil
	}
	s.Dir, err = os.MkdirTemp(scratch, "")
	if err != nil {
		return err
	}
	for name, text := range files {
		path := filepath.Join(s.Dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
			return err
		}
	}
	return nil
}
