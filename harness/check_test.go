package harness_test

import (
	"fmt"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

type problem = harness.Problem[[]int, int]

// recorder is a test that keeps what it is told.
type recorder struct {
	name         string
	logs, errors string
}

func (*recorder) Helper()                             {}
func (r *recorder) Name() string                      { return r.name }
func (r *recorder) Logf(format string, args ...any)   { r.logs += fmt.Sprintf(format+"\n", args...) }
func (r *recorder) Errorf(format string, args ...any) { r.errors += fmt.Sprintf(format+"\n", args...) }

func check[I, O any](p harness.Problem[I, O]) *recorder {
	r := &recorder{name: "TestSum"}
	p.Options.Seed = max(p.Options.Seed, 1)
	harness.Check(r, p)
	return r
}

var checkCorpus = filepath.Join("testdata", "duipai", "TestSum")

func TestCheckReportsSavesAndReplays(t *testing.T) {
	t.Chdir(t.TempDir())
	wantText(t, check(problem{Gen: lists, Reference: sum, Candidate: wrongSum}).errors,
		"wrong-answer", "input:    []int{0, 0, 50}\n", "expected: 50\n", "got:      -1\n", "saved:    "+checkCorpus, "DUIPAI_SEED=1 ")

	// This generator cannot draw the saved value.
	p := problem{Gen: gen.SliceOf[int](gen.Int(0, 9), 0, 9), Reference: sum, Candidate: wrongSum, Options: harness.Options{Cases: 50}}
	wantText(t, check(p).errors, "[]int{0, 0, 50}")
	p.Candidate = sum
	wantText(t, check(p).logs, "passed 50 cases", "and 1 saved")
}

func TestChecksOfOneTestKeepTheirCasesApart(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 2 {
		t.Run("", func(t *testing.T) {
			r := struct {
				*recorder
				cleaner
			}{&recorder{name: "TestSum"}, t}
			harness.Check(r, problem{Gen: lists, Reference: sum, Candidate: wrongSum})
			harness.Check(r, problem{Gen: gen.SliceOf[int](gen.Int(0, 9), 0, 9), Reference: sum, Candidate: wrongSum, Options: few()})
			wantText(t, r.logs, "passed 300 cases")
			wantText(t, r.errors, checkCorpus+string(filepath.Separator))
		})
	}
}

type cleaner interface{ Cleanup(func()) }

func TestCheckKeepsItsCorpusInTestdata(t *testing.T) {
	t.Chdir(t.TempDir())
	harness.Check(&recorder{name: "TestSum/../a:b?"}, problem{Gen: lists, Reference: sum, Candidate: wrongSum})
	onlySaved(t, filepath.Join(checkCorpus, "_", "a_b_"))
}

func TestCheckReadsTheEnvironment(t *testing.T) {
	for setting, want := range map[string]string{
		"SEED=0":         "seed 0: passed 300 cases",
		"CASES= 17 ":     "passed 17 cases",
		"DURATION=4s":    "passed 400 cases",
		"TIME_LIMIT=1ms": "DUIPAI_TIME_LIMIT=1ms go test",
		"JOBS=3":         "passed 30 cases",
		"SEED=x":         `DUIPAI_SEED: strconv.ParseUint: parsing "x"`,
		"DURATION=5":     "DUIPAI_DURATION: time: missing unit",
	} {
		t.Run(setting, func(t *testing.T) {
			t.Chdir(t.TempDir())
			name, value, _ := strings.Cut(setting, "=")
			t.Setenv("DUIPAI_"+name, value)
			p := problem{Gen: lists, Reference: sum, Candidate: slowSum, Options: few()}
			if name == "JOBS" {
				p.Options.Duration = 100 * time.Millisecond
			}
			harness.OnFakeClock(t, func(t *testing.T, _ func()) {
				r := check(p)
				wantText(t, r.logs+r.errors, want)
			})
		})
	}
}

func wantSavedAsSeed[I any](t *testing.T, build func(int) I, read func(I) int, shown string) {
	t.Chdir(t.TempDir())
	p := harness.Problem[I, int]{
		Gen:       gen.Custom(func(s *gen.Source) I { return build(s.Int(0, 1000)) }),
		Reference: read, Candidate: func(v I) int { return min(read(v), 499) },
	}
	wantText(t, check(p).errors, shown, "saved as its seed and index")
	p.Options.Seed = 2
	again := check(p).errors
	if wantText(t, again, shown, "saved as its seed and index"); strings.Contains(again, "DUIPAI_SEED") || !onlySaved(t, checkCorpus).Notes.Redraw {
		t.Errorf("it was not replayed: %s", again)
	}
}

type unwritable int

func (unwritable) MarshalJSON() ([]byte, error) { panic("boom") }

func TestValuesThatDoNotSurviveJSON(t *testing.T) {
	wantSavedAsSeed(t, func(n int) *ring { r := &ring{value: n}; r.next = r; return r }, func(r *ring) int { return r.value }, "value:500")
	wantSavedAsSeed(t, func(n int) []float64 { return []float64{float64(n), math.NaN()} }, func(v []float64) int { return int(v[0]) }, "{500, NaN}")
	wantSavedAsSeed(t, func(n int) unwritable { return unwritable(n) }, func(v unwritable) int { return int(v) }, "input:    500")

	type node struct {
		Value       int
		Left, Right *node
	}
	wantSavedAsSeed(t, func(n int) *node {
		top := &node{Value: n}
		for range 64 { // too many paths to write out
			top = &node{n, top, top}
		}
		return top
	}, func(top *node) int { return top.Value }, "Value:500")
}

func alwaysWrong[I any](input I) *recorder {
	return check(harness.Problem[I, bool]{Gen: gen.Element(input), Reference: func(I) bool { return true }, Candidate: func(I) bool { return false }})
}

func TestSavedCasesOfAnotherTypeAreSkipped(t *testing.T) {
	type before struct{ Sides [2]int }
	type renamed struct{ Sides [2]int64 }
	type wider struct {
		Sides [2]int
		Scale int
	}
	type longer struct{ Sides [3]int }
	for name, today := range map[string]func() *recorder{
		"a new field":    func() *recorder { return alwaysWrong(wider{Scale: 1}) },
		"a longer array": func() *recorder { return alwaysWrong(longer{}) },
		"text":           func() *recorder { return alwaysWrong("text") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			alwaysWrong(before{[2]int{7, 8}})
			wantText(t, alwaysWrong(renamed{}).errors, "{7, 8}", "an earlier run saved this input")
			r := today()
			wantText(t, r.logs, "the input had another type")
			wantText(t, r.errors, "DUIPAI_SEED=")
		})
	}
}

