package harness_test

import (
	"fmt"
	"math"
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
