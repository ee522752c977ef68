//go:build slow

package program_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func TestSlowWarmJava(t *testing.T) {
	t.Parallel()
	dir, _ := unpack(t, "warm_java.txtar")
	wantAlike(t, program.Config{}, dir, []likeness{
		{"Main.java state 'a b' é", "1 3 4 0.5 null", ""},
		{"Main.java close", "3 4", ""},
		{"Main.java unflushed", "kept", ""},
		{"Main.java exit", "3 4 hook", ""},
		{"Main.java halt", "exit status 3", ""},
		{"Main.java threads", "1000000 hook", ""},
		{"Main.java throw", "laterexit status 1", ""},
		{"Main.java daemon", "3 4", "leaves threads running"},
		{"Files.java", "3 3 lost", ""},
		{"Files.java exit", "3 3", ""},
		{"Legacy.java", "null", "the JDK's own properties"},
	})
	t.Run("stack trace", func(t *testing.T) {
		wantSameStderr(t, build(t, open(t, program.Config{}), program.Source{Text: "Main.java throw", Dir: dir}))
	})
	t.Run("limits", func(t *testing.T) { wantLimitsHeld(t, program.Source{Text: "Main.java misbehave", Dir: dir}) })
}

func TestSlowWarmPython(t *testing.T) {
	t.Parallel()
	dir, table := pythonZoo(t)
	wantAlike(t, program.Config{}, dir, append(table, likeness{text: "identity.py 'a b' '' é", want: "'a b', '', 'é']"}))
}

func TestSlowRuntimes(t *testing.T) {
	t.Parallel()
	const java = `import java.util.*;
public class Main {
	static int descend(int n) { return n == 0 ? 0 : 1 + descend(n - 1); }
	public static void main(String[] args) {
		List<long[]> kept = new ArrayList<>();
		switch (args[0]) {
		case "recurse": System.out.print(descend(1000000)); break;
		case "garbage": for (int i = 0; i < 500; i++) { kept.add(new long[1 << 17]); if (i % 50 == 0) kept.clear(); } break;
		case "allocate": for (int i = 0; i < 1000; i++) kept.add(new long[1 << 17]); break;
		case "thread": new Thread(null, () -> descend(-1), "", 1 << 20).start(); break;
		default: kept.get(3);
		}
	}
}`
	dir := folderOf(t, "Main.java", java,
		"sum.go", "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"go\") }",
		"huge.cpp", "#include <new>\nchar *volatile p; int main(int n, char **) { p = new char[(long)n << 60]; }",
		"huge.py", "x = [0] * (1 << 50)",
		"raise.py", "try: {}[1]\nexcept KeyError: 1 // 0",
		"thread.py", "import threading\nthreading.Thread(target=lambda: [][1]).start()",
		"fstat.py", "import os\nos.write(1, os.read(0, os.fstat(0).st_size))")
	cases := []struct {
		text    string
		verdict harness.Verdict
		want    string
	}{
		{"Main.java recurse", "", "1000000"},
		{"Main.java garbage", "", ""},
		{"Main.java allocate", harness.MemoryLimit, "OutOfMemoryError"},
		{"Main.java throw", harness.RuntimeError, "IndexOutOfBoundsException"},
		{"Main.java thread", harness.RuntimeError, "StackOverflowError"},
		{"thread.py", harness.RuntimeError, "a thread crashed: IndexError"},
		{"sum.go", "", "go"},
		{"huge.cpp", harness.MemoryLimit, "bad_alloc"},
		{"huge.py", harness.MemoryLimit, "MemoryError"},
		{"raise.py", harness.RuntimeError, "exit status 1: ZeroDivisionError"},
		{"fstat.py", "", "input"},
	}
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		for _, c := range cases {
			t.Run(c.text, func(t *testing.T) {
				if got := solve(t, build(t, w, program.Source{Text: c.text, Dir: dir}), "input"); c.verdict == "" {
					wantOutput(t, got, c.want)
				} else {
					wantVerdict(t, got, c.verdict, c.want)
				}
			})
		}
	})
}

func TestSlowEverySourceOfRandomnessIsTakenOver(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"library.c", "library.cpp", "library.py", "stand-in.cpp", "arrays.py"} {
		t.Run(name, func(t *testing.T) {
			config := program.Config{Plain: name == "library.c"}
			if name == "arrays.py" {
				config.Languages = map[string]program.Language{"python": {Compiler: pythonWithNumpy(t)}}
			}
			g := takeOver(t, name, config)
			inputs := g.inputs(t, 1, 3)
			if again := g.inputs(t, 1, 3); !slices.Equal(inputs, again) {
				t.Fatalf("one seed gave %q and then %q", inputs, again)
			}
			lines := strings.Split(inputs[0]+inputs[1]+inputs[2]+g.inputs(t, 2, 1)[0], "\n")
			if countDistinct(lines) != len(lines) {
				t.Errorf("a line repeats in %q", lines)
			}
			best, _, _ := g.minimized(t, anyPrintedInput)
			for line := range strings.Lines(best) {
				if source, values, _ := strings.Cut(line, " "); !strings.HasPrefix(source, "clock:") && strings.Trim(values, "0. \r\n") != "" {
					t.Errorf("%s is minimized to %s", source, values)
				}
			}
			if !g.Steerable() {
				t.Errorf("it is not steerable: %q", g.notices)
			}
		})
	}
}

