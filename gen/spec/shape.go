package spec

import (
	"context"
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/choice"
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
	record := (*grammar)(s).Read(ctx, text)
	if record == nil {
		return nil
	}
	w := shapeWalker{writer: writer{state: s.newState()}}
	w.walk(s.root, record)
	return w.shapes
}

// shapeWalker prints a record again, so that each name has its value and its text in turn.
type shapeWalker struct {
	writer
	shapes []Shape
}

type printedField struct {
	*field
	node *choice.Node
	text string
}

// walk returns the fields that a block printed outside its loops.
func (w *shapeWalker) walk(b *block, group *choice.Node) (fields []printedField) {
	w.enter(b)
	next := 0
	take := func() *choice.Node { next++; return group.Kids[next-1] }
	for _, st := range b.statements {
		for _, it := range st.items {
			if it.field != nil {
				node, start := take(), len(w.out)
				w.field(it.field, node)
				fields = append(fields, printedField{it.field, node, strings.TrimSpace(string(w.out[start:]))})
				w.findParents(it.field, node)
			}
		}
		if st.loop != nil {
			w.walkLoop(st.loop, take())
		} else if st.alternatives != nil {
			node := take()
			fields = append(fields, w.walk(st.alternatives[node.Value], node)...)
		}
	}
	return fields
}

func (w *shapeWalker) walkLoop(l *loop, list *choice.Node) {
	var shape Shape
	isGrid := len(l.body.statements) == 1 && len(l.body.statements[0].items) == 1
	for _, repetition := range list.Kids {
		fields := w.walk(l.body, repetition)
		if g := l.graph; g != nil {
			var label []string
			for _, f := range fields {
				if f.field != g.u && f.field != g.v {
					label = append(label, f.text)
				}
			}
			shape.Edges = append(shape.Edges, Edge{w.values[g.u.slot], w.values[g.v.slot], strings.Join(label, " ")})
		} else if isGrid = isGrid && len(fields) == 1 && len(fields[0].node.Kids) > 0 && fields[0].node.Lo == fields[0].node.Hi; isGrid {
			separator := ""
			if fields[0].count != nil {
				separator = " "
			}
			shape.Cells = append(shape.Cells, strings.Split(fields[0].text, separator))
		}
	}
	switch g := l.graph; {
	case g != nil:
		shape.First, _ = w.number(g.lo)
		shape.Last, _ = w.number(g.hi)
		shape.Tree, shape.Directed = g.tree, g.directed || g.dag
	case !isGrid || shape.Cells == nil || slices.ContainsFunc(shape.Cells, func(row []string) bool { return len(row) != len(shape.Cells[0]) }):
		return
	}
	w.shapes = append(w.shapes, shape)
}

// findParents takes an array for a tree if each element may be any earlier index, and nothing else.
func (w *shapeWalker) findParents(f *field, list *choice.Node) {
	if f.index == nil || !f.perElement || f.isString() || f.places > 0 || len(list.Kids) == 0 {
		return
	}
	first, _ := w.number(f.index.lo)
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
