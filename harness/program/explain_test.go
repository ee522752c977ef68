package program_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func TestAConfirmingInteractionKeepsItsExchange(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	dir := folderOf(t,
		"judge.py", "import sys\nfor i in range(int(open(sys.argv[1]).read())):\n    print(i, flush=True)\n    input()\nprint(end='no')\nsys.exit(1)",
		"sol.py", "for word in iter(input, 'no'): print('got', word, 'x' * 100, flush=True)")
	interactor := build(t, w, program.Source{Text: "judge.py", Dir: dir, Role: program.Interactor})
	solver := build(t, w, program.Source{Text: "sol.py", Dir: dir}).Against(interactor, program.Testlib)
	talk := func(rounds string, confirming bool) string {
		got, err := solver.Launch(t.Context(), job{Input: rounds, TimeLimit: patient, Confirming: confirming})
		wantError(t, err, "")
		wantVerdict(t, got, harness.WrongAnswer, "")
		return strings.ReplaceAll(got.Exchange, " "+strings.Repeat("x", 100), "")
	}
	if got := talk("2", true); got != "< 0\n> got 0\n< 1\n> got 1\n< no\n" {
		t.Errorf("got %q", got)
	}
	if got := talk("2", false); got != "" {
		t.Errorf("a run that confirms nothing recorded %q", got)
	}
	got := talk("900", true)
	if !strings.HasPrefix(got, "< 0\n") || !strings.Contains(got, "left out") || !strings.HasSuffix(got, "> got 899\n< no\n") || len(got) > 30_000 {
		t.Errorf("got %d bytes, ending in %q", len(got), got[max(len(got)-50, 0):])
	}
}

func TestACrashNamesTheUsersLine(t *testing.T) {
	t.Parallel()
	w := open(t, program.Config{Plain: true})
	dir := folderOf(t,
		"sol.py", "import helper\nhelper.parse()", "helper.py", "import json\ndef parse():\n    json.loads('')",
		"sol.java", "public class Main {\npublic static void main(String[] a) {\nInteger.parseInt(\"x\"); } }")
	for name, want := range map[string]string{"sol.py": "(at helper.py:3)", "sol.java": "(at sol.java:3)"} {
		wantVerdict(t, solve(t, build(t, w, program.Source{Text: name, Dir: dir}), ""), harness.RuntimeError, want)
	}
}
