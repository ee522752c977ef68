package harness_test

import (
	"container/list"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
)

func TestSolversThatReturnOnePointer(t *testing.T) {
	t.Chdir(t.TempDir())
	type result struct{ N int }
	one := new(result)
	wantText(t, check(harness.Problem[int, *result]{
		Gen:       gen.Int(0, 1000),
		Reference: func(n int) *result { one.N = n; return one },
		Candidate: func(n int) *result { one.N = min(n, 99); return one },
	}).errors, "input:    100\n", "expected: &result{N:100}", "got:      &result{N:99}")
}

func TestEqualMayGoByTheIdentityOfOutputs(t *testing.T) {
	t.Chdir(t.TempDir())
	table := []*int{new(0), new(0)}
	p := harness.Problem[int, *int]{
		Gen: gen.Int(0, 1), Options: few(), Reference: func(n int) *int { return table[n] }, Candidate: func(n int) *int { return table[n] },
		Equal: func(_ int, expected, got *int) bool { return expected == got },
	}
	wantText(t, check(p).logs, "passed 300 cases")
	p.Candidate = func(int) *int { return table[0] }
	wantText(t, check(p).errors, "input:    1\n")
}

func TestErrorsInAnInputKeepTheirIdentity(t *testing.T) {
	t.Chdir(t.TempDir())
	type input struct {
		N   int
		Err error
	}
	errEmpty := errors.New("empty")
	wantText(t, check(harness.Problem[input, bool]{
		Gen: gen.Custom(func(s *gen.Source) input {
			return input{s.Int(0, 99), []error{nil, errEmpty, fmt.Errorf("wrapped: %w", errEmpty)}[s.Int(0, 2)]}
		}),
		Reference: func(in input) bool { return errors.Is(in.Err, errEmpty) },
		Candidate: func(in input) bool { return in.N < 50 && in.Err != nil },
		Valid:     func(in input) bool { return in.Err == nil || errors.Is(in.Err, errEmpty) },
	}).errors, "input{N:50,", "expected: true")
}

type branch struct {
	Key         int
	Left, Right *branch
}

func TestASentinelKeepsItsIdentityAndItsContents(t *testing.T) {
	t.Chdir(t.TempDir())
	sentinel := &branch{Key: -1}
	var insert func(b *branch, key int) *branch
	insert = func(b *branch, key int) *branch {
		switch {
		case b == sentinel:
			return &branch{key, sentinel, sentinel}
		case key < b.Key:
			b.Left = insert(b.Left, key)
		default:
			b.Right = insert(b.Right, key)
		}
		return b
	}
	var size func(*branch) int
	size = func(b *branch) int {
		if b == sentinel {
			return 0
		}
		b.Key++ // spoils its own copy
		return 1 + size(b.Left) + size(b.Right)
	}
	right := func(b *branch) int { sentinel.Key--; return size(b) }
	p := harness.Problem[*branch, int]{
		Gen: gen.Custom(func(s *gen.Source) *branch {
			root := sentinel
			for _, key := range gen.List(s, 0, 20, func(int) int { return s.Int(0, 99) }) {
				root = insert(root, key)
			}
			return root
		}),
		Reference: right, Candidate: right, Valid: func(b *branch) bool { return size(b) < 99 },
		Options: harness.Options{Cases: 300, Jobs: 4},
	}
	wantText(t, check(p).logs, "passed 300 cases (", " 0 discarded")
	p.Candidate = func(b *branch) int { return min(size(b), 1) }
	for range 2 { // the second time it is replayed
		wantText(t, check(p).errors, "expected: 2\n", "saved as its seed")
	}
	if sentinel.Key != -1 {
		t.Errorf("the sentinel's key is %d", sentinel.Key)
	}
}

func TestSolversThatChangeAndReturnASharedInput(t *testing.T) {
	t.Chdir(t.TempDir())
	shared := &branch{Key: 1}
	add := func(n int) func(*branch) *branch { return func(b *branch) *branch { b.Key += n; return b } }
	p := harness.Problem[*branch, *branch]{Gen: gen.Element(shared), Reference: add(1), Candidate: add(2)}
	wantText(t, check(p).errors, "input:    &branch{Key:1,", "expected: &branch{Key:2,", "got:      &branch{Key:3,")
}

