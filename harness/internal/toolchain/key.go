package toolchain

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// recipeVersion changes whenever the same key would come to mean another build.
const recipeVersion = "4"

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// key covers all that is known before a compiler runs. The manifest covers the rest.
func (j *job) key(plan recipe) string {
	parts := []string{
		recipeVersion, runtime.GOOS, runtime.GOARCH, j.language.name, j.toolIdentity(j.compiler),
		digest(plan.flags...), digest(plan.key...), contents(j.files), fingerprint(j.Dir, j.filesNamedIn(plan.flags)),
	}
	for _, file := range j.files {
		parts = append(parts, j.shortPath(file.path))
	}
	for _, name := range slices.Sorted(maps.Keys(j.Support)) {
		parts = append(parts, name, j.Support[name])
	}
	return digest(parts...)
}

func contents(files []source) string {
	var parts []string
	for _, file := range files {
		parts = append(parts, string(file.text), fmt.Sprint(file.utf16))
	}
	return digest(parts...)
}

// id is the same on every system, whatever line ends a checkout has.
func (j *job) id() string {
	var texts []string
	for _, file := range j.files {
		texts = append(texts, string(bytes.ReplaceAll(file.text, []byte("\r\n"), []byte("\n"))))
	}
	return digest(texts...)
}

// filesNamedIn finds the further sources, libraries and response files among flags.
func (j *job) filesNamedIn(flags []string) []string {
	var paths []string
	for _, flag := range slices.Concat(flags, libraryPlaces(flags)) {
		path := strings.TrimPrefix(flag, "@")
		if isRegular(resolve(j.Dir, path)) {
			paths = append(paths, path)
		}
	}
	return paths
}

// stamp changes when a file is replaced or edited. It is empty for a missing file.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// fingerprint goes by content for relative paths, which are the user's files,
// and by stamp for absolute ones, which are mostly the system's hundreds of headers.
func fingerprint(dir string, paths []string) string {
	var parts []string
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			if file, err := readSource(resolve(dir, path)); err == nil {
				parts = append(parts, path, string(file.text))
				continue
			}
		}
		parts = append(parts, path, stamp(resolve(dir, path)))
	}
	return digest(parts...)
}

func editedSince(start time.Time, dir string, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(resolve(dir, path))
		return err == nil && info.ModTime().After(start) && info.ModTime().Before(time.Now())
	})
}

// toolVariables choose a toolchain's version, or where it looks for files.
var toolVariables = []string{
	"ASDF_", "CPATH=", "CPLUS_INCLUDE_PATH=", "C_INCLUDE_PATH=", "DEVELOPER_DIR=", "GOAMD64=", "GOEXPERIMENT=", "GOROOT=",
	"JAVA_HOME=", "JDK_JAVAC_OPTIONS=", "LIBRARY_PATH=", "MISE_", "PYENV_VERSION=", "RUSTUP_TOOLCHAIN=", "SDKROOT=",
}

// versionFiles choose a toolchain's version for their folder and those below it.
var versionFiles = []string{".python-version", ".tool-versions", "mise.toml", ".mise.toml", "rust-toolchain", "rust-toolchain.toml"}

// toolIdentity changes when running path would start another compiler. It launches
// nothing, so it looks at what wrappers and version managers themselves look at.
func (j *job) toolIdentity(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	files := []string{path, realPath(path), filepath.Join(path, "..", "..", "version")} // the last is pyenv's global choice
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		// ccache and shims pass on to the next program of their name.
		if next := filepath.Join(dir, filepath.Base(path)); filepath.IsAbs(next) && stamp(next) != "" {
			files = append(files, next)
		}
	}
	for dir, below := j.Dir, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		for _, name := range versionFiles {
			if file := filepath.Join(dir, name); stamp(file) != "" {
				files = append(files, file)
			}
		}
	}
	if runtime.GOOS == "darwin" { // the compilers in /usr/bin are stubs for these
		files = append(files, "/var/db/xcode_select_link", "/Library/Developer/CommandLineTools/usr/bin/clang", "/Library/Java/JavaVirtualMachines")
	}
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !slices.ContainsFunc(toolVariables, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	slices.Sort(variables)
	return digest(fingerprint(j.Dir, files), digest(variables...))
}
