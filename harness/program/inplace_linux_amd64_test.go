package program_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// unaudited opens a workspace in which nothing but the runners themselves can put a leftover right.
func unaudited(t *testing.T, config program.Config) *program.Workspace {
	w, notices := noticed(t, config)
	w.SkipAudits()
	t.Cleanup(func() {
		if len(*notices) > 0 {
			t.Error(*notices)
		}
	})
	return w
}

// wantNoLeftovers runs inputs that repeat, grow and shrink in one slot, and then each as an ordinary process.
func wantNoLeftovers(t *testing.T, p *program.Program, inPlace bool) {
	t.Helper()
	inputs := []string{"3\n", "3\n", "12\n", "4\n", "12\n", "3"}
	var warm []outcome
	for _, input := range inputs {
		warm = append(warm, solve(t, p, input))
	}
	if served := p.RunsInPlace(); inPlace && served < int64(len(inputs)) || !inPlace && served > 0 {
		t.Errorf("%d of %d runs were in place", served, len(inputs))
	}
	plain := map[string]outcome{}
	for i, input := range inputs {
		if _, known := plain[input]; !known {
			got, err := p.Solver().Launch(t.Context(), job{Input: input, TimeLimit: patient, Confirming: true})
			wantError(t, err, "")
			plain[input] = got
		}
		got, want := warm[i], plain[input]
		if got.Output != want.Output || got.Verdict != want.Verdict || got.Detail != want.Detail || got.Stderr != want.Stderr {
			t.Errorf("run %d: warm gave %+v, and plain %+v", i, got, want)
		}
		if want.Output == "" && want.Verdict == "" {
			t.Errorf("run %d shows nothing", i)
		}
	}
}

func TestCPPLeavesNothingForTheNextRun(t *testing.T) {
	t.Parallel()
	w := unaudited(t, program.Config{})
	for inPlace, acts := range map[bool]string{
		true:  "unsynced freopen far data malloc heap realloc stack rounding flags rand clock environment exceptions closed files mapped forgetful",
		false: "signals threads folder umask limit protect reopened freed",
	} {
		for act := range strings.FieldsSeq(acts) {
			t.Run(act, func(t *testing.T) {
				wantNoLeftovers(t, build(t, w, program.Source{Text: "leftovers.cpp " + act + " word", Dir: "testdata"}), inPlace)
			})
		}
	}
}

func TestPythonLeavesNothingForTheNextRun(t *testing.T) {
	t.Parallel()
	need(t, "cc")
	w := unaudited(t, program.Config{})
	dir, table := unpack(t, "leftovers.txtar")
	for _, row := range table {
		t.Run(row.text, func(t *testing.T) {
			wantNoLeftovers(t, build(t, w, program.Source{Text: row.text, Dir: dir}), row.want == "in place")
		})
	}
}

func TestEveryRoleRunsInPlace(t *testing.T) {
	t.Parallel()
	w := unaudited(t, program.Config{})
	dir := folderOf(t,
		"check.c", "#include <stdio.h>\nint main(int n, char **a) { return fgetc(fopen(a[2], \"r\")) != fgetc(fopen(a[3], \"r\")); }",
		"valid.py", "exit(3 * (input() == 'bad'))", "gen.py", "import random\nprint(random.random())")
	checker := build(t, w, program.Source{Text: "check.c", Dir: dir, Role: program.Checker})
	validator := build(t, w, program.Source{Text: "valid.py", Dir: dir, Role: program.Validator})
	generator := takenOver{Program: build(t, w, program.Source{Text: "gen.py", Dir: dir, Role: program.Generator})}
	for _, text := range []string{"good", "bad", "good"} {
		complaint, err := checker.Checker(program.Testlib)(t.Context(), "", "good", text)
		_, fault, validatorErr := validator.Validator(program.Testlib)(t.Context(), text)
		if bad := text == "bad"; (complaint != "") != bad || (fault != "") != bad || err != nil || validatorErr != nil {
			t.Errorf("%s: got %q, %v and %q, %v", text, complaint, err, fault, validatorErr)
		}
	}
	if inputs := generator.inputs(t, 1, 3); countDistinct(inputs) != 3 {
		t.Errorf("got %q", inputs)
	}
	for _, p := range []*program.Program{checker, validator, generator.Program} {
		if p.RunsInPlace() < 3 {
			t.Errorf("%s had %d runs in place", p.Files()[0], p.RunsInPlace())
		}
	}
}

func TestLimitsHoldAfterRunsInPlace(t *testing.T) {
	t.Parallel()
	w := unaudited(t, program.Config{MemoryLimit: 64 * mib, OutputLimit: mib})
	for input, verdict := range map[string]harness.Verdict{"1": harness.TimeLimit, "2": harness.OutputLimit, "3": harness.MemoryLimit, "5": harness.RuntimeError} {
		p := build(t, w, program.Source{Text: "leftovers.cpp misbehave", Dir: "testdata"})
		wantOutput(t, solve(t, p, "7"), "7")
		got, err := p.Solver().Launch(t.Context(), job{Input: input, TimeLimit: hasty})
		wantError(t, err, "")
		wantVerdict(t, got, verdict, "")
		for deadline := time.Now().Add(patient); p.RunsInPlace() < 2; time.Sleep(10 * time.Millisecond) {
			if wantOutput(t, solve(t, p, "8"), "8"); time.Now().After(deadline) {
				t.Fatalf("after %s it is never run in place again", verdict)
			}
		}
	}
}

