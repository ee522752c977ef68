package harness_test

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

// wantOwnCopies runs solvers that change their input, and say what they found in it.
func wantOwnCopies[I any](t *testing.T, build func(int) I, spoil func(I) int) {
	t.Run(fmt.Sprintf("%T", build(0)), func(t *testing.T) {
		shared := build(7)
		s := solverOf("spoiler", spoil)
		wrong := solverOf("wrong", func(input I) int { return -spoil(input) })
		c := harness.Campaign[I, int]{Gen: gen.Element(shared), Reference: s, Candidates: []harness.Solver[I, int]{s, s, wrong}}
		f := onlyFailure(t, run(t, c, harness.Options{Cases: 5, Jobs: 2}), harness.WrongAnswer)
		if f.Candidate != "wrong" || f.Expected != 8 || f.Output != -8 || gen.Fingerprint(shared) != gen.Fingerprint(build(7)) {
			t.Errorf("%s gave %d for %d", f.Candidate, f.Output, f.Expected)
		}
	})
}

type ring struct {
	value int
	next  *ring
}

func TestEachSolverGetsItsOwnCopy(t *testing.T) {
	type hidden struct{ rows [1][]int }
	type forest []struct {
		value    int
		children map[int]any
	}
	wantOwnCopies(t, func(n int) []int { return []int{n} }, func(v []int) int { v[0]++; return v[0] })
	wantOwnCopies(t, func(n int) [][]int { return [][]int{{n}} }, func(v [][]int) int { v[0][0]++; return v[0][0] })
	wantOwnCopies(t, func(n int) map[int][]int { return map[int][]int{0: {n}} }, func(v map[int][]int) int { v[0][0]++; return v[0][0] })
	wantOwnCopies(t, func(n int) *int { return &n }, func(v *int) int { *v++; return *v })
	wantOwnCopies(t, func(n int) any { return []int{n} }, func(v any) int { v.([]int)[0]++; return v.([]int)[0] })
	wantOwnCopies(t, func(n int) hidden { return hidden{[1][]int{{n}}} }, func(v hidden) int { v.rows[0][0]++; return v.rows[0][0] })
	wantOwnCopies(t, func(n int) *ring { r := &ring{value: n}; r.next = &ring{next: r}; return r },
		func(v *ring) int { v.next.next.value++; return v.value })
	wantOwnCopies(t, func(n int) forest { f := forest{{n, map[int]any{}}}; f[0].children[0] = f; return f },
		func(v forest) int { v[0].children[0].(forest)[0].value++; return v[0].value })
}

func TestSolversThatReturnOneBuffer(t *testing.T) {
	type answer struct{ distances []int }
	const late = 500 // when a reference that reuses nothing is no longer watched
	for name, candidateBuffer := range map[string]int{"shared": 0, "one each": 1} {
		var buffers [2][1]int
		calls := 0
		c := harness.Campaign[int, answer]{
			Gen:       gen.Int(0, 1000),
			Reference: solverOf("naive", func(n int) answer { buffers[0][0] = n; return answer{buffers[0][:]} }),
			Candidates: []harness.Solver[int, answer]{solverOf("fast", func(n int) answer {
				if calls++; calls > late {
					n = min(n, 99)
				}
				buffers[candidateBuffer][0] = n
				return answer{buffers[candidateBuffer][:]}
			})},
		}
		f := onlyFailure(t, run(t, c, harness.Options{Cases: 2 * late, Jobs: 1}), harness.WrongAnswer)
		clear(buffers[:])
		if got := fmt.Sprint(f.Input, f.Expected, f.Output); got != "100 {[100]} {[99]}" {
			t.Errorf("%s: input, expected and output are %s", name, got)
		}
	}
}

func TestGeneratorThatReturnsOneBuffer(t *testing.T) {
	buffer := make([]int, 3)
	c := against(wrongSum)
	c.Gen = gen.Custom(func(s *gen.Source) []int { buffer[2] = s.Int(0, 100); return buffer })
	f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
	if clear(buffer); !triggers(f.Input) || !triggers(f.Original) || f.Expected != sum(f.Input) {
		t.Errorf("got %+v", f)
	}
}

func TestOutputsThatCannotBeComparedAccuseNobody(t *testing.T) {
	wantNoVerdict(t, func(n int) iter.Seq[int] { return slices.Values([]int{n}) })
	wantNoVerdict(t, func(int) chan int { return make(chan int) })
	wantNoVerdict(t, func(int) map[float64]int { return map[float64]int{math.NaN(): 1} })
}

func wantNoVerdict[O any](t *testing.T, solve func(int) O) {
	s := solverOf("same", solve)
	c := harness.Campaign[int, O]{Gen: gen.Int(0, 9), Reference: s, Candidates: []harness.Solver[int, O]{s}}
	r, err := c.Run(t.Context(), few())
	wantText(t, err, "need an Equal or a Judge")
	wantPass(t, r)

	c.Candidates[0] = solverOf("crash", func(int) O { panic("boom") })
	c.Judge = func(context.Context, int, O, O) (string, error) { return "", nil }
	onlyFailure(t, run(t, c, few()), harness.RuntimeError)
}

type caseless string

func (a caseless) Equal(b caseless) bool { return strings.EqualFold(string(a), string(b)) }

func agree[O any](t *testing.T, expected, got O) bool {
	c := harness.Campaign[int, O]{
		Gen: gen.Int(0, 0), Reference: solverOf("a", func(int) O { return expected }),
		Candidates: []harness.Solver[int, O]{solverOf("b", func(int) O { return got })},
	}
	return len(run(t, c, harness.Options{Cases: 1}).Failures) == 0
}

func TestDefaultEquality(t *testing.T) {
	type metres float64
	nan, now := math.NaN(), time.Now()
	for name, right := range map[string]bool{
		"nil and empty":       agree(t, [][]int{nil}, [][]int{{}}),
		"NaN":                 agree(t, nan, nan),
		"named NaN":           agree(t, []metres{metres(nan)}, []metres{metres(nan)}),
		"Equal method":        agree(t, now.UTC(), now.In(time.FixedZone("east", 3600))),
		"Equal on a string":   agree(t, [1]caseless{"a"}, [1]caseless{"A"}),
		"complex NaN":         agree(t, complex(nan, 0), complex(nan, 0)),
		"two forms of 0/1":    agree(t, new(big.Rat), big.NewRat(0, 5)),
		"two precisions":      agree(t, big.NewFloat(1), new(big.Float).SetInt64(1)),
		"a fraction and nil":  !agree(t, new(big.Rat), nil),
		"pointers":            agree(t, &ring{value: 1}, &ring{value: 1}),
		"NaN and a number":    !agree(t, nan, 0),
		"NaN and nothing":     !agree(t, []float64{nan}, nil),
		"NaN and a lost key":  !agree(t, map[int]float64{1: nan}, map[int]float64{2: nan}),
		"unexported fields":   !agree(t, ring{value: 1}, ring{value: 2}),
		"order":               !agree(t, []int{1, 2}, []int{2, 1}),
		"types in interfaces": !agree[any](t, 1, 1.0),
	} {
		if !right {
			t.Errorf("%s: misjudged", name)
		}
	}
}
