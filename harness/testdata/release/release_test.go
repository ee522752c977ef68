// Package release uses what the manual of release 980ad24 shows, and nothing else. That release
// wrote the folder testdata beside it, when these tests were run with SAVE=1, and fuzz-entry for
// FuzzLarge in ../failing. Do not edit any of them.
package release

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	stock "github.com/leanovate/gopter/gen"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

var saving = os.Getenv("SAVE") != ""

// listener keeps the failures that a check reports.
type listener struct {
	*testing.T
	heard string
}

func (l *listener) Errorf(format string, args ...any) { l.heard += fmt.Sprintf(format, args...) }

// options leave too few cases to find a failure that is not saved.
func options() harness.Options {
	if saving {
		return harness.Options{Seed: 1}
	}
	return harness.Options{Seed: 2, Cases: 1, Duration: time.Minute, Jobs: 1, TimeLimit: time.Minute, ShrinkTime: time.Minute}
}

func wantReplayed(t *testing.T, l *listener, input string) {
	if !strings.Contains(l.heard, input) || !saving && !strings.Contains(l.heard, "an earlier run saved") && strings.Contains(l.heard, "DUIPAI_SEED") {
		t.Errorf("want %s from the corpus, got: %s", input, l.heard)
	}
}

var largest = harness.Problem[[]int, int]{
	Gen:       gen.SliceOf[int](gen.Int(-100, 100), 1, 20),
	Reference: slices.Max[[]int],
	Candidate: func(list []int) int { return slices.Max(list[:min(len(list), 5)]) },
	Equal:     func(_ []int, expected, got int) bool { return expected == got },
	Valid:     func(list []int) bool { return len(list) > 0 },
}

func TestSavedAsJSON(t *testing.T) {
	l, p := &listener{T: t}, largest
	p.Options = options()
	harness.Check(l, p)
	wantReplayed(t, l, "[]int{0, 0, 0, 0, 0, 1}")
}

type query struct {
	values   []int
	from, to int
}

func TestSavedAsSeed(t *testing.T) {
	l := &listener{T: t}
	harness.Check(l, harness.Problem[query, int]{
		Gen: gen.Custom(func(s *gen.Source) query {
			values := gen.List(s, 1, 1000, func(int) int { return s.Int(-1e9, 1e9) })
			from := s.Int(0, len(values)-1)
			return query{values, from, s.Int(from, len(values)-1)}
		}),
		Reference: func(q query) int { return q.to - q.from },
		Candidate: func(q query) int { return min(q.to-q.from, 6) },
		Options:   options(),
	})
	wantReplayed(t, l, "from:0, to:7")
}

func TestCampaign(t *testing.T) {
	s, err := spec.Parse("in.spec", "n:1..100\na[n]:1..1e9\n")
	if err != nil {
		t.Fatal(err)
	}
	_ = s.Shapes(t.Context(), "1\n1\n")
	count := func(most int) func(context.Context, string) (string, error) {
		return func(_ context.Context, input string) (string, error) {
			if input == "" {
				return "", harness.ErrDecline
			}
			return fmt.Sprintln(min(len(strings.Fields(input)), most)), nil
		}
	}
	launch := func(ctx context.Context, job harness.Job[string, string]) (harness.Outcome[string], error) {
		output, err := count(4)(ctx, job.Input)
		return harness.Outcome[string]{Output: output}, err
	}
	c := harness.Campaign[string, string]{
		Gen: s.Gen(), Validate: s.Validate, Grammar: s, Redraws: 10,
		Reference:  harness.Solver[string, string]{Name: "all", Solve: count(1000)},
		Candidates: []harness.Solver[string, string]{{Name: "few", Launch: launch}},
		Judge: func(_ context.Context, _, expected, got string) (string, error) {
			return map[bool]string{false: "differ"}[expected == got], nil
		},
	}
	o := options()
	o.Corpus, o.KeepGoing = "testdata/duipai/TestCampaign", false
	ran, runErr := c.Run(t.Context(), o)
	replayed, replayErr := c.Replay(t.Context(), o)
	shrunk, shrinkErr := c.Shrink(t.Context(), "6\n9 8 7 6 5 4\n", harness.Options{})
	if err := errors.Join(runErr, replayErr, shrinkErr); err != nil {
		t.Fatal(err)
	}
	for _, result := range []harness.Result[string, string]{ran, replayed, shrunk} {
		if len(result.Failures) != 1 || result.Failures[0].Input != "4\n1 1 1 1\n" || result.Unjudged != nil {
			t.Errorf("got %+v", result)
		}
	}
	c.Candidates[0] = c.Reference
	c.Check(t, harness.Options{Cases: 20, Corpus: o.Corpus})
}

func TestGenerators(t *testing.T) {
	blocks := gopter.CombineGens(
		gen.Int64(0, 9), gen.Uint64(0, 9), gen.Float64(0, 1), gen.Bool(), gen.String("ab", 0, 3), gen.Distinct[int](stock.IntRange(0, 99), 1, 3),
		gen.Permutation(1, 4), gen.OneOf[int](gen.Element(1, 2), gen.Int(3, 4)), gen.Tree(1, 5),
		gen.Graph(gen.GraphOptions{MinN: 1, MaxN: 5, MaxEdges: 6, Simple: true, Connected: true, Directed: true, Acyclic: true}).
			Map(func(g gen.Network) int { return g.N + len(g.Edges) }),
	)
	g := gen.Custom(func(s *gen.Source) int {
		_, _, _, _ = s.Int64(0, 1), s.Uint64(0, 1), s.Float64(0, 1), s.Uniform(0, 1)
		_, _, _, _ = s.Chance(0.5), s.Weighted(1, 2), s.String("ab", 0, 2), s.Permutation(3)
		switch drawn := gen.Draw[[]any](s, blocks); {
		case len(drawn) == 0:
			s.Discard()
		case len(drawn) != 10:
			s.Fail(errors.New("a block is missing"))
		}
		return s.Size(50, s.Limit(60, 70))
	})
	d := gen.NewDrawer[int](g)
	defer d.Close()
	origin := gen.Case{Seed: 1, Index: 950, MaxSize: 65, Full: true}
	input, err := d.Draw(t.Context(), origin)
	best, _ := gen.Minimizer[int]{
		Gen: g, Origin: &origin, Redraws: 5, Jobs: 2,
		Fails:   func(_ context.Context, n int) bool { return n >= 20 },
		Admit:   func(_ context.Context, n int) (int, bool) { return n, n > 0 },
		Smaller: func(n int) iter.Seq[int] { return slices.Values([]int{n - 1}) },
	}.Minimize(t.Context(), input)
	if err != nil || best != 20 {
		t.Errorf("got %d, %v", best, err)
	}
}

func FuzzRight(f *testing.F) {
	p := largest
	p.Candidate = p.Reference
	harness.Fuzz(f, p)
}
