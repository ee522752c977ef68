package spec

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Shape is a part of an input that can be drawn: a grid if it has Cells, and otherwise a graph.
type Shape struct {
	// Cells has rows of equal length, each cell a character or an array's element.
	Cells [][]string

	// First and Last are the range of the vertices.
	First, Last    int64
	Edges          []Edge
	Tree, Directed bool
}

// Edge joins two vertices. Its Label is the other values that come with it, such as a weight.
type Edge struct {
	From, To int64
	Label    string
}

// Shapes returns the grids, trees and graphs of an input, and none if it is not legal.
// A grid is a repeated line of one string or array whose length is fixed. A tree
// may also be an array of parents, as in p[i=2..n]:1..i-1.
func (s *Spec) Shapes(ctx context.Context, text string) []Shape {
	record := s.grammar.Read(ctx, text)
	if record == nil {
		return nil
	}
	w := shapeWalker{Writer: edit.NewWriter(s.parsed)}
	w.walk(s.parsed.Root, record)
	return w.shapes
}

// shapeWalker prints a record again, so that each name has its value and its text in turn.
type shapeWalker struct {
	*edit.Writer
	shapes []Shape
}

type printedField struct {
	*syntax.Field
	node *choice.Node
	text string
}

// walk returns the fields that a block printed outside its loops.
func (w *shapeWalker) walk(b *syntax.Block, group *choice.Node) (fields []printedField) {
	w.Enter(b)
	next := 0
	take := func() *choice.Node { next++; return group.Kids[next-1] }
	for _, st := range b.Statements {
		for _, it := range st.Items {
			w.BeginItem(it)
			if it.Field != nil {
				node, start := take(), len(w.Out)
				w.Field(it.Field, node)
				fields = append(fields, printedField{it.Field, node, strings.TrimSpace(string(w.Out[start:]))})
				w.findParents(it.Field, node)
			}
		}
		if st.Loop != nil {
			w.walkLoop(st.Loop, take())
		} else if st.Action != nil {
			w.Action(st.Action, take)
		} else if st.Alternatives != nil {
			node := take()
			fields = append(fields, w.walk(st.Alternatives[node.Value], node)...)
		}
	}
	return fields
}

func (w *shapeWalker) walkLoop(l *syntax.Loop, list *choice.Node) {
	var shape Shape
	isGrid := len(l.Body.Statements) == 1 && len(l.Body.Statements[0].Items) == 1
	for i, repetition := range list.Kids {
		w.BeginRepetition(l, i)
		fields := w.walk(l.Body, repetition)
		if g := l.Graph; g != nil {
			var label []string
			for _, f := range fields {
				if f.Field != g.U && f.Field != g.V {
					label = append(label, f.text)
				}
			}
			shape.Edges = append(shape.Edges, Edge{w.Values[g.U.Slot], w.Values[g.V.Slot], strings.Join(label, " ")})
		} else if isGrid = isGrid && len(fields) == 1 && len(fields[0].node.Kids) > 0 && fields[0].node.Lo == fields[0].node.Hi; isGrid {
			separator := ""
			if fields[0].Count != nil {
				separator = " "
			}
			shape.Cells = append(shape.Cells, strings.Split(fields[0].text, separator))
		}
	}
	switch g := l.Graph; {
	case g != nil:
		shape.First, _ = w.Number(g.Lo)
		shape.Last, _ = w.Number(g.Hi)
		shape.Tree, shape.Directed = g.Tree, g.Directed || g.Dag
	case !isGrid || shape.Cells == nil || slices.ContainsFunc(shape.Cells, func(row []string) bool { return len(row) != len(shape.Cells[0]) }):
		return
	}
	w.shapes = append(w.shapes, shape)
}

// findParents takes an array for a tree if each element may be any earlier index, and nothing else.
func (w *shapeWalker) findParents(f *syntax.Field, list *choice.Node) {
	if f.Index == nil || !f.PerElement || f.IsString() || f.Places > 0 || len(list.Kids) == 0 {
		return
	}
	first, _ := w.Number(f.Index.Lo)
	tree := Shape{First: first - 1, Last: first - 1, Tree: true}
	for _, parent := range list.Kids {
		if parent.Lo != tree.First || parent.Hi != tree.Last {
			return
		}
		tree.Last++
		tree.Edges = append(tree.Edges, Edge{From: parent.Value, To: tree.Last})
	}
	w.shapes = append(w.shapes, tree)
}
