package program_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

var protocols = map[string]program.Protocol{"testlib": program.Testlib, "kattis": program.Kattis}

func judge(t *testing.T, w *program.Workspace, role program.Role, args string) *program.Program {
	t.Helper()
	return build(t, w, program.Source{Text: "judge.c " + args, Dir: "testdata", Role: role})
}

func TestCheckersGetTheirFiles(t *testing.T) {
	t.Parallel()
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		for name, protocol := range protocols {
			check := judge(t, w, program.Checker, name+" check").Checker(protocol)
			for _, c := range [][2]string{{"123456", "found 123456"}, {"7", "found 7"}, {"6", ""}, {"", "found -99"}} {
				if complaint, err := check(t.Context(), "3", "6", c[0]); complaint != c[1] || err != nil {
					t.Errorf("%s on %q: got %q, %v; want %q", name, c[0], complaint, err, c[1])
				}
			}
		}
	})
}

func TestWhatAStatusMeans(t *testing.T) {
	t.Parallel()
	const accepts, rejects, breaks = "accepts", "rejects", "breaks"
	w := open(t, tight)
	// For a testlib checker, Kattis checker, testlib validator and Kattis validator.
	for script, want := range map[string][4]string{
		"exit 0":      {accepts, breaks, accepts, rejects},
		"exit 1":      {rejects, breaks, breaks, rejects},
		"exit 2":      {rejects, breaks, breaks, rejects},
		"exit 3":      {breaks, breaks, rejects, rejects},
		"exit 4":      {rejects, breaks, breaks, rejects},
		"exit 7":      {breaks, breaks, breaks, rejects},
		"exit 8":      {rejects, breaks, breaks, rejects},
		"exit 42":     {breaks, accepts, breaks, accepts},
		"exit 43":     {breaks, rejects, breaks, rejects},
		"kill -6 $$":  {breaks, breaks, breaks, rejects},
		"print('WA')": {accepts, breaks, accepts, rejects},
		"assert 0":    {breaks, breaks, breaks, rejects},
		"misspelt(1)": {breaks, breaks, breaks, breaks},

		"import sys; sys.stderr.write('partially correct (0) no marks')": {rejects, breaks, accepts, rejects},
		"import threading; threading.Thread(target=next).start()":        {breaks, breaks, breaks, rejects},
	} {
		name := "judge.py"
		if strings.HasPrefix(script, "exit") || strings.HasPrefix(script, "kill") {
			name, script = "judge", "#!/bin/sh\n"+script
			need(t, "sh")
		}
		dir := folderOf(t, name, script)
		for i, role := range []program.Role{program.Checker, program.Checker, program.Validator, program.Validator} {
			p, protocol := build(t, w, program.Source{Text: name, Dir: dir, Role: role}), program.Protocol(i%2)
			var complaint string
			var err error
			canonical := "input"
			if role == program.Checker {
				complaint, err = p.Checker(protocol)(t.Context(), "input", "", "")
			} else {
				canonical, complaint, err = p.Validator(protocol)(t.Context(), "input")
			}
			got := map[string]bool{
				accepts: err == nil && complaint == "" && canonical == "input",
				rejects: err == nil && complaint != "",
				breaks:  err != nil && complaint == "" && strings.Contains(err.Error(), role.String()+" "+name),
			}
			if !got[want[i]] {
				t.Errorf("%q as %s %d: got %q, %v; want that it %s", script, role, protocol, complaint, err, want[i])
			}
		}
	}
}

func TestWhoIsBlamedInAnInteraction(t *testing.T) {
	t.Parallel()
	cases := []struct {
		solver, interactor string
		verdict            harness.Verdict
		detail, err        string
	}{
		{"double", "talk", "", "", ""},
		{"right-then read", "talk", "", "", ""},
		{"right-then read", "close", "", "", ""},
		{"wrong-then abort", "talk", harness.WrongAnswer, "found -1", ""},
		{"wrong-then read", "talk", harness.WrongAnswer, "found -1", ""},
		{"wrong-then read", "close", harness.WrongAnswer, "found -1", ""},
		{"wrong-then write", "talk", harness.WrongAnswer, "found -1", ""},
		{"wrong-then sleep", "talk", harness.WrongAnswer, "found -1", ""},
		{"exit 0", "talk", harness.WrongAnswer, "found -99", ""},
		{"segfault", "talk", harness.RuntimeError, "SIGSEGV", ""},
		{"segfault", "fragile", harness.RuntimeError, "SIGSEGV", ""},
		{"right-then abort", "talk", harness.RuntimeError, "SIGABRT", ""},
		{"right-then sleep", "talk", harness.TimeLimit, "", ""},
		{"right-then write", "talk", harness.OutputLimit, "", ""},
		{"unflushed", "talk", harness.TimeLimit, "flush", ""},
		{"unflushed", "fragile", harness.TimeLimit, "flush", ""},
		{"double", "crash", "", "", "the interactor judge.c"},
		{"exit 0", "fragile", "", "", "the interactor judge.c"},
	}
	for name, protocol := range protocols {
		w := open(t, tight)
		for _, c := range cases {
			t.Run(name+"/"+c.solver+"/"+c.interactor, func(t *testing.T) {
				solver := zoo(t, w, program.Candidate, c.solver).Against(judge(t, w, program.Interactor, name+" "+c.interactor), protocol)
				limit := patient
				if c.verdict == harness.TimeLimit {
					limit = hasty
				}
				got, err := solver.Launch(t.Context(), job{Input: "3", Expected: "6", TimeLimit: limit})
				wantError(t, err, c.err)
				if err == nil {
					wantVerdict(t, got, c.verdict, c.detail)
				}
				if err == nil && c.verdict == "" && protocol == program.Testlib {
					wantOutput(t, got, "1 query")
				}
			})
		}
	}
}

func TestAStuckInteractorIsNotTheSolversFault(t *testing.T) {
	t.Parallel()
	w := open(t, program.Config{MemoryLimit: tight.MemoryLimit, TimeLimit: hasty})
	interactor := judge(t, w, program.Interactor, "testlib hang")
	interactor.SetTimeLimit(hasty)
	solver := zoo(t, w, program.Candidate, "double").Against(interactor, program.Testlib)
	_, err := solver.Launch(t.Context(), job{Input: "3", Expected: "6"})
	wantError(t, err, "the interactor judge.c testlib hang failed: took over")
}

func TestASolverSeesTheInteractorCloseItsOutput(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	dir := folderOf(t, "judge.py", "import os\nos.write(1, b'7')\nos.close(1)\nos._exit(input() != '7')")
	interactor := build(t, w, program.Source{Text: "judge.py", Dir: dir, Role: program.Interactor})
	solver := zoo(t, w, program.Candidate, "copy").Against(interactor, program.Testlib)
	for _, confirming := range []bool{false, true} {
		got, err := solver.Launch(t.Context(), job{TimeLimit: hasty, Confirming: confirming})
		wantError(t, err, "")
		wantOutput(t, got, "")
	}
}