func TestACancelledRunInPlaceEnds(t *testing.T) {
	t.Parallel()
	p := build(t, unaudited(t, program.Config{}), program.Source{Text: "leftovers.cpp misbehave", Dir: "testdata"})
	wantOutput(t, solve(t, p, "7"), "7")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := p.Solver().Launch(ctx, job{Input: "1", TimeLimit: patient}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if wantOutput(t, solve(t, p, "8"), "8"); p.RunsInPlace() != 2 {
		t.Errorf("%d runs were in place", p.RunsInPlace())
	}
}

// Each input touches other pages, so workers wear out and are replaced on the way.
func TestManyRunsInPlaceStayClean(t *testing.T) {
	t.Parallel()
	const runs = 300
	for act, want := range map[string]string{"far": "0 0", "scattered": "0"} {
		p := build(t, unaudited(t, program.Config{}), program.Source{Text: "leftovers.cpp " + act, Dir: "testdata"})
		for i := range runs {
			wantOutput(t, solve(t, p, fmt.Sprint(1+i*7%101)), want)
		}
		if p.RunsInPlace() < runs {
			t.Errorf("%s: %d runs were in place", act, p.RunsInPlace())
		}
	}
}

func TestABatchStopsAtTheRunThatMisbehaves(t *testing.T) {
	t.Parallel()
	w := unaudited(t, program.Config{MemoryLimit: 64 * mib, OutputLimit: mib})
	for _, bad := range []string{"1", "2", "3", "5"} {
		p := build(t, w, program.Source{Text: "leftovers.cpp misbehave", Dir: "testdata"})
		wantOutput(t, solve(t, p, "7"), "7")
		inputs, passed := []string{"10", "no number", "12", bad, "14"}, map[int]string{}
		p.Solver().LaunchBatch(t.Context(), inputs, func(i int, got outcome) { passed[i] = got.Output })
		if fmt.Sprint(passed) != "map[0:10 2:12]" {
			t.Errorf("with %s in fourth place, these passed: %v", bad, passed)
		}
	}
}

func TestAHangInABatchIsBlamedOnItsOwnCase(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	campaign := harness.Campaign[string, string]{
		Gen: gen.Custom(func(s *gen.Source) string {
			if s.Case().Index == 700 {
				return "1"
			}
			return fmt.Sprint(10 + s.Case().Index)
		}),
		Reference:  harness.Solver[string, string]{Solve: func(_ context.Context, input string) (string, error) { return input, nil }},
		Candidates: []harness.Solver[string, string]{build(t, w, program.Source{Text: "leftovers.cpp misbehave", Dir: "testdata"}).Solver()},
	}
	result, err := campaign.Run(t.Context(), harness.Options{Cases: 2000, Jobs: 2, TimeLimit: hasty / 4, NoShrink: true})
	if err != nil || len(result.Failures) != 1 || result.Failures[0].Input != "1" || result.Failures[0].Verdict != harness.TimeLimit || result.Cases != 701 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAGeneratorPrintsTheSameInABatch(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "gen.py", "import random, sys\nprint(sys.argv[1], random.random())")
	g := takenOver{Program: build(t, unaudited(t, program.Config{}), program.Source{Text: "gen.py", Dir: dir, Role: program.Generator})}
	singly := g.inputs(t, 1, 20)
	cases := make([]gen.Case, len(singly))
	for i := range cases {
		cases[i] = gen.Case{Seed: 1, Index: uint64(i)}
	}
	drawer := gen.NewDrawer[string](g.Generator())
	defer drawer.Close()
	drawer.Expect(cases)
	before := g.RunsInPlace()
	var together []string
	for i, c := range cases {
		text, err := drawer.Draw(t.Context(), c)
		wantError(t, err, "")
		together = append(together, text)
		if i == 0 && g.RunsInPlace() < before+2 {
			t.Error("the first case was made alone")
		}
	}
	if !slices.Equal(singly, together) {
		t.Errorf("got %q, and in a batch %q", singly, together)
	}
}

// In place, a checker's files are not on the disk. However it looks for them, it must find them.
func TestACheckerFindsItsFilesInAnyWay(t *testing.T) {
	t.Parallel()
	w := unaudited(t, program.Config{})
	for _, read := range []string{
		"open(path).read()",
		"open(path, 'r+').read()",
		"os.path.exists(path) and open(path).read()",
		"open(os.path.relpath(path)).read()",
		"'output' in os.listdir(os.path.dirname(path)) and open(path).read()",
		"mmap.mmap(os.open(path, 0), 0, access=mmap.ACCESS_READ)[:].decode()",
	} {
		dir := folderOf(t, "check.py", "import mmap, os, sys\npath = sys.argv[2]\nsys.exit(f'got {"+strings.ReplaceAll(read, "'", `"`)+"}')")
		check := build(t, w, program.Source{Text: "check.py", Dir: dir, Role: program.Checker}).Checker(program.Testlib)
		for _, output := range []string{"first", "2nd"} {
			if complaint, err := check(t.Context(), "in", "answer", output); complaint != "got "+output || err != nil {
				t.Errorf("%s: got %q, %v", read, complaint, err)
			}
		}
	}
}
