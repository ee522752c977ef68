package spec

import (
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

func without(list *choice.Node, gone []bool) *choice.Node {
	kids := make([]*choice.Node, 0, len(list.Kids)-countTrue(gone))
	for i, kid := range list.Kids {
		if !gone[i] {
			kids = append(kids, kid)
		}
	}
	return list.WithKids(kids)
}

// reranked deletes from a permutation, and closes the gaps among its values.
func reranked(list *choice.Node, gone []bool) *choice.Node {
	var lost []int64
	for i, kid := range list.Kids {
		if gone[i] {
			lost = append(lost, kid.Value)
		}
	}
	slices.Sort(lost)
	return edit(without(list, gone), func(n *choice.Node) *choice.Node {
		below, _ := slices.BinarySearch(lost, n.Value)
		return withValue(n, n.Value-int64(below))
	})
}

// matching picks the elements that belong to the deleted positions, and as many
// others as it takes to lose the given number.
func (c *cutter) matching(count *expr, length, lose int) []bool {
	n, gone := c.length, make([]bool, length)
	isGone := func(position int) bool { return position >= 0 && position < n && c.gone[position] }
	// In a list of rows*columns, the name that comes later is the columns.
	columns := count.op == opMultiply && count.last() == c.field && count.a.last() != nil && count.b.last() != nil
	oneEach, square := lose == c.deleted, length == n*n && lose > n*c.deleted
	for i := 0; i < length && lose > 0; i++ {
		switch {
		case oneEach && c.otherLayout:
			gone[i] = isGone(i)
		case oneEach: // n-1 parents are those of the last vertices
			gone[i] = isGone(i + n - length)
		case square:
			gone[i] = isGone(i/n) || isGone(i%n)
		case columns != c.otherLayout:
			gone[i] = isGone(i % n)
		default:
			gone[i] = isGone(int(int64(i) * int64(n) / int64(length)))
		}
		if gone[i] {
			lose--
		}
	}
	for i := 0; i < length && lose > 0; i++ {
		if !gone[i] {
			gone[i] = true
			lose--
		}
	}
	return gone
}

// orphaned marks the rows that cannot stay: edges that were contracted or have
// become repeats, and in some styles all that point at a deleted position.
func (c *cutter) orphaned(old, edited *choice.Node, own bool) []bool {
	if c.moved == nil {
		return nil
	}
	gone := make([]bool, len(old.Kids))
	l, _ := old.Tag.(*loop)
	isGraph := l != nil && l.graph != nil && l.graph.u.pointsAt(c.field)
	if c.dropRows && (!own || c.byValue) {
		for i, row := range old.Kids {
			gone[i] = c.pointsAtGone(row)
		}
	}
	if !isGraph {
		return gone
	}
	g, seen := l.graph, map[edge]bool{}
	for i, row := range edited.Kids {
		e := g.key(edge{member(row, g.u).Value, member(row, g.v).Value})
		wasLoop := e.u == e.v && member(old.Kids[i], g.u).Value == member(old.Kids[i], g.v).Value
		if gone[i] = gone[i] || e.u == e.v && !wasLoop || seen[e]; g.simple && !gone[i] {
			seen[e] = true
		}
	}
	return gone
}

func (c *cutter) pointsAtGone(n *choice.Node) bool {
	if position, ok := c.position(n, c.otherLayout); ok {
		return c.gone[position]
	}
	return n.Kind == choice.Group && slices.ContainsFunc(n.Kids, c.pointsAtGone)
}

// Variants carries values over to the other alternative, from its first few on.
func (g *grammar) Variants(record *choice.Node) iter.Seq[*choice.Node] {
	return func(yield func(*choice.Node) bool) {
		const most = 256
		left := most
		var walk func(n *choice.Node, put func(*choice.Node) bool) bool
		walk = func(n *choice.Node, put func(*choice.Node) bool) bool {
			if st, ok := n.Tag.(*statement); ok {
				if left--; left < 0 || !switched(st, n, put) {
					return false
				}
			}
			for i, kid := range n.Kids {
				if !kid.IsLeaf() && !walk(kid, func(other *choice.Node) bool {
					return put(n.WithKids(slices.Concat(n.Kids[:i], []*choice.Node{other}, n.Kids[i+1:])))
				}) {
					return false
				}
			}
			return true
		}
		walk(record, yield)
	}
}

func switched(st *statement, n *choice.Node, put func(*choice.Node) bool) bool {
	for i := range st.alternatives {
		for skip := 0; int64(i) != n.Value && skip < min(max(len(n.Kids), 1), 3); skip++ {
			other := n.WithKids(n.Kids[skip:])
			if other.Value = int64(i); !put(other) {
				return false
			}
		}
	}
	return true
}