func pythonWithNumpy(t *testing.T) string {
	t.Helper()
	for _, python := range []string{"/usr/bin/python3", "python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatal("NumPy is not installed")
	}
	t.Skip("NumPy is not installed")
	return ""
}

func TestSlowWarmPyPy(t *testing.T) {
	t.Parallel()
	need(t, "pypy3")
	dir, table := pythonZoo(t)
	table = slices.DeleteFunc(table, func(row likeness) bool {
		return !slices.Contains([]string{"globals.py", "open0.py", "atexit.py", "raise.py"}, row.text)
	})
	wantAlike(t, program.Config{Languages: map[string]program.Language{"pypy": {Extensions: []string{".py"}}}}, dir, table)
}

func TestSlowSavingASourceDoesNotChangeTheProgram(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	python := []string{
		"src/sol.py", "import os, word\nprint(word.WORD + open(os.path.dirname(__file__) + '/../data/end.txt').read(), end='')\nassert input() != 'crash'",
		"src/word.py", "WORD = 'ol'", "data/end.txt", "d",
	}
	config := program.Config{Languages: map[string]program.Language{"shell": {Extensions: []string{".shell"}, Run: "sh {source}"}}}
	for text, files := range map[string][]string{
		"src/sol.py":         python,
		"python3 src/sol.py": python,
		"sol.js":             {"sol.js", "process.stdout.write(require('./word'))", "word.js", "module.exports = 'old'"},
		"sol.shell":          {"sol.shell", `. "${0%/*}/word.shell"`, "word.shell", "printf old"},
		"./sol":              {"sol", "#!/bin/sh\nprintf old"},
	} {
		t.Run(text, func(t *testing.T) {
			eachRunner(t, config, func(t *testing.T, w *program.Workspace) {
				dir := folderOf(t, files...)
				p := build(t, w, program.Source{Text: text, Dir: dir})
				wantOutput(t, solve(t, p, "x"), "old")
				if len(files) > 2 {
					overwrite(t, dir, files[2])
					wantOutput(t, solve(t, p, "x"), "old")
				}
				overwrite(t, dir, files[0])
				wantOutput(t, solve(t, p, "x"), "old")
				if !strings.HasSuffix(text, ".py") {
					return
				}
				if got := solve(t, p, "crash").Stderr; !strings.Contains(got, `File "`+filepath.Join(dir, files[0])+`", line 3`) {
					t.Errorf("the traceback does not name the user's file:\n%s", got)
				}
			})
		})
	}
}

