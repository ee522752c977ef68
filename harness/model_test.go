package harness_test

import (
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

func cacheModel() harness.Model[*recentList] {
	type operation = harness.Operation[*recentList]
	return harness.Model[*recentList]{
		New: operation{Reference: newRecentList, Candidate: newLRU, Args: func(s *gen.Source, _ *recentList) []any { return []any{s.Int(1, 8)} }},
		Operations: []operation{
			{Name: "Get", Reference: (*recentList).Get, Candidate: (*lru).Get, Args: func(s *gen.Source, _ *recentList) []any {
				return []any{s.Int(0, 15)}
			}},
			{Name: "Put", Reference: (*recentList).Put, Candidate: (*lru).Put, Args: func(s *gen.Source, _ *recentList) []any {
				return []any{s.Int(0, 15), s.Int(0, 100)}
			}},
		},
	}
}

func heapModel() harness.Model[*sortedList] {
	type operation = harness.Operation[*sortedList]
	filled := func(m *sortedList) bool { return len(m.values) > 0 }
	return harness.Model[*sortedList]{
		New: operation{Reference: newSortedList, Candidate: newMinHeap},
		Operations: []operation{
			{Name: "Push", Reference: (*sortedList).Push, Candidate: (*minHeap).Push, Args: func(s *gen.Source, _ *sortedList) []any {
				return []any{s.Int(0, 100)}
			}},
			{Name: "Pop", Reference: (*sortedList).Pop, Candidate: (*minHeap).Pop, When: filled},
			{Name: "Delete", Reference: (*sortedList).Delete, Candidate: (*minHeap).Delete, When: filled, Args: func(s *gen.Source, m *sortedList) []any {
				return []any{m.values[s.Int(0, len(m.values)-1)]}
			}},
		},
	}
}

func treeModel() harness.Model[plainArray] {
	type operation = harness.Operation[plainArray]
	span := func(s *gen.Source, a plainArray) []any {
		from := s.Int(0, len(a)-1)
		return []any{from, s.Int(from, len(a)-1)}
	}
	return harness.Model[plainArray]{
		New: operation{Reference: newPlainArray, Candidate: newSegmentTree, Args: func(s *gen.Source, _ plainArray) []any { return []any{s.Int(1, 32)} }},
		Operations: []operation{
			{Name: "Sum", Reference: plainArray.Sum, Candidate: (*segmentTree).Sum, Args: span},
			{Name: "Add", Reference: plainArray.Add, Candidate: (*segmentTree).Add, Args: func(s *gen.Source, a plainArray) []any {
				return append(span(s, a), s.Int(-100, 100))
			}},
		},
	}
}

func checkModel[M any](m harness.Model[M], seed uint64) *recorder {
	r := &recorder{name: "TestSum"}
	m.Options.Seed = seed
	harness.CheckModel(r, m)
	return r
}

var modelSeeds = flag.Uint64("model-seeds", 1, "minimize this many failures of each model")

// wantShortest is given the fewest calls after New that can show the bug. For the heap, that
// comes from a breadth-first search over all its states of up to eight values.
func wantShortest[M any](t *testing.T, m harness.Model[M], fewest int) {
	m.Options = harness.Options{NoReplay: true, Cases: 10_000, ShrinkTime: time.Hour}
	reached, total := uint64(0), 0
	for seed := range *modelSeeds {
		_, text, _ := strings.Cut(checkModel(m, seed+1).errors, "input:")
		text, _, _ = strings.Cut(text, "saved:")
		calls := strings.Count(text, "(") - 1
		if total += calls; calls == fewest {
			reached++
		} else {
			t.Logf("seed %d: %s", seed+1, strings.Join(strings.Fields(text), " "))
		}
	}
	t.Logf("%d of %d have %d calls; the mean is %.2f", reached, *modelSeeds, fewest, float64(total)/float64(*modelSeeds))
	if reached*100 < *modelSeeds*95 {
		t.Errorf("only %d of %d are shortest", reached, *modelSeeds)
	}
}

func TestModelFailuresShrinkToTheShortestSequence(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Run("cache", func(t *testing.T) { wantShortest(t, cacheModel(), 5) })
	t.Run("heap", func(t *testing.T) { wantShortest(t, heapModel(), 11) })
	t.Run("segment tree", func(t *testing.T) { wantShortest(t, treeModel(), 3) })
}

func TestModelFailureIsSavedAndReplayed(t *testing.T) {
	t.Chdir(t.TempDir())
	m := cacheModel()
	wantText(t, checkModel(m, 1).errors, "input:    New(2)\n          Put(", "call 6, Get(", "; the model returned (0, ")
	saved, err := os.ReadFile(onlySavedPath(t))
	if err != nil || !strings.HasPrefix(string(saved), `["New(2)","Put(`) {
		t.Errorf("saved %q, %v", saved, err)
	}
	m.Options.Cases = 1 // too few to find it again
	wantText(t, checkModel(m, 2).errors, "call 6, Get(", "an earlier run saved this input")
	m.Operations[1].Name = "Set"
	wantText(t, checkModel(m, 2).logs, "is not a legal call", "passed 1 cases")
}

func onlySavedPath(t *testing.T) string {
	paths, _ := filepath.Glob(filepath.Join(checkCorpus, "*.in"))
	if len(paths) != 1 {
		t.Fatalf("saved %q", paths)
	}
	return paths[0]
}

func TestModelResultsAndArguments(t *testing.T) {
	t.Chdir(t.TempDir())
	type operation = harness.Operation[*[]float64]
	fresh := func() *[]float64 { return new([]float64) }
	push := func(list *[]float64, f float64) []float64 { *list = append(*list, f); return *list }
	anyFloat := gen.WithSpecialFloats[float64](gen.Float64(0, 1))
	m := harness.Model[*[]float64]{New: operation{Reference: fresh, Candidate: fresh}, Options: few(), Operations: []operation{
		{Name: "Push", Reference: push, Candidate: push, Args: func(s *gen.Source, _ *[]float64) []any { return []any{gen.Draw[float64](s, anyFloat)} }},
		{
			Name:      "Clear", // only the candidate writes over what Push has returned
			Reference: func(list *[]float64) (int, error) { *list = nil; return 1, errors.New("one") },
			Candidate: func(list *[]float64) (int, error) { clear(*list); *list = nil; return 2, errors.New("another") },
		},
	}}
	wantText(t, checkModel(m, 1).logs, "passed 300 cases")
	m.Operations[0].Candidate = func(list *[]float64, f float64) []float64 {
		if math.IsNaN(f) {
			f = 0
		}
		return push(list, f)
	}
	wantText(t, checkModel(m, 1).errors, "New()\n          Push(NaN)\n", "saved as its seed")
}

func TestModelReportsTheFirstFault(t *testing.T) {
	t.Chdir(t.TempDir())
	m := heapModel()
	m.Options.NoReplay, m.Options.NoShrink = true, true
	m.Operations[1].Candidate = func(h *minHeap) int { h.values = nil; return -1 } // a later Delete panics
	for seed := range uint64(20) {
		wantText(t, checkModel(m, seed+1).errors, "wrong-answer", "Pop(), returned -1")
	}
	m.Operations[1].Candidate = func(*minHeap) int { panic("boom") }
	m.Options.NoShrink = false
	wantText(t, checkModel(m, 1).errors, "runtime-error", "New()\n          Push(0)\n          Pop()\n", "model_test.go")
}

func TestModelNamesAMistake(t *testing.T) {
	t.Chdir(t.TempDir())
	type model = harness.Model[*recentList]
	for want, spoil := range map[string]func(*model){
		"New needs a function":                 func(m *model) { m.New.Candidate = nil },
		"a plain name of its own":              func(m *model) { m.Operations[1].Name = "Get" },
		"take what New returns":                func(m *model) { m.Operations[0].Candidate = (*recentList).Get },
		"the same arguments":                   func(m *model) { m.Operations[0].Candidate = (*lru).Put },
		"the same results":                     func(m *model) { m.Operations[0].Candidate = (*lru).touch },
		"Get needs Args":                       func(m *model) { m.Operations[0].Args = nil },
		"Get takes 1 arguments, but its Args":  func(m *model) { m.Operations[0].Args = m.Operations[1].Args },
		"is a int, but its Args gave a string": func(m *model) { m.New.Args = func(*gen.Source, *recentList) []any { return []any{""} } },
		"the reference failed":                 func(m *model) { m.Operations[1].Reference = func(*recentList, int, int) { panic("boom") } },
	} {
		m := cacheModel()
		m.Options.NoReplay = true
		spoil(&m)
		wantText(t, checkModel(m, 1).errors, want)
	}
}
