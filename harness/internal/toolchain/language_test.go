package toolchain

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	helloC      = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }\n"
	helloPython = "from word import WORD\nprint(WORD)\n"
)

// Each program lies in a folder with an awkward name, and prints "题".
func TestSourcesAsUsersSaveThem(t *testing.T) {
	header, module := withBOM("#define WORD \"题\"\n"), withBOM("WORD = '题'\n")
	for _, c := range []struct {
		tool, source, language string
		files                  files
	}{
		{"gcc", "-o 题.c", "", files{"-o 题.c": withBOM(helloC), "word.h": header}},
		{"gcc", "@a.txt", "c", files{"@a.txt": asUTF16(helloC), "word.h": header}},
		{"g++", "-A.CPP", "", files{"-A.CPP": withBOM(helloC + "template <class T> concept Any = true;"), "word.h": header}},
		{"python3", "-c.py", "", files{"-c.py": withBOM(helloPython), "word.py": module}},
		{"python3", "wide.py", "", files{"wide.py": asUTF16(helloPython), "word.py": module}},
		{"python3", "gbk.py", "", files{"gbk.py": "# coding: gbk\nprint('\xcc\xe2')"}},
		{"pypy3", "a.py", "pypy", files{"a.py": helloPython + "import __pypy__\n", "word.py": module}},
		{"node", "-e.js", "", files{"-e.js": withBOM("console.log(require('./word'))\n"), "word.js": "module.exports = '题'"}},
		{"node", "wide.mjs", "", files{"wide.mjs": asUTF16("import 'fs'\nconsole.log('题')\n")}},
		{"rustc", "-1 a.b.rs", "", files{"-1 a.b.rs": asUTF16("fn main() { let w = \"题\"; println!(\"{w}\"); }\n")}},
	} {
		t.Run(c.source, func(t *testing.T) {
			need(t, c.tool)
			t.Parallel()
			r := c.files.request(t, c.source)
			r.Language = c.language
			wantOutput(t, r, "题")
			if entries, _ := os.ReadDir(r.Dir); len(entries) != len(c.files) {
				t.Errorf("the source's folder now holds %v", entries)
			}
		})
	}
}

func TestRejectedSourcesAreCompileErrors(t *testing.T) {
	for _, c := range []struct {
		tool, source, mention string
		files                 files
	}{
		{"gcc", "a.c", "a.c:2", files{"a.c": asUTF16("\nint main(void) { return nothing; }")}},
		{"gcc", "header.c", "word.h is saved as UTF-16", files{"header.c": helloC, "word.h": asUTF16("#define WORD \"\"")}},
		{"gcc", "testlib.c", "put testlib.h beside", files{"testlib.c": "#include \"no/testlib.h\""}},
		{"python3", "a.py", "line 2", files{"a.py": "print(1)\nreturn 2\n"}},
		{"python3", "module.py", "word.py", files{"module.py": helloPython, "word.py": "WORD = ("}},
		{"python3", "unmarked.py", "UTF-16", files{"unmarked.py": asUTF16("print(1)")[2:]}},
		{"python3", "gbk.py", "gbk.py:2 is not UTF-8", files{"gbk.py": "print(1)\n# \xcc\xe2\n"}},
		{"node", "a.js", "SyntaxError", files{"a.js": "let let"}},
		{"go", "a.go", "a.go:3", files{"a.go": "package main\n\nfunc main() { nothing() }"}},
		{"go", "library.go", "must be main", files{"library.go": "package library"}},
		{"rustc", "a.rs", "a.rs:1", files{"a.rs": "fn main( {"}},
		{"javac", "my sol.java", "my sol.java:2", files{"my sol.java": "public class Main {\n int int; }"}},
	} {
		t.Run(c.source, func(t *testing.T) {
			need(t, c.tool)
			t.Parallel()
			_, err := Build(t.Context(), c.files.request(t, c.source))
			if rejected, ok := err.(*CompileError); !ok || !strings.Contains(rejected.Output, c.mention) { //nolint:errorlint // it must not be wrapped
				t.Errorf("got %v, want a compile error that mentions %q", err, c.mention)
			}
		})
	}
}

