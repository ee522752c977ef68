package program_test

import (
	"strings"
	"testing"

	"github.com/duipai/duipai/harness/program"
)

// A likeness is a program that must behave the same warm and plain.
type likeness struct {
	text     string // the Source's
	want     string // part of the output or the detail, for the input "3 4\n"
	fallback string // part of the notice that it is not served; "" if it must be
}

// wantAlike runs each program on several inputs in one slot, so that state left by a run would show in the next.
func wantAlike(t *testing.T, config program.Config, dir string, table []likeness) {
	t.Helper()
	for _, row := range table {
		t.Run(row.text, func(t *testing.T) {
			fallback := ""
			config.Notify = func(message string) {
				if strings.Contains(message, "ordinary processes") {
					fallback += message
				}
			}
			p := build(t, open(t, config), program.Source{Text: row.text, Dir: dir})
			for i, input := range []string{"3 4\n", "10 20\n", "5 6", "3 4\n"} {
				warm := solve(t, p, input)
				plain, err := p.Solver().Launch(t.Context(), job{Input: input, TimeLimit: patient, Confirming: true})
				wantError(t, err, "")
				if warm.Verdict != plain.Verdict || warm.Output != plain.Output || warm.Detail != plain.Detail {
					t.Errorf("run %d: warm gave %+v, and plain %+v", i, warm, plain)
				}
				if i == 0 && !strings.Contains(warm.Output+warm.Detail, row.want) {
					t.Errorf("got %+v, want %q", warm, row.want)
				}
			}
			// A server may be given up only after several bad runs, and not every run above went to it.
			for more := 0; more < 8 && row.fallback != "" && fallback == ""; more++ {
				solve(t, p, "3 4\n")
			}
			if (fallback == "") != (row.fallback == "") || !strings.Contains(fallback, row.fallback) {
				t.Errorf("got the notice %q, want %q", fallback, row.fallback)
			}
		})
	}
}
