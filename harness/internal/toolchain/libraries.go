package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// traceFlag makes the linkers of GNU, LLVM and Apple print each file that they load.
const traceFlag = "-Wl,-t"

// linksLibraries reports whether flags may make the linker read more than its defaults and the files that they name.
func linksLibraries(flags []string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool {
		return flag != "-lm" && hasAnyPrefix(flag, "-l", "-L", "-Wl,-l", "-Wl,-L", "@") || slices.Contains([]string{".a", ".so"}, filepath.Ext(flag))
	})
}

func traceFile(out folder) string { return filepath.Join(out.scratch(), "linked.txt") }

// readTrace returns the files that the links of a build have read, apart from the cache's own.
func (j *job) readTrace(out folder) []string {
	trace, _ := os.ReadFile(traceFile(out)) // there is none if nothing was traced
	var paths []string
	for line := range strings.Lines(string(trace)) {
		// Some linkers print "archive(member)", "(archive)member" or "-lname (file)".
		parts := strings.FieldsFunc(line, func(r rune) bool { return r == '(' || r == ')' })
		for _, path := range append(parts, line) {
			path = strings.TrimSpace(path)
			if isRegular(resolve(j.Dir, path)) && !strings.HasPrefix(path, filepath.Dir(string(out))) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// libraryPlaces lists where the -L folders may hold the -l libraries, so that a new one that hides an old one changes the key.
func libraryPlaces(flags []string) []string {
	var paths []string
	for _, dir := range optionValues(flags, "-L") {
		for _, name := range optionValues(flags, "-l") {
			for _, extension := range []string{".a", ".so", ".dylib", ".dll.a", ".rlib"} {
				paths = append(paths, filepath.Join(dir, "lib"+name+extension))
			}
		}
	}
	return paths
}

// optionValues returns what follows each use of the options, in the same word or the next.
func optionValues(flags []string, options ...string) []string {
	var values []string
	for i, flag := range flags {
		value, ok := cutAnyPrefix(flag, options...)
		if ok && value == "" && i+1 < len(flags) {
			value = flags[i+1]
		}
		if ok {
			values = append(values, value)
		}
	}
	return values
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
