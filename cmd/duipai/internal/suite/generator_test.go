//go:build slow

package suite

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/program"
)

var generatorSeeds = flag.Int("generator-seeds", 0, "minimize this many failures of every generator program, and not just a sample")

// sampled are the generators of an ordinary run. The others take longer to build or to start.
var sampled = []string{
	"knapsack.rand.cpp", "tree.product.cpp", "grid.wide.cpp", "queries.rand.cpp", "multitest.rand.cpp",
	"permutation.mt.cpp", "sentinel.py",
}

// tally counts the minimizations of one generator or of all.
type tally struct{ runs, fewest, launches, solves int }

func TestSlowGeneratorProgramsReachTheFewestTokens(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/generators.txtar")
	if err != nil {
		t.Fatal(err)
	}
	seeds := *generatorSeeds
	if seeds == 0 {
		seeds = 1
		archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return !slices.Contains(sampled, f.Name) })
		t.Setenv("DUIPAI_CACHE", t.TempDir())
		t.Setenv("DUIPAI_PRECOMPILE", "0")
	}
	var all tally
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			name, _, _ := strings.Cut(file.Name, ".")
			b := bugs[slices.IndexFunc(bugs, func(b bug) bool { return b.name == name })]
			one := minimizeFailures(t, b, buildGenerator(t, file), seeds)
			t.Logf("%d of %d have the fewest tokens, after %d launches and %d solver calls each",
				one.fewest, one.runs, one.launches/one.runs, one.solves/one.runs)
			all = tally{all.runs + one.runs, all.fewest + one.fewest, all.launches + one.launches, all.solves + one.solves}
		})
	}
	if all.runs > 0 {
		t.Logf("in all, %d of %d, after %d launches and %d solver calls each", all.fewest, all.runs, all.launches/all.runs, all.solves/all.runs)
	}
	if all.fewest*100 < all.runs*80 {
		t.Errorf("only %d of %d results have the fewest tokens", all.fewest, all.runs)
	}
}

func buildGenerator(t *testing.T, file txtar.File) gopter.Gen {
	tool := map[string]string{".cpp": "g++", ".py": "python3"}[filepath.Ext(file.Name)]
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%s is not installed", tool)
	}
	path := filepath.Join(t.TempDir(), file.Name)
	if err := os.WriteFile(path, file.Data, 0o600); err != nil {
		t.Fatal(err)
	}
	w, err := program.Open(program.Config{Notify: func(message string) { t.Error(message) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	built, err := w.Build(t.Context(), program.Source{Text: path, Role: program.Generator})
	if err != nil {
		t.Fatal(err)
	}
	return built[0].Generator()
}

// minimizeFailures minimizes the first failure of each seed, with no further seeds and no validator.
func minimizeFailures(t *testing.T, b bug, g gopter.Gen, seeds int) (sum tally) {
	var launches atomic.Int64
	counted := gen.Custom(func(s *gen.Source) string { launches.Add(1); return gen.Draw[string](s, g) })
	drawer := gen.NewDrawer[string](g)
	defer drawer.Close()
	fails := func(_ context.Context, input string) bool {
		if !b.valid(input) {
			t.Errorf("invalid input %q", input)
			return false
		}
		return b.fails(input)
	}
	for seed := range uint64(seeds) {
		for origin := (gen.Case{Seed: seed}); ; origin.Index++ {
			input, err := drawer.Draw(t.Context(), origin)
			if err != nil || origin.Index > 1000 {
				t.Fatalf("no failure by case %d: %v", origin.Index, err)
			}
			if !fails(t.Context(), input) {
				continue
			}
			best, solves := gen.Minimizer[string]{Gen: counted, Origin: &origin, Fails: fails}.Minimize(t.Context(), input)
			if !fails(t.Context(), best) {
				t.Errorf("seed %d ends at %q, which passes", seed, best)
			}
			if b.fewest(best) {
				sum.fewest++
			} else {
				t.Logf("seed %d ends at %q", seed, best)
			}
			sum.runs, sum.solves = sum.runs+1, sum.solves+solves
			break
		}
	}
	sum.launches = int(launches.Load())
	return sum
}
