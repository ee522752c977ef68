package harness

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/values"
)

// T is the part of testing.T that [Check] needs.
type T interface {
	Helper()
	Name() string
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
}

// Problem is two Go functions that should agree. Only they are required.
type Problem[I, O any] struct {
	// Gen is any gopter generator of I. Nil means [gen.Make].
	Gen gopter.Gen
	// Reference and Candidate each get their own copy of the input.
	Reference, Candidate func(I) O
	// Equal reports whether got is as good an answer as expected. Nil means deep
	// equality, under which nil equals empty and NaN equals NaN.
	Equal func(input I, expected, got O) bool
	// Tolerance lets the floats anywhere in the outputs differ by this much, absolutely or relatively.
	Tolerance float64
	// Valid reports whether an input is legal. With it, the minimizer edits
	// values directly, and may find inputs that Gen cannot make.
	Valid func(I) bool
	// Options are as for [Campaign.Check].
	Options Options
}

// Check fails t if the candidate disagrees with the reference, panics or does
// not return. It prints the minimal input, and saves it to be tried first next time.
func Check[I, O any](t T, p Problem[I, O]) {
	t.Helper()
	if p.isComplete(t) {
		c := p.campaign()
		c.requireAnAnswer()
		c.Check(t, p.Options)
	}
}

func (p Problem[I, O]) isComplete(t T) bool {
	t.Helper()
	switch {
	case p.Reference == nil || p.Candidate == nil:
		t.Errorf("harness.Problem needs Reference and Candidate")
	case !(p.Tolerance >= 0) || p.Tolerance > 0 && p.Equal != nil:
		t.Errorf("the Tolerance of a harness.Problem cannot be negative, or go with an Equal")
	default:
		return true
	}
	return false
}

func (p Problem[I, O]) campaign() Campaign[I, O] {
	solver := func(name string, f func(I) O) Solver[I, O] {
		return Solver[I, O]{Name: name, Solve: func(_ context.Context, input I) (O, error) { return f(input), nil }}
	}
	c := Campaign[I, O]{Gen: p.Gen, Reference: solver("reference", p.Reference), Candidates: []Solver[I, O]{solver("candidate", p.Candidate)}}
	c.tolerance = p.Tolerance
	if p.Gen == nil {
		c.Gen = gen.Make[I]()
	}
	if p.Equal != nil {
		c.Judge = func(_ context.Context, input I, expected, got O) (string, error) {
			if p.Equal(input, expected, got) {
				return "", nil
			}
			return differs, nil
		}
	}
	if p.Valid != nil {
		c.validatesCopies = true
		c.Validate = func(_ context.Context, input I) (I, string, error) {
			if p.Valid(input) {
				return input, "", nil
			}
			return input, "Valid returned false", nil
		}
	}
	return c
}

// Check runs the campaign as a test. Three zero options differ from [Campaign.Run]'s:
// the seed is random, there is one job, since solvers may share state, and the
// corpus is testdata/duipai/TESTNAME, or TESTNAME+2 for a test's second check.
//
// The variables DUIPAI_SEED, DUIPAI_CASES, DUIPAI_DURATION, DUIPAI_JOBS and
// DUIPAI_TIME_LIMIT override the options. If the process dies meanwhile, a command that
// repeats the check is printed. It sets DUIPAI_TRACE, which adds the last input.
func (c Campaign[I, O]) Check(t T, o Options) {
	t.Helper()
	o, err := testOptions(corpusName(t), o)
	if err != nil {
		t.Errorf("%v", err)
		return
	}
	c.GenID = cmp.Or(c.GenID, values.Layout[I]())
	note := leaveFatalNote(t.Name(), o)
	if os.Getenv("DUIPAI_TRACE") != "" {
		o.Jobs, c.Reference, c.Candidates = 1, c.Reference.traced(note), slices.Clone(c.Candidates)
		for i, candidate := range c.Candidates {
			c.Candidates[i] = candidate.traced(note)
		}
	}
	result, err := c.Run(context.Background(), o)
	note.dismiss()
	c.doubtSaved(result)
	tell(t, result, err, o.Seed)
	if err == nil && len(result.Failures) == 0 {
		t.Logf("seed %d: passed %d cases (%d distinct, %d discarded) and %d saved ones",
			o.Seed, result.Cases, result.Distinct, result.Discarded, result.Replayed)
	}
}

// doubtSaved warns of failures on saved inputs that nothing has vouched for today.
func (c Campaign[I, O]) doubtSaved(result Result[I, O]) {
	doubt := func(f *Failure[I, O]) {
		if f != nil && f.Origin == nil && c.Validate == nil {
			f.Notes = append(f.Notes, "an earlier run saved this input; if it is no longer legal, delete its file")
		}
	}
	doubt(result.Unjudged)
	for i := range result.Failures {
		doubt(&result.Failures[i])
	}
}

// checksMade counts the checks of each running test, by its name.
var checksMade sync.Map

// corpusName keeps a test's checks apart, since one's input may be illegal for another.
func corpusName(t T) string {
	name := t.Name()
	test, canClean := t.(interface{ Cleanup(func()) })
	if !canClean {
		return name
	}
	made, _ := checksMade.LoadOrStore(name, new(atomic.Int32))
	if n := made.(*atomic.Int32).Add(1); n > 1 {
		return fmt.Sprintf("%s+%d", name, n)
	}
	test.Cleanup(func() { checksMade.Delete(name) })
	return name
}

// notInPaths matches what Windows forbids in a file's name, and a name of dots.
var notInPaths = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[<>:"\\|?*]|\.+(/|$)`) })

func testOptions(test string, o Options) (Options, error) {
	if o.Seed == 0 {
		o.Seed = rand.Uint64N(1 << 53)
	}
	o.Jobs = max(o.Jobs, 1)
	if o.Corpus == "" {
		o.Corpus = filepath.Join("testdata", "duipai", notInPaths().ReplaceAllString(test, "_$1"))
	}
	if os.Getenv("DUIPAI_CASES")+os.Getenv("DUIPAI_DURATION") != "" {
		o.Cases, o.Duration = 0, 0 // either alone lifts the other
	}
	for name, set := range map[string]func(string) error{
		"DUIPAI_SEED":       func(s string) (err error) { o.Seed, err = strconv.ParseUint(s, 10, 64); return err },
		"DUIPAI_CASES":      func(s string) (err error) { o.Cases, err = strconv.ParseUint(s, 10, 64); return err },
		"DUIPAI_JOBS":       func(s string) (err error) { o.Jobs, err = strconv.Atoi(s); return err },
		"DUIPAI_DURATION":   func(s string) (err error) { o.Duration, err = time.ParseDuration(s); return err },
		"DUIPAI_TIME_LIMIT": func(s string) (err error) { o.TimeLimit, err = time.ParseDuration(s); return err },
	} {
		if text := strings.TrimSpace(os.Getenv(name)); text != "" {
			if err := set(text); err != nil {
				return o, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return o, nil
}
