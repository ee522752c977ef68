package program_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/duipai/duipai/harness/program"
)

// echoInC copies a number, after some opening lines.
func echoInC(opening string) string {
	return "#include <stdio.h>\nint main(void) {\n" + opening + "\nint n = -1; if (scanf(\"%d\", &n)) printf(\"%d\", n); }"
}

func TestProgramsThatUseFiles(t *testing.T) {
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

func TestAnOutputFileIsNotReadTwice(t *testing.T) {
	t.Parallel()
	var notices []string
	w := open(t, program.Config{Notify: func(message string) { notices = append(notices, message) }})
	p := build(t, w, program.Source{Text: "a.py", Dir: folderOf(t, "a.py", "if input() == 'write': open('a.out', 'a').write('x')")})
	for _, c := range [][2]string{{"write", "x"}, {"rest", ""}, {"write", "x"}} {
		wantOutput(t, solve(t, p, c[0]), c[1])
	}
	if !slices.Equal(notices, []string{"a.py writes its output to a.out"}) {
		t.Errorf("got notices %q", notices)
	}
}

func TestAFileThatLosesToStandardOutputIsNoticed(t *testing.T) {
	t.Parallel()
	var notices string
	w := open(t, program.Config{Notify: func(message string) { notices += message }})
	p := build(t, w, program.Source{Text: "a.py", Dir: folderOf(t, "a.py", "open('1.txt', 'w').write('7')\nprint('done')")})
	if wantOutput(t, solve(t, p, ""), "done\n"); !strings.Contains(notices, "prints and also writes files") {
		t.Errorf("got the notices %q", notices)
	}
}

func TestFilesThatCannotWork(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	w := open(t, tight)
	dir := folderOf(t, "a.c", echoInC(`freopen("/home/me/in.txt", "r", stdin);`), "check.py", "open('user_out')",
		"two.py", "for name in 'ab': open(name, 'w').write('x')")
	_, err := build(t, w, program.Source{Text: "a.c", Dir: dir}).Solver().Launch(t.Context(), job{Input: "1\n", TimeLimit: patient})
	wantError(t, err, "opens /home/me/in.txt, which all workers would share")
	_, err = w.Build(t.Context(), program.Source{Text: "a.c", Dir: dir, InputFile: "/home/me/in.txt"})
	wantError(t, err, "use a relative name")
	_, err = build(t, w, program.Source{Text: "check.py", Dir: dir, Role: program.Checker}).Checker(program.Testlib)(t.Context(), "1", "1", "1")
	wantError(t, err, "opens user_out, but a checker")
	_, err = build(t, w, program.Source{Text: "two.py", Dir: dir}).Solver().Launch(t.Context(), job{TimeLimit: patient})
	wantError(t, err, "writes a and b; name one")
}
