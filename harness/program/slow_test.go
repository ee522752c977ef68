//go:build slow

package program_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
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
