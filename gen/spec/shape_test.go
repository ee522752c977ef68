package spec_test

import (
	"reflect"
	"testing"

	"github.com/duipai/duipai/gen/spec"
)

func TestShapes(t *testing.T) {
	type edges = []spec.Edge
	edge := func(from, to int64, label string) spec.Edge { return spec.Edge{From: from, To: to, Label: label} }
	for name, c := range map[string]struct {
		spec, input string
		want        []spec.Shape
	}{
		"a tree in each test": {"t:1..9\nrepeat t\n  n:1..9\n  repeat n-1 tree(u,v)\n    u:1..n v:1..n", "2\n1\n3\n3 1\n2 3\n", []spec.Shape{
			{First: 1, Last: 1, Tree: true}, {First: 1, Last: 3, Tree: true, Edges: edges{edge(3, 1, ""), edge(2, 3, "")}},
		}},
		"a weighted dag": {"n:1..9 m:0..9\nrepeat m graph(u,v) dag\n  w:0.0..9.0 u:0..n-1 v:0..n-1 s:[ab]{1..3}", "4 1\n2.5 3 0 ab\n", []spec.Shape{
			{Last: 3, Directed: true, Edges: edges{edge(3, 0, "2.5 ab")}},
		}},
		"parents": {"n:1..9\np[i=2..n]:1..i-1", "4\n1 1 3\n", []spec.Shape{
			{First: 1, Last: 4, Tree: true, Edges: edges{edge(1, 2, ""), edge(1, 3, ""), edge(3, 4, "")}},
		}},
		"letters":                              {"m:1..9\nrepeat 2\n  g:[.é]{m}", "2\r\n.é\r\né.\r\n", []spec.Shape{{Cells: [][]string{{".", "é"}, {"é", "."}}}}},
		"a matrix":                             {"repeat 2\n  a[2]:-99..99", "1 -20\n3 4\n", []spec.Shape{{Cells: [][]string{{"1", "-20"}, {"3", "4"}}}}},
		"after alternatives":                   {"| \"a\" x:1..9\n| \"b\"\nrepeat 1\n  g:[01]{2}", "a 3\n01\n", []spec.Shape{{Cells: [][]string{{"0", "1"}}}}},
		"words that happen to be equally long": {"repeat 2\n  s:[ab]{1..3}", "ab\nba\n", nil},
		"pairs that are not edges":             {"repeat 2\n  l:1..9 r:l..9", "1 2\n2 3\n", nil},
		"numbers":                              {"repeat 2\n  x:1..1", "1\n1\n", nil},
		"an array that is not of parents":      {"a[i=1..3]:1..i", "1 1 2\n", nil},
		"an illegal input":                     {"repeat 2\n  g:[01]{2}", "01\n0\n", nil},
	} {
		description, err := spec.Parse(name, c.spec)
		if err != nil {
			t.Fatal(err)
		}
		if got := description.Shapes(t.Context(), c.input); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
