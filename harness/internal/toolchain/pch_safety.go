package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness/internal/lazy"
)

// A backslash may join a comment's line to the next, so one near a line's end ends the match.
var leadingInclude = lazy.Regexp(`^(?:\s|//(?:[^\r\n]*[^\\\s])?[ \t]*[\r\n]|/\*(?:[^*]|\*+[^*/\\])*\*+/)*#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]`)

// startsWithHeader reports whether only comments come before the #include. A macro, a
// pragma or another header might change what the standard headers mean.
func startsWithHeader(text []byte) bool { return leadingInclude().Match(text) }

// includeVariables add to GCC's search path for C++.
var includeVariables = []string{"CPATH", "CPLUS_INCLUDE_PATH"}

// headerOptions is what a program's flags mean for the standard headers.
type headerOptions struct {
	flags []string // those that the header must be built with
	dirs  []string // searched before the system's own; the header is built without them
}

// sortFlags leaves out what only the linker reads. It does not understand a flag
// that may bring in text or tools of its own, such as -include, -B or @file.
func sortFlags(flags []string) (o headerOptions, understood bool) {
	for _, name := range includeVariables {
		o.dirs = append(o.dirs, filepath.SplitList(os.Getenv(name))...)
	}
	for i := 0; i < len(flags); i++ {
		flag := flags[i]
		if i+1 < len(flags) && slices.Contains([]string{"-D", "-U", "-I", "-isystem", "-iquote", "-l", "-L"}, flag) {
			i++
			flag += flags[i]
		}
		if dir, ok := cutAnyPrefix(flag, "-I", "-isystem", "-iquote"); ok {
			o.dirs = append(o.dirs, dir)
			continue
		}
		switch {
		case hasAnyPrefix(flag, "@", "-Wp,", "-fplugin", "-fmodule", "-fprofile", "-fauto-profile"):
			return o, false
		case hasAnyPrefix(flag, "-l", "-L", "-Wl,", "-static", "-fuse-ld=", "-no-pie", "-rdynamic", "-pipe") || flag == "-s" || !strings.HasPrefix(flag, "-"):
		case hasAnyPrefix(flag, "-O", "-std=", "-D", "-U", "-f", "-m", "-g", "-W", "-pthread", "-pedantic") || flag == "-w":
			o.flags = append(o.flags, flag)
		default:
			return o, false
		}
	}
	return o, true
}

// hides reports whether one of the user's folders may hold a stand-in for one of the
// headers: a file or folder that has the name of any part of their paths.
func (o headerOptions) hides(base string, headers []string) bool {
	for _, dir := range o.dirs {
		entries, _ := os.ReadDir(resolve(base, dir)) // the compiler skips a missing folder too
		for _, entry := range entries {
			part := "/" + strings.ToLower(entry.Name()) + "/"
			if slices.ContainsFunc(headers, func(path string) bool { return strings.Contains(strings.ToLower(path)+"/", part) }) {
				return true
			}
		}
	}
	return false
}

func cutAnyPrefix(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return rest, true
		}
	}
	return text, false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	_, ok := cutAnyPrefix(text, prefixes...)
	return ok
}
