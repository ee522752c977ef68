package harness_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

func TestMinimizingKeepsTheCrash(t *testing.T) {
	minimizing := false
	o := few()
	o.Progress = func(p harness.Progress) { minimizing = p.Minimizing != "" }
	wantMinimal(t, run(t, against(func(list []int) int {
		if triggers(list) {
			panic(fmt.Sprint("a bug on ", list))
		}
		if minimizing {
			panic(fmt.Sprint("a bug on ", list))
		}
		return sum(list)
	}), o), harness.RuntimeError)
}

// brackets stands in for a generator program that prints only balanced brackets.
var brackets = gen.Custom(func(s *gen.Source) string {
	seed, tape := s.Outside()
	if tape == nil {
		tape = &gen.Tape{}
	}
	random, replayed := rand.New(rand.NewPCG(seed, 0)), map[uint64][]uint64{}
	for _, d := range tape.Draws {
		replayed[d.Site] = append(replayed[d.Site], d.Value)
	}
	tape.Draws = nil
	draw := func(site uint64, most int) int {
		d := struct{ Site, Value, Most, Kind uint64 }{site, random.Uint64N(uint64(most) + 1), uint64(most), 1}
		if values := replayed[site]; len(values) > 0 {
			d.Value, replayed[site] = min(values[0], d.Most), values[1:]
		}
		tape.Draws = append(tape.Draws, d)
		return int(d.Value)
	}
	text := ""
	for range 1 + draw(0, 20) {
		at := draw(1, len(text))
		text = text[:at] + "()" + text[at:]
	}
	return text + "\n"
})

func TestTheGeneratorsOwnSmallestInputStandsBesideTheSpecs(t *testing.T) {
	loose, err := spec.Parse("in.spec", "s:[()]{2..700}\n")
	if err != nil {
		t.Fatal(err)
	}
	minimize := func(c harness.Campaign[string, string], fault string) harness.Failure[string, string] {
		c.Validate, c.Grammar = loose.Validate, loose
		c.Reference = solverOf("naive", func(string) string { return "false" })
		c.Candidates = append(c.Candidates, solverOf("fast", func(text string) string { return fmt.Sprint(strings.Contains(text, fault)) }))
		r, err := c.Run(t.Context(), few())
		if err != nil || len(r.Failures) != 1 {
			t.Fatalf("%+v, %v", r.Failures, err)
		}
		return r.Failures[0]
	}
	program := harness.Campaign[string, string]{Gen: brackets}
	if f := minimize(program, ")("); f.Input != ")(\n" || f.Generated == nil || *f.Generated != "()()\n" {
		t.Errorf("got %+v", f)
	}
	if f := minimize(program, "(())"); f.Input != "(())\n" || f.Generated != nil {
		t.Errorf("the same input twice: %+v", f)
	}
	if f := minimize(harness.Campaign[string, string]{Gen: loose.Gen()}, ")()("); f.Generated != nil {
		t.Errorf("with no generator program: %+v", f)
	}
}
