package program_test

import (
	"context"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/program"
)

// takenOver is a built generator with what was said about it.
type takenOver struct {
	*program.Program
	notices []string
}

func takeOverFile(t *testing.T, path string, config program.Config) *takenOver {
	t.Helper()
	g := &takenOver{}
	config.Notify = func(message string) { g.notices = append(g.notices, message) }
	g.Program = build(t, open(t, config), program.Source{Text: path, Role: program.Generator})
	return g
}

func takeOver(t *testing.T, name string, config program.Config) *takenOver {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/takeover.txtar")
	if err != nil {
		t.Fatal(err)
	}
	file := archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == name })]
	path := filepath.Join(folderOf(t, name, string(file.Data)), name)
	return takeOverFile(t, path, config)
}

func (g *takenOver) inputs(t *testing.T, seed uint64, count int) []string {
	t.Helper()
	drawer := gen.NewDrawer[string](g.Generator())
	defer drawer.Close()
	inputs := make([]string, count)
	for i := range inputs {
		var err error
		if inputs[i], err = drawer.Draw(t.Context(), gen.Case{Seed: seed, Index: uint64(i)}); err != nil {
			t.Fatal(err)
		}
	}
	return inputs
}

// minimized starts from the first case of seed 1 that fails.
func (g *takenOver) minimized(t *testing.T, m gen.Minimizer[string]) (best string, runs, launches int) {
	t.Helper()
	inputs := g.inputs(t, 1, 3)
	first := slices.IndexFunc(inputs, func(input string) bool { return m.Fails(t.Context(), input) })
	var count atomic.Int64
	inner := g.Generator()
	m.Gen = gen.Custom(func(s *gen.Source) string { count.Add(1); return gen.Draw[string](s, inner) })
	m.Origin = &gen.Case{Seed: 1, Index: uint64(first)}
	best, runs = m.Minimize(t.Context(), inputs[first])
	return best, runs, int(count.Load())
}

func anyInputFails(context.Context, string) bool { return true }

func countDistinct(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}

func TestGeneratorIsSteerableBeforeAnyRecording(t *testing.T) {
	t.Parallel()
	if !takeOver(t, "traps.c", program.Config{}).Steerable() {
		t.Error("a generator that is taken over is not steerable")
	}
}

func TestEditsOnWhichTheGeneratorFailsAreDropped(t *testing.T) {
	t.Parallel()
	g := takeOver(t, "traps.c", program.Config{})
	g.SetTimeLimit(hasty / 4)
	best, _, _ := g.minimized(t, anyPrintedInput)
	if got := strings.Fields(best); !slices.Equal(got, []string{"1", "1", "1"}) || len(g.notices) > 0 {
		t.Errorf("got %q, with the notices %q", best, g.notices)
	}
}

func TestOnlySeedsAreTriedForAHomeMadeEngine(t *testing.T) {
	t.Parallel()
	const redraws = 60
	g := takeOver(t, "homemade.c", program.Config{})
	best, runs, launches := g.minimized(t, gen.Minimizer[string]{Fails: anyInputFails, Redraws: redraws})
	if best != "7 " || g.Steerable() || launches > 1+redraws+runs {
		t.Errorf("got %q after %d launches and %d runs; steerable: %v", best, launches, runs, g.Steerable())
	}
}

func TestGeneratorThatClashesWithTheTakeoverIsBuiltWithout(t *testing.T) {
	t.Parallel()
	g := takeOver(t, "clash.cpp", program.Config{})
	if len(g.notices) != 1 || !strings.Contains(g.notices[0], "cannot be minimized") {
		t.Errorf("the notices are %q", g.notices)
	}
	if inputs := g.inputs(t, 1, 5); countDistinct(inputs) != 5 {
		t.Errorf("its arguments were %q", inputs)
	}
}

// anyPrintedInput lets the minimizer go to whatever the generator can print, and no further.
var anyPrintedInput = gen.Minimizer[string]{
	Fails:   anyInputFails,
	Admit:   func(_ context.Context, input string) (string, bool) { return input, true },
	Smaller: func(string) iter.Seq[string] { return slices.Values([]string{}) },
}
