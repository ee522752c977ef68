package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Language overrides a built-in language or adds one. Zero fields keep the default.
type Language struct {
	Extensions []string // such as ".kt"
	Compiler   string   // a program's name or path; for scripts, the interpreter
	Flags      []string // replace the default flags if not nil
	// Compile and Run are command lines, in which {source}, {binary}, {dir}, {name},
	// {compiler}, {flags} and {support} are filled in.
	Compile, Run string
}

// A language is the user's settings on top of what is built in, if anything is.
type language struct {
	Language
	builtin
	name string
}

type builtin struct {
	extensions []string
	compilers  []string // the first one on PATH is used
	install    string
	imports    func(j *job, file source) []string // paths that a file may refer to; they need not exist
	plan       func(ctx context.Context, j *job) (recipe, error)
}

var builtins = map[string]builtin{
	"c":          {[]string{".c"}, []string{"gcc", "clang", "cc"}, installC, includes, planC},
	"cpp":        {[]string{".cpp", ".cc", ".cxx", ".c++", ".C"}, []string{"g++", "clang++", "c++"}, installC, includes, planCPP},
	"go":         {[]string{".go"}, []string{"go"}, "Go (https://go.dev/dl)", nil, planGo},
	"java":       {[]string{".java"}, []string{"javac"}, "a JDK (apt install default-jdk, or https://adoptium.net)", javaImports, planJava},
	"javascript": {[]string{".js", ".mjs", ".cjs"}, []string{"node", "nodejs"}, "Node.js (apt install nodejs, or https://nodejs.org)", nodeImports, planNode},
	"kotlin":     {[]string{".kt"}, []string{"kotlinc"}, "Kotlin (https://kotlinlang.org/docs/command-line.html)", nil, planKotlin},
	"pypy":       {nil, []string{"pypy3", "pypy"}, "PyPy (apt install pypy3, or https://pypy.org)", pythonImports, planPython},
	"python":     {[]string{".py"}, pythonNames(), "Python 3 (apt install python3, or https://python.org)", pythonImports, planPython},
	"rust":       {[]string{".rs"}, []string{"rustc"}, "Rust (https://rustup.rs)", rustModules, planRust},
}

const installC = "GCC or Clang (apt install g++; on macOS, xcode-select --install; on Windows, MinGW-w64)"

func pythonNames() []string {
	if runtime.GOOS == "windows" { // there python3 is usually a link to the Store
		return []string{"py", "python", "python3", "pypy3"}
	}
	return []string{"python3", "python", "pypy3"}
}

// byExtension maps extensions to languages. The user's claims beat the built-in ones.
func byExtension(languages map[string]Language) map[string]string {
	names := map[string]string{}
	for name, b := range builtins {
		if languages[name].Extensions == nil {
			for _, extension := range b.extensions {
				names[extension] = name
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		for _, extension := range languages[name].Extensions {
			names["."+strings.TrimPrefix(extension, ".")] = name
		}
	}
	return names
}

// LanguageOf names the language that a file's extension stands for.
func LanguageOf(path string, languages map[string]Language) (name string, ok bool) {
	names, extension := byExtension(languages), filepath.Ext(path)
	name = cmp.Or(names[extension], names[strings.ToLower(extension)])
	return name, name != ""
}

// Extensions lists every known extension, with its dot, in order.
func Extensions(languages map[string]Language) []string {
	return slices.Sorted(maps.Keys(byExtension(languages)))
}

func chooseLanguage(r Request) (language, error) {
	name := r.Language
	if name == "" {
		var ok bool
		if name, ok = LanguageOf(r.Source, r.Languages); !ok {
			return language{}, fmt.Errorf("no language has the extension %q; the known ones are %s",
				filepath.Ext(r.Source), strings.Join(Extensions(r.Languages), " "))
		}
	}
	l := language{r.Languages[name], builtins[name], name}
	if l.plan == nil && l.Compile == "" && l.Run == "" {
		return l, fmt.Errorf("language %q is not built in (%s) and has no compile or run command",
			name, strings.Join(slices.Sorted(maps.Keys(builtins)), ", "))
	}
	return l, nil
}

func (j *job) findCompiler() (string, error) {
	l := j.language
	if l.Compiler != "" {
		return j.findTool(l.Compiler)
	}
	for _, name := range l.compilers {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if l.plan == nil || l.Compile != "" {
		return "", nil
	}
	return "", fmt.Errorf("%s is not on PATH; install %s", strings.Join(l.compilers, " or "), l.install)
}

// findTool finds a program that the language's settings name.
func (j *job) findTool(name string) (string, error) {
	if filepath.Base(name) != name {
		name = resolve(j.Dir, name)
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("language %s needs %s; install it, or correct the language's settings: %w", j.language.name, name, err)
	}
	return path, nil
}
