package program_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/harness/program"
)

// echoInC copies a number, after some opening lines.
func echoInC(opening string) string {
	return "#include <stdio.h>\nint main(void) {\n" + opening + "\nint n = -1; if (scanf(\"%d\", &n)) printf(\"%d\", n); }"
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
