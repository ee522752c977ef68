package drawing

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/catalog"
)

func path(f Figure, class string) string {
	for _, p := range f.Paths {
		if p.Class == class {
			return p.Data
		}
	}
	return ""
}

func wellFormed(t *testing.T, f Figure) {
	t.Helper()
	if data := fmt.Sprint(f.Paths); strings.Contains(data, "NaN") || strings.Contains(data, "Inf") || strings.Contains(data, "%!") {
		t.Fatalf("%s: bad paths: %s", f.Caption, data)
	}
	for _, l := range f.Labels {
		if l.X < f.Left || l.X > f.Left+f.Width || l.Y < f.Top || l.Y > f.Top+f.Height {
			t.Fatalf("%s: %+v is outside the figure", f.Caption, l)
		}
	}
}

func TestBoardsFaceTheRightWay(t *testing.T) {
	for _, c := range []struct {
		problem, input, label string
		row, column           int
	}{
		{"knight", "3 2\n..H\nK..\n", "K", 1, 0},
		{"milkweed", "3 2 3 2\n...\n.*.\n", "M", 0, 2},
		{"mayan", "1\n0\n1 2 0\n0\n0\n0\n", "2", 5, 1},
		{"floodit", "2\n0 5\n0 0\n0\n", "5", 0, 1},
		{"buses", "2\n20 41\n", "41", 4, 1},
	} {
		want := Label{Text: c.label, X: margin + c.column*cell + cell/2, Y: margin + c.row*cell + cell/2}
		if figures := Input(c.problem, nil, c.input); len(figures) != 1 || !slices.Contains(figures[0].Labels, want) {
			t.Errorf("%s: want %+v in %+v", c.problem, want, figures)
		}
	}
	if got := path(Input("squares", nil, "1\n2\n1 5\n")[0], "missing"); got != "M126 26L126 70" {
		t.Errorf("stick 5 of a 2×2 grid is the upright one at the top right, not %s", got)
	}
	if got := path(Input("weather", nil, "1\n0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n0\n")[0], "cell sun"); got != "M15 20h12v12h-12z" {
		t.Errorf("the second cell of the top row is marked, not %s", got)
	}
}

func TestDrawnInputsAreWellFormed(t *testing.T) {
	check := func(problem string, description *spec.Spec, drawer *gen.Drawer[string]) {
		defer drawer.Close()
		for i := range uint64(40) {
			text, err := drawer.Draw(t.Context(), gen.Case{Seed: 1, Index: 25 * i})
			if err != nil {
				t.Fatal(err)
			}
			figures := Input(problem, description, text)
			if len(figures) == 0 {
				t.Fatalf("nothing is drawn of %q", text)
			}
			for _, f := range figures {
				wellFormed(t, f)
			}
		}
	}
	for _, name := range strings.Fields("alphametic buses floodit knight mayan milkweed squares sudoku weather") {
		problem, _ := catalog.Find(name)
		check(name, nil, gen.NewDrawer[string](problem.Campaign().Gen))
	}
	for _, loop := range []string{"n-1 tree(u,v)", "m graph(u,v) directed", "m graph(u,v) simple"} {
		description, err := spec.Parse("in.spec", "n:1..30 m:0..40\nrepeat "+loop+"\n  u:1..n v:1..n w:1..1e9")
		if err != nil {
			t.Fatal(err)
		}
		check("", description, gen.NewDrawer[string](description.Gen()))
	}
}

func TestGraphsShowEveryEdgeOrNone(t *testing.T) {
	f := graph(spec.Shape{First: 1, Last: 1e9, Directed: true, Edges: []spec.Edge{{From: 1, To: 7}, {From: 7, To: 1}, {From: 7, To: 7}}})
	if edges, arrows := strings.Count(path(f, "edge"), "M"), strings.Count(path(f, "arrow"), "M"); edges != 3 || arrows != 3 || len(f.Labels) != 2 {
		t.Errorf("%d edges, %d arrows and the labels %v", edges, arrows, f.Labels)
	}
	if f = graph(spec.Shape{First: 1, Last: 2, Edges: slices.Repeat([]spec.Edge{{From: 1, To: 2}}, maxEdges+1)}); f.Paths != nil {
		t.Errorf("a big graph is drawn: %s", f.Caption)
	}
}

func TestTheTrendTellsNaiveFromPruned(t *testing.T) {
	var sizes []int
	timings := make([]harness.Timing, 2)
	for i := range 2048 {
		size := 10 + i%200
		sizes = append(sizes, size)
		timings[0].Samples = append(timings[0].Samples, time.Duration(size*size*size))
		timings[1].Samples = append(timings[1].Samples, time.Duration(100*size))
	}
	f := Times(sizes, timings)
	wellFormed(t, *f)
	end := func(class string) (x, y float64) {
		data := path(*f, class)
		if _, err := fmt.Sscan(data[strings.LastIndex(data, "L")+1:], &x, &y); err != nil {
			t.Fatal(err)
		}
		return x, y
	}
	x, naive := end("trend s0")
	if _, pruned := end("trend s1"); x < 0.9*right || pruned-naive < (bottom-top)/2 || !strings.Contains(f.Caption, "log scale") {
		t.Errorf("%s: the trends end at %v, at the heights %v and %v", f.Caption, x, naive, pruned)
	}
	if dots := strings.Count(path(*f, "dots s0"), "M"); dots > maxDots+1 {
		t.Errorf("%d dots", dots)
	}
}

func TestEqualSizesArePlottedByRank(t *testing.T) {
	f := Times([]int{162, 162, 162}, []harness.Timing{{Samples: []time.Duration{0, 0, 0}}, {Samples: []time.Duration{30, 10, 20}}})
	wellFormed(t, *f)
	if got := path(*f, "trend s1"); got != "M121.3 134.7L240 73.3L358.7 12" || path(*f, "trend s0") != "" {
		t.Errorf("want one line that rises evenly across the chart, not %s", got)
	}
}

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{0: "0", 12: "12 ns", 999_700: "1 ms", 1_234_567: "1.23 ms", time.Hour: "3600 s"} {
		if got := Duration(d); got != want {
			t.Errorf("%v is written %q, want %q", d, got, want)
		}
	}
}
