package edit

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// Vary returns a legal input that is a few small edits away from the given one, which must be
// legal. It returns that one itself if no edit that it tries is legal.
func (g *Grammar) Vary(ctx context.Context, text string, random *rand.Rand) string {
	const tries = 32
	record, varied := g.Read(ctx, text), text
	for try, edits := 0, 1+random.IntN(3); record != nil && try < tries && edits > 0; try++ {
		if next, ok := g.Write(ctx, g.changed(record, random)); ok && next != varied && next != text {
			record, varied = g.Read(ctx, next), next
			edits--
		}
	}
	return varied
}

// changed returns a record with one edit.
func (g *Grammar) changed(record *choice.Node, random *rand.Rand) *choice.Node {
	if axes := g.Axes(record); len(axes) > 0 && random.IntN(6) == 0 {
		axis := axes[random.IntN(len(axes))]
		at := random.IntN(max(axis.Length, 1))
		for cut := range axis.Cuts(at, min(at+1, axis.Length), false) {
			return cut
		}
	}
	var nodes []*choice.Node
	var walk func(n *choice.Node)
	walk = func(n *choice.Node) {
		nodes = append(nodes, n)
		for _, kid := range n.Kids {
			walk(kid)
		}
	}
	walk(record)
	chosen := random.IntN(len(nodes))
	return record.Rewrite(func(at int, n *choice.Node) *choice.Node {
		switch {
		case at == chosen && n.IsLeaf():
			return changedLeaf(n, nodes[random.IntN(len(nodes))], random)
		case at == chosen:
			return changedScope(n, random)
		}
		return n
	})
}

func changedLeaf(n, other *choice.Node, random *rand.Rand) *choice.Node {
	f, _ := n.Tag.(*syntax.Field)
	if n.Kind == choice.Char {
		return n.WithValue(random.Int64N(n.Hi + 1))
	}
	values := []int64{n.Value + f.Step, n.Value - f.Step, n.Value + 2*f.Step, n.Value / 2, n.Lo}
	if !f.Size { // a size must stay near the sample's
		values = append(values, other.Value, other.Value+f.Step, 2*n.Value, -n.Value, n.Hi)
	}
	return n.WithValue(values[random.IntN(len(values))])
}

// changedScope switches an alternative, or swaps, repeats or reverses the elements of a list.
func changedScope(n *choice.Node, random *rand.Rand) *choice.Node {
	kids := slices.Clone(n.Kids)
	changed := n.WithKids(kids)
	if st, ok := n.Tag.(*syntax.Statement); ok {
		changed.Value = random.Int64N(int64(len(st.Alternatives)))
	}
	if n.Kind != choice.List || len(kids) == 0 {
		return changed
	}
	switch i, j := random.IntN(len(kids)), random.IntN(len(kids)); random.IntN(4) {
	case 0:
		kids[i], kids[j] = kids[j], kids[i]
	case 1:
		changed.Kids = slices.Insert(kids, i, kids[j])
	case 2:
		kids[i] = kids[j]
	default:
		slices.Reverse(kids)
	}
	return changed
}
