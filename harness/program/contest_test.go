//go:build published

package program_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// TestContestSolutionsAreTheSameWarm runs the submissions of the Kattis packages in the folder
// DUIPAI_PACKAGES, warm and as ordinary processes, on an even sample of their own tests.
func TestContestSolutionsAreTheSameWarm(t *testing.T) {
	const mostTests, limit = 15, 500 * time.Millisecond
	sources, _ := filepath.Glob(filepath.Join(os.Getenv("DUIPAI_PACKAGES"), "*", "submissions", "*", "*"))
	sources = slices.DeleteFunc(sources, func(path string) bool {
		return !slices.Contains([]string{".c", ".cc", ".cpp", ".py"}, filepath.Ext(path))
	})
	if len(sources) == 0 {
		t.Skip("DUIPAI_PACKAGES names no folder of packages")
	}
	var solutions, served, runs, inPlace, byChance int64
	for _, source := range sources {
		tests, _ := filepath.Glob(filepath.Join(source, "..", "..", "..", "data", "*", "*.in"))
		w := open(t, program.Config{})
		w.SkipAudits()
		built, err := w.Build(t.Context(), program.Source{Text: source})
		if err != nil || len(tests) == 0 {
			t.Logf("%s is left out: %.80v", source, err)
			continue
		}
		p, count := built[0], min(len(tests), mostTests)
		for i := range count {
			test := tests[i*len(tests)/count]
			input, err := os.ReadFile(test)
			wantError(t, err, "")
			run := func(plain bool) (result string, timedOut bool) {
				got, err := p.Solver().Launch(t.Context(), job{Input: string(input), TimeLimit: limit, Confirming: plain})
				wantError(t, err, "")
				return strings.Join([]string{string(got.Verdict), got.Output}, "\n"), got.Verdict == harness.TimeLimit
			}
			before := p.RunsInPlace()
			warm, timedOut := run(false)
			runs, inPlace = runs+1, inPlace+min(p.RunsInPlace()-before, 1)
			if timedOut {
				continue
			}
			plain, timedOut := run(true)
			if warm == plain || timedOut {
				continue
			}
			steady := true
			for range 3 {
				time.Sleep(time.Second) // it may seed itself from the clock
				again, _ := run(true)
				steady = steady && again == plain
			}
			if steady {
				t.Errorf("%s on %s: warm gave %.100q, and plain %.100q", source, test, warm, plain)
			} else {
				byChance++
			}
		}
		solutions, served = solutions+1, served+min(p.RunsInPlace(), 1)
		wantError(t, w.Close(), "")
	}
	t.Logf("%d of %d solutions and %d of %d runs were served in place; %d runs differed between ordinary processes too", served, solutions, inPlace, runs, byChance)
}
