package program_test

import (
	"testing"

	"github.com/duipai/duipai/harness/program"
)

func TestMisusedPassesAreTheCheckersFault(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	w := open(t, tight)
	for status, want := range map[string]string{"42": "more than 100 passes", "43": "only 42 asks for another pass"} {
		dir := folderOf(t, "judge", "#!/bin/sh\necho 3 > \"$3\"nextpass.in\nexit "+status)
		judging := program.Judging{Checker: build(t, w, program.Source{Text: "judge", Dir: dir, Role: program.Checker}), Protocol: program.Kattis}
		_, err := judging.Candidate(zoo(t, w, program.Candidate, "double")).Launch(t.Context(), job{Input: "3"})
		wantError(t, err, want)
	}
}
