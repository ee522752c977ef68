package program_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// unpack writes out an archive's files, and lists those whose first line says what they print.
func unpack(t *testing.T, name string) (dir string, table []likeness) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for _, file := range archive.Files {
		files = append(files, file.Name, string(file.Data))
		line, _, _ := strings.Cut(string(file.Data), "\n")
		if want, ok := strings.CutPrefix(line, "# "); ok {
			table = append(table, likeness{text: file.Name, want: want})
		}
	}
	return folderOf(t, files...), table
}

func pythonZoo(t *testing.T) (dir string, table []likeness) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has fork servers")
	}
	return unpack(t, "warm_python.txtar")
}

func TestPythonThatCannotBeServed(t *testing.T) {
	t.Parallel()
	dir, _ := pythonZoo(t)
	config := program.Config{Languages: map[string]program.Language{"python": {Flags: []string{"-I"}}}}
	wantAlike(t, config, dir, []likeness{{"closed.py", "3 4", "flag -I"}})
}

// wantSameStderr compares crash reports, in which no frame of ours may show.
func wantSameStderr(t *testing.T, p *program.Program) {
	t.Helper()
	plain, err := p.Solver().Launch(t.Context(), job{Input: "3 4", TimeLimit: patient, Confirming: true})
	wantError(t, err, "")
	if warm := solve(t, p, "3 4"); warm.Stderr != plain.Stderr || plain.Stderr == "" {
		t.Errorf("warm wrote\n%s\nand plain\n%s", warm.Stderr, plain.Stderr)
	}
}

func TestWarmPythonTracebacks(t *testing.T) {
	t.Parallel()
	dir, _ := pythonZoo(t)
	for _, name := range []string{"raise.py", "exit-text.py"} {
		wantSameStderr(t, build(t, open(t, program.Config{}), program.Source{Text: name, Dir: dir}))
	}
}

func TestWarmPythonReseeds(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.py", "import random\nprint(random.getrandbits(64))")
	p := build(t, open(t, program.Config{}), program.Source{Text: "a.py", Dir: dir})
	if first, second := solve(t, p, ""), solve(t, p, ""); first.Output == second.Output {
		t.Errorf("both runs printed %q", first.Output)
	}
}

func TestWarmPythonGeneratesThePlainInputs(t *testing.T) {
	t.Parallel()
	path := filepath.Join(folderOf(t, "gen.py", `import datetime, os, queue, statistics, sys, threading
from random import *
from time import time
print(sys.argv[1:], __name__, randint(1, 10**9), random(), time(), os.getpid(), os.urandom(4), Random().random(), queue.time())`), "gen.py")
	served := takeOverFile(t, path, program.Config{})
	warm, plain := served.inputs(t, 1, 4), takeOverFile(t, path, program.Config{Plain: true}).inputs(t, 1, 4)
	if !slices.Equal(warm, plain) || countDistinct(warm) != 4 || len(served.notices) > 0 {
		t.Errorf("warm gave %q, and plain %q; notices: %q", warm, plain, served.notices)
	}
}

// wantLimitsHeld takes a program that misbehaves as its input says, and otherwise prints "fine".
func wantLimitsHeld(t *testing.T, source program.Source) {
	t.Helper()
	config := tight
	config.Notify = func(message string) { t.Error(message) }
	p := build(t, open(t, config), source)
	for _, c := range []struct {
		input   string
		verdict harness.Verdict
	}{{"spin", harness.TimeLimit}, {"sleep", harness.TimeLimit}, {"flood", harness.OutputLimit}, {"allocate", harness.MemoryLimit}} {
		limit := patient
		if c.verdict == harness.TimeLimit {
			limit = hasty
		}
		got, err := p.Solver().Launch(t.Context(), job{Input: c.input, TimeLimit: limit})
		wantError(t, err, "")
		wantVerdict(t, got, c.verdict, "")
		wantOutput(t, solve(t, p, "behave"), "fine")
	}
}

func TestWarmPythonLimits(t *testing.T) {
	t.Parallel()
	wantLimitsHeld(t, program.Source{Text: "a.py", Dir: folderOf(t, "a.py", `import time
act, end = input(), time.time() + 20
while act == "spin" and time.time() < end: pass
if act == "sleep": time.sleep(20)
if act == "flood": print("x" * (8 << 20))
if act == "allocate": kept = b"x" * (256 << 20); time.sleep(1)
print(end="fine")`)})
}