func TestSlowASanitizedRunNamesTheUsersLine(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.cpp", `#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <vector>
int main() {
	int act = getchar();
	std::vector<int> empty;
	if (act == 's') *(volatile int *)(long)(act + 4000 - 3) = 1;
	if (act == 'a') abort();
	assert(act != 'f');
	if (act == 'l') return empty[act];
	if (act == 't') return empty.at(act);
	return 1 / (act - 'd');
}`)
	solver := build(t, open(t, program.Config{Plain: true}), program.Source{Text: "a.cpp", Dir: dir}).Solver()
	for act, want := range map[string]string{
		"s": "a.cpp:8: SEGV", "a": "a.cpp:9: abort", "f": "a.cpp:10: Assertion", "l": "a.cpp:11: Assertion",
		"t": "a.cpp:12: terminate called", "d": "a.cpp:13: division by zero",
	} {
		got, err := solver.Sanitized(t.Context(), job{Input: act, TimeLimit: patient, Confirming: true})
		wantError(t, err, "")
		wantVerdict(t, got, harness.RuntimeError, want)
	}
}

func TestSlowOddPathsAndTwoMains(t *testing.T) {
	t.Parallel()
	need(t, "javac")
	need(t, "gcc")
	main := func(word string) string {
		return `public class Main { public static void main(String[] a) { System.out.print("` + word + `"); } }`
	}
	dir := folderOf(t, `it's "对拍"/a b.c`, echoInC(""), "sol.java", main("sol"), "brute.java", main("brute"))
	programs, err := open(t, tight).Build(t.Context(),
		program.Source{Text: `it's "对拍"/a b.c`, Dir: dir}, program.Source{Text: "sol.java", Dir: dir}, program.Source{Text: "brute.java", Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"7", "sol", "brute"} {
		wantOutput(t, solve(t, programs[i], "7"), want)
	}
}

func TestSlowProgramsThatUseFiles(t *testing.T) {
	t.Parallel()
	const reopen = `freopen("a.in", "r", stdin); freopen("a.out", "w", stdout);`
	cases := []struct{ title, name, text, in, out string }{
		{title: "freopen", name: "a.c", text: echoInC(reopen)},
		{title: "switched off", name: "a.c", text: echoInC("#ifdef LOCAL\n" + reopen + `freopen("/home/me/in.txt", "r", stdin);` + "\n#endif")},
		{title: "comment", name: "a.py", text: "# open('/home/me/in.txt')\nprint(input(), end='')"},
		{title: "folders", name: "a.c", text: echoInC(`freopen("../../data/x", "r", stdin); freopen("out/y", "w", stdout);`)},
		{title: "macro", name: "a.c", text: echoInC("#define IO(x) freopen(#x\".in\", \"r\", stdin), freopen(#x\".out\", \"w\", stdout)\nIO(cow);")},
		{title: "logs", name: "a.c", text: echoInC(`freopen("res", "w", stderr); fputs("?", stderr); fputs("?", fopen("graph.dot", "w"));`)},
		{title: "header", name: "a.c", text: "#include \"io.h\"\n" + echoInC(`io("a.in");`)},
		{title: "UTF-16", name: "a.py", text: "\xff\xfe" + strings.Join(strings.Split("print(open('a.in').read(), end='')", ""), "\x00") + "\x00"},
		{title: "at home", name: "a.py", text: "import os\nif os.path.exists('a.in'): print('read', open('a.in'))\nprint(input(), end='')"},
		{title: "one name", name: "a.py", text: "import sys\ns = 'RGB'\ndef i(s): sys.stdin = open(s)\ndef o(s): sys.stdout = open(s, 'w')\nprint(input(), end='')"},
		{title: "fstream", name: "a.cpp", text: "#include <fstream>\nint main() { std::ifstream i(\"p\"); std::ofstream o; o.open(\"q\"); int n; i >> n; o << n; }"},
		{title: "chatty", name: "a.py", text: "print('debug')\nopen('cow.out', 'w').write(open('cow.in').read())"},
		{title: "table", name: "a.py", text: "assert open('primes.txt').read() == '2 3 5'\nprint(input(), end='')", in: "-"},
		{title: "old sample", name: "a.py", text: "print(open('primes.txt').read(), end='')"},
		{title: "scratch", name: "a.py", text: "import os\nassert not os.listdir() and os.listdir(os.environ['TMPDIR']) == ['work']\nos.mkdir(os.environ['TMPDIR'] + '/d')\nopen('t', 'w').write(input())\nprint(open('t').read(), end='')"},
		{title: "given", name: "a.py", text: "print(0)\nopen(chr(121), 'w').write(open(chr(120)).read())", in: "x", out: "y"},
		{title: "unreached", name: "a.py", text: "if 0: open('/home/me/in.txt')\nprint(input(), end='')", in: "-"},
		{title: "java", name: "Main.java", text: `import java.io.*;
public class Main { public static void main(String[] a) throws Exception {
	try (PrintWriter out = new PrintWriter(new File("b.txt"))) { out.print(new java.util.Scanner(new File("a.txt")).next()); }
} }`},
	}
	files := []string{"a.in", "mine", "primes.txt", "2 3 5", "io.h", "#include <stdio.h>\n#define io(name) freopen(name, \"r\", stdin)"}
	for i, c := range cases {
		cases[i].name = strings.ReplaceAll(c.title, " ", "_") + "_" + c.name
		files = append(files, cases[i].name, c.text)
	}
	dir := folderOf(t, files...)
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		for _, c := range cases {
			t.Run(c.title, func(t *testing.T) {
				p := build(t, w, program.Source{Text: c.name, Dir: dir, InputFile: c.in, OutputFile: c.out})
				var workers sync.WaitGroup
				for worker := range 2 {
					workers.Go(func() {
						for _, input := range []string{fmt.Sprint(1000 + worker), fmt.Sprint(worker)} {
							wantOutput(t, solve(t, p, input), input)
						}
					})
				}
				workers.Wait()
				if text, _ := os.ReadFile(filepath.Join(dir, "a.in")); string(text) != "mine" {
					t.Errorf("the user's a.in became %q", text)
				}
			})
		}
	})
}

func TestSlowJavaOverflowChecks(t *testing.T) {
	t.Parallel()
	need(t, "javac")
	w := open(t, program.Config{})
	runBoth := func(argument string) (plain, checked outcome) {
		p := build(t, w, program.Source{Text: "testdata/Arithmetic.java " + argument, Role: program.Reference})
		checked, err := new(program.Judging).Reference(p).Sanitized(t.Context(), harness.Job[string, string]{})
		if err != nil {
			t.Fatal(err)
		}
		return solve(t, p, ""), checked
	}
	plain, checked := runBoth("")
	wantOutput(t, checked, plain.Output)
	for argument, line := range map[string]int{"product": 29, "boxed": 30, "cell": 31, "narrowed": 32, "lambda": 25} {
		plain, checked := runBoth(argument)
		wantVerdict(t, plain, "", "")
		wantVerdict(t, checked, harness.RuntimeError, fmt.Sprintf("Arithmetic.java:%d: integer overflow", line))
	}
}
