package project

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/program"
)

// outerDirs lists the folders whose duipai.toml applies to dir as well, farthest
// first: the user's configuration folder, and then dir's parents.
func outerDirs(dir string) (dirs []string) {
	dir, err := filepath.Abs(dir)
	for err == nil && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		// A language's commands are run, so a file that anybody could have put there is not read.
		if info, err := os.Stat(dir); err == nil && (runtime.GOOS == "windows" && filepath.Dir(dir) != dir || info.Mode()&0o002 == 0) {
			dirs = append(dirs, dir)
		}
	}
	if own, err := os.UserConfigDir(); err == nil {
		dirs = append(dirs, filepath.Join(own, "duipai"))
	}
	slices.Reverse(dirs)
	return dirs
}

// takeBuildSettings gathers languages, include paths and macros from every duipai.toml that applies, and from the flags.
func (l *loader) takeBuildSettings() error {
	l.Workspace.Languages = map[string]program.Language{}
	for _, dir := range outerDirs(l.Dir) {
		outer, err := readConfig(dir, true)
		if err != nil {
			return err
		}
		if err := l.takeLanguages(outer, dir); err != nil {
			return err
		}
		l.takeCFlags(dir, list(outer.Include), list(outer.Define))
	}
	l.takeCFlags(l.Dir, list(l.config.Include), list(l.config.Define))
	l.takeCFlags("", l.settings.Includes, l.settings.Defines)
	return l.takeLanguages(l.config, "")
}

// takeCFlags adds to the flags of C and C++, ahead of those of farther files: the first -I wins, and the last -D.
func (l *loader) takeCFlags(dir string, includes, defines []string) {
	var flags []string
	for _, include := range includes {
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(include, "~/") {
			include = filepath.Join(home, include[2:])
		}
		path, _ := filepath.Abs(within(dir, include))
		flags = append(flags, "-I"+path)
	}
	l.Workspace.CFlags = append(flags, l.Workspace.CFlags...)
	for _, define := range defines {
		l.Workspace.CFlags = append(l.Workspace.CFlags, "-D"+define)
	}
}

// takeLanguages lets a file's [language] tables override earlier ones, key by key.
// Paths in them are made to start from dir, unless that is empty.
func (l *loader) takeLanguages(c config, dir string) error {
	for name, t := range c.Language {
		extensions, badExtensions := words("language."+name+".extensions", t.Extensions)
		flags, badFlags := words("language."+name+".flags", t.Flags)
		if err := errors.Join(badExtensions, badFlags); err != nil {
			return err
		}
		language, compiler := l.Workspace.Languages[name], t.Compiler
		if dir != "" {
			anchorIncludes(dir, flags)
			if compiler != "" && filepath.Base(compiler) != compiler {
				compiler = within(dir, compiler)
			}
		}
		if extensions != nil {
			language.Extensions = extensions
		}
		if flags != nil {
			language.Flags = flags
		}
		language.Compiler = cmp.Or(compiler, language.Compiler)
		language.Compile, language.Run = cmp.Or(t.Compile, language.Compile), cmp.Or(t.Run, language.Run)
		l.Workspace.Languages[name] = language
	}
	return nil
}

func anchorIncludes(dir string, flags []string) {
	for i, flag := range flags {
		if i > 0 && flags[i-1] == "-I" {
			flags[i] = within(dir, flag)
		} else if path, isInclude := strings.CutPrefix(flag, "-I"); isInclude && path != "" {
			flags[i] = "-I" + within(dir, path)
		}
	}
}