func TestCheckShowsValuesReadably(t *testing.T) {
	cycle := map[int]any{}
	cycle[0] = cycle
	type vertex struct{ edges map[*vertex]int }
	hub := new(vertex)
	hub.edges = map[*vertex]int{hub: 1, new(vertex): 2}
	for want, output := range map[string]any{"int64(0)": int64(0), "Int(-5)": big.NewInt(-5), "0:p0": cycle, "vertex{edges:": hub} {
		t.Chdir(t.TempDir())
		p := harness.Problem[int, any]{Gen: gen.Int(0, 0), Reference: func(int) any { return 0 }, Candidate: func(int) any { return output }}
		wantText(t, check(p).errors, "expected: int(0)", want)
	}
}

func TestCheckWithStockGenerators(t *testing.T) {
	t.Chdir(t.TempDir())
	wantText(t, check(problem{Gen: stock.SliceOf(stock.IntRange(0, 100)), Reference: sum, Candidate: wrongSum}).errors, "[]int{0, 0, 50}")
}

func TestCheckWithEqualAndValid(t *testing.T) {
	t.Chdir(t.TempDir())
	p := problem{Gen: lists, Reference: sum, Candidate: wrongSum, Options: few()}
	p.Equal = func(_ []int, expected, got int) bool { return got <= expected }
	wantText(t, check(p).logs, "passed 300 cases")
	p.Equal, p.Valid = nil, func(list []int) bool { slices.Sort(list); return len(list) != 3 && (len(list) == 0 || list[0] >= 0) }
	wantText(t, check(p).errors, "[]int{0, 0, 0, 50}")
}

func TestCheckNamesAMistake(t *testing.T) {
	t.Chdir(t.TempDir())
	wantText(t, check(problem{Gen: lists, Reference: sum}).errors, "needs Reference and Candidate")
	wantText(t, check(problem{Gen: stock.SliceOf(stock.Int64()), Reference: sum, Candidate: sum}).errors, "could not test", "generator", "[]int64", "[]int")
	wantText(t, check(problem{Gen: lists, Reference: sumAfter(func() { panic("boom") }), Candidate: sum}).errors,
		"could not test", "the reference failed", "input:", "check_test.go")
}