func TestAGeneratorThatReturnsOnePointer(t *testing.T) {
	t.Chdir(t.TempDir())
	buffer := new(int)
	c := harness.Campaign[*int, int]{
		Gen:        gen.Custom(func(s *gen.Source) *int { *buffer = s.Int(0, 1000); return buffer }),
		Reference:  solverOf("right", func(n *int) int { return *n }),
		Candidates: []harness.Solver[*int, int]{solverOf("wrong", func(n *int) int { return min(*n, 499) })},
	}
	f := onlyFailure(t, run(t, c, few()), harness.WrongAnswer)
	if *buffer = 0; *f.Input < 500 || *f.Original < 500 || f.Expected != *f.Input {
		t.Errorf("input %d, first %d, expected %d", *f.Input, *f.Original, f.Expected)
	}
}

func TestACopyKeepsPointersIntoSlicesAndFields(t *testing.T) {
	t.Chdir(t.TempDir())
	type input struct {
		Cells  []int
		Cursor *int
		Tail   []int
		Queue  *list.List
		Index  map[*int]any
	}
	wantText(t, check(harness.Problem[input, string]{
		Gen: gen.Custom(func(s *gen.Source) input {
			cells, queue := []int{1, 2, s.Int(0, 999)}, list.New()
			queue.PushBack(&cells[1])
			return input{cells, &cells[1], cells[1:], queue, map[*int]any{&cells[1]: queue}}
		}),
		Reference: func(input) string { return "7 7 7 true true" },
		Candidate: func(in input) string {
			*in.Cursor += 5
			first := in.Queue.Front()
			return fmt.Sprint(in.Cells[1], in.Tail[0], *first.Value.(*int), first.Next() == nil, in.Index[in.Cursor] == any(in.Queue))
		},
		Options: few(),
	}).logs, "passed 300 cases")
}

func TestBothRefusingIsAgreement(t *testing.T) {
	t.Chdir(t.TempDir())
	p := harness.Problem[string, harness.OrError[int]]{
		Gen: gen.String("01-x", 0, 4), Options: few(), Reference: harness.WithError(strconv.Atoi),
		Candidate: harness.WithError(func(text string) (int, error) {
			if n, err := strconv.ParseInt(text, 10, 64); err == nil {
				return int(n), nil
			}
			return -1, errors.New("")
		}),
	}
	wantText(t, check(p).logs, "passed 300 cases")
	p.Gen = gen.String("x", 0, 4)
	wantText(t, check(p).errors, "an error for every input")
	p.Candidate = harness.WithError(func(string) (int, error) { return 0, nil })
	wantText(t, check(p).errors, `input:    ""`, "invalid syntax")
}

func TestTolerance(t *testing.T) {
	t.Chdir(t.TempDir())
	type metres float32
	type output struct {
		points map[string][]any
		count  int
	}
	inf := math.Inf(1)
	for _, test := range []struct {
		expected, got any
		agree         bool
	}{
		{0.0, 9e-4, true}, {0.0, 2e-3, false}, {1e9, 1e9 + 9e5, true}, {1e9, 1e9 + 2e6, false}, {metres(1), metres(1.0005), true},
		{1i, 1.0005i, true}, {inf, inf, true}, {inf, -inf, false}, {inf, math.MaxFloat64, false}, {math.NaN(), math.NaN(), true},
		{math.NaN(), 0.0, false}, {1000000, 1000001, false}, {1.0, metres(1), false},
	} {
		within := func(v any) func(bool) output {
			return func(bool) output { return output{map[string][]any{"a": {v, math.NaN()}}, 1} }
		}
		p := harness.Problem[bool, output]{Reference: within(test.expected), Candidate: within(test.got), Tolerance: 1e-3}
		p.Options = harness.Options{Cases: 2, NoReplay: true}
		if r := check(p); (r.errors == "") != test.agree {
			t.Errorf("%v and %v: %q", test.expected, test.got, r.errors)
		}
	}
}

func TestInputsAreMadeFromTheirType(t *testing.T) {
	t.Chdir(t.TempDir())
	var depth func(*branch) int
	depth = func(b *branch) int {
		if b == nil {
			return 0
		}
		return 1 + max(depth(b.Left), depth(b.Right))
	}
	wantText(t, check(harness.Problem[*branch, int]{Reference: depth, Candidate: func(b *branch) int { return min(depth(b), 1) }}).errors,
		"input:    &branch{Key:0,Left:nil,Right:&branch{Key:0,Left:nil,Right:nil}}")
	t.Chdir(t.TempDir())
	wantText(t, check(harness.Problem[[]uint8, bool]{Reference: slices.IsSorted[[]uint8], Candidate: func([]uint8) bool { return true }}).errors, "{0x1, 0x0}")
	same := func(struct{ Less func() }) int { return 0 }
	wantText(t, check(harness.Problem[struct{ Less func() }, int]{Reference: same, Candidate: same}).errors, "cannot make a func(), at ", ".Less")
}