func TestCFlags(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	r := files{"a.c": `#include <math.h>
#include <stdio.h>
int main(int argc, char **argv) {
#if defined ONLINE_JUDGE && defined __OPTIMIZE__ && !defined LOCAL
	printf("%g", cbrt(argc * 8.0));
#else
	printf("%d", LOCAL + EXTRA);
#endif
}`}.request(t, "a.c")
	plain := wantOutput(t, r, "2")
	r.Languages, r.Flags = map[string]Language{"c": {Flags: []string{"-DLOCAL=10"}}}, []string{"-DEXTRA=5"}
	if wantOutput(t, r, "15").ID != plain.ID {
		t.Error("flags changed the ID")
	}
}

func TestSupportFiles(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	r := files{"a.c": "#include <extra.h>\nint main(void) { greet(); }"}.request(t, "a.c")
	r.Flags = []string{"-I{support}", "{support}/extra.c"}
	for _, word := range []string{"one", "two"} {
		r.Support = map[string]string{"extra.h": "void greet(void);", "extra.c": "int puts(const char *); void greet(void) { puts(\"" + word + "\"); }"}
		if stamp(filepath.Join(wantOutput(t, r, word).Support, "extra.h")) == "" {
			t.Error("extra.h is not in the support folder")
		}
	}
}

func TestSanitizersHaltOnTheFirstError(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	r := files{"a.cpp": `#include <array>
#include <cstdlib>
int main(int argc, char **argv) {
	int *volatile heap = new int[2];
	volatile int large = 2147483647;
	switch (argv[1][0]) {
	case 'h': large = heap[-argc]; break;
	case 'o': large = large + argc; break;
	case 'a': large = std::array<int, 2>{}[argc]; break;
	}
	heap = nullptr;
}`}.request(t, "a.cpp")
	r.Sanitize = true
	built := build(t, r)
	for fault, report := range map[string]string{"heap": "a.cpp:7", "overflow": "signed integer overflow", "array": "Assertion", "leak": ""} {
		output, err := execute(t, Artifact{Args: append(slices.Clone(built.Args), fault), Env: built.Env})
		if (err == nil) != (report == "") || !strings.Contains(output, report) {
			t.Errorf("%s: got %v, want %q in:\n%s", fault, err, report, output)
		}
	}
}

func TestPythonIgnoresTheUsersVariables(t *testing.T) {
	need(t, "python3")
	for _, name := range []string{"PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONHASHSEED", "PYTHONSAFEPATH"} {
		t.Setenv(name, "1")
	}
	r := files{"a.py": "import sys, word\nprint(sys.stdout.write_through, __debug__, sys.flags.hash_randomization)", "word.py": ""}.request(t, "a.py")
	wantOutput(t, r, "False True 0")
	r.Flags = []string{"--no-such-flag"}
	wantError(t, r, true, "--no-such-flag")
}

func TestShimIsAskedOncePerVersion(t *testing.T) {
	need(t, "python3")
	needShell(t)
	r := files{"a.py": "print(1)"}.request(t, "a.py")
	python := build(t, r).Args[0]
	files{"shims/python": "#!/bin/sh\nprintf x >>launches; echo warning; exec '" + python + "' \"$@\""}.in(t, r.Dir)
	r.Languages = map[string]Language{"python": {Compiler: "shims/python"}}
	for i, want := range []int{1, 1, 2} {
		if i == 2 {
			files{".python-version": "3.12"}.in(t, r.Dir)
		}
		if got := wantOutput(t, r, "1").Args[0]; strings.Contains(got, "shims") || launches(r) != want {
			t.Fatalf("build %d runs %s after %d launches of the shim, want %d", i, got, launches(r), want)
		}
	}
}

func TestPyPyAloneRunsPython(t *testing.T) {
	need(t, "pypy3")
	needShell(t)
	pypy, _ := exec.LookPath("pypy3")
	bin := t.TempDir()
	if err := os.Symlink(pypy, filepath.Join(bin, "pypy3")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin)
	wantOutput(t, files{"a.py": "import sys; print(sys.implementation.name)"}.request(t, "a.py"), "pypy")
}

func TestGoIgnoresItsSurroundings(t *testing.T) {
	need(t, "go")
	r := files{"go.mod": "nonsense", "go.work": "nonsense", "other.go": "nonsense", "_a_arm_test.go": withBOM(`//go:build ignore

package main

func main() {
	var first *int
	for i := 0; i < 2; i++ {
		if first == nil {
			first = &i
		}
	}
	println(*first) // 2 before Go 1.22
}`)}.request(t, "_a_arm_test.go")
	t.Setenv("GOFLAGS", "-mod=nonsense")
	t.Setenv("GOWORK", filepath.Join(r.Dir, "go.work"))
	t.Setenv("GOOS", "plan9")
	wantOutput(t, r, "0")
}

func TestNodeRecursesDeeply(t *testing.T) {
	need(t, "node")
	needShell(t)
	t.Parallel()
	r := files{"a.js": "const depth = n => n && 1 + depth(n - 1); console.log(depth(200000))"}.request(t, "a.js")
	r.Memory = 60 << 20
	a := build(t, r)
	a.Args = append([]string{"sh", "-c", `ulimit -s 61440 && exec "$@"`, "sh"}, a.Args...)
	if got, err := execute(t, a); got != "200000" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMissingToolsAreNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	r := files{"a.txt": ""}.request(t, "a.txt")
	wantError(t, r, false, `".txt"`, ".cpp")
	for name, b := range builtins {
		r.Language = name
		wantError(t, r, false, b.compilers[0], b.install)
	}
	r.Language = "cobol"
	wantError(t, r, false, "cobol", "not built in")
	for command, mention := range map[string]string{"kotlinc {source}": "kotlinc", "{compiler} a": "no compiler", "a 'b": "quote", "a && b": "no shell", " ": "no program"} {
		r.Languages = map[string]Language{"cobol": {Compile: command}}
		wantError(t, r, false, mention)
	}
}

func TestAddedLanguage(t *testing.T) {
	needShell(t)
	r := files{"my sol.x": asUTF16("echo $1 #")}.request(t, "my sol.x")
	r.Languages = map[string]Language{"x": {Extensions: []string{"x"}, Compiler: "sh", Flags: []string{"-e"}, Run: "{compiler} {flags} {source} {name}"}}
	wantOutput(t, r, "my sol")
	r.Languages = map[string]Language{"x": {Extensions: []string{"x"}, Compile: "true {source}"}}
	wantError(t, r, false, "did not write {binary}")
}

func TestLanguageOf(t *testing.T) {
	languages := map[string]Language{"pypy": {Extensions: []string{".py"}}, "go": {Extensions: []string{".golang"}}}
	for path, want := range map[string]string{"a.c": "c", "a.C": "cpp", "A.JAVA": "java", "a.py": "pypy", "a.go": "", "a.golang": "go", "a.cpp/b": ""} {
		if got, ok := LanguageOf(path, languages); got != want || ok != (want != "") {
			t.Errorf("%s is in %q, want %q", path, got, want)
		}
	}
}

func TestLinkFlags(t *testing.T) {
	for system, want := range map[string]string{"linux": "", "darwin": "-Wl,-stack_size,0x20000000", "windows": "-Wl,--stack,536870912 -static"} {
		if got := strings.Join(linkFlags(system, 1<<30, false), " "); got != want {
			t.Errorf("%s: got %q, want %q", system, got, want)
		}
	}
}

func TestPyLauncherDoesNotSeeTheScript(t *testing.T) {
	need(t, "python3")
	needShell(t)
	r := files{"a.py": "#!/usr/bin/python2\nprint(1)"}.request(t, "a.py")
	python := build(t, r).Args[0]
	files{"py": "#!/bin/sh\ncase $1 in *.py) exit 103;; esac\nexec '" + python + "' \"$@\""}.in(t, r.Dir)
	r.Languages = map[string]Language{"python": {Compiler: "./py"}}
	wantOutput(t, r, "1")
}

func TestPythonTooOldForTheSupportFilesIsACompileError(t *testing.T) {
	need(t, "python3")
	r := files{"a.py": "print(1)"}.request(t, "a.py")
	r.Support = map[string]string{"wrapper.py": "from __future__ import later"}
	wantError(t, r, true, "wrapper.py")
}

func TestJavaOptionsThatHoldAtRunTime(t *testing.T) {
	got := sharedJavaOptions([]string{"--release", "17", "--enable-preview", "-Xlint", "--add-modules", "jdk.incubator.vector"})
	if want := []string{"--enable-preview", "--add-modules=jdk.incubator.vector"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
