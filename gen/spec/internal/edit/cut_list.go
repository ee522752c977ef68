package edit

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

func without(list *choice.Node, gone []bool) *choice.Node {
	return list.WithKids(edit.Without(list.Kids, gone))
}

// reranked deletes from a permutation, and closes the gaps among its values.
func reranked(list *choice.Node, gone []bool) *choice.Node {
	var lost []int64
	for i, kid := range list.Kids {
		if gone[i] {
			lost = append(lost, kid.Value)
		}
	}
	ranking := edit.NewRanking(lost)
	return withEachKid(without(list, gone), func(n *choice.Node) *choice.Node { return withValue(n, ranking.CloseGaps(n.Value)) })
}

// matching picks the elements that belong to the deleted positions, and as many
// others as it takes to lose the given number.
func (c *cutter) matching(count *syntax.Expr, length, lose int) []bool {
	n, gone := c.length, make([]bool, length)
	isGone := func(position int) bool { return position >= 0 && position < n && c.gone[position] }
	// In a list of rows*columns, the name that comes later is the columns.
	columns := count.Op == syntax.OpMultiply && count.Last() == c.field && count.A.Last() != nil && count.B.Last() != nil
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
	l, _ := old.Tag.(*syntax.Loop)
	isGraph := l != nil && l.Graph != nil && c.pointsAt(l.Graph.U, c.field)
	if c.dropRows && (!own || c.byValue) {
		for i, row := range old.Kids {
			gone[i] = c.pointsAtGone(row)
		}
	}
	if !isGraph {
		return gone
	}
	g, seen := l.Graph, map[syntax.Edge]bool{}
	for i, row := range edited.Kids {
		e := g.Key(syntax.Edge{U: member(row, g.U).Value, V: member(row, g.V).Value})
		wasLoop := e.U == e.V && member(old.Kids[i], g.U).Value == member(old.Kids[i], g.V).Value
		if gone[i] = gone[i] || e.U == e.V && !wasLoop || seen[e]; g.Simple && !gone[i] {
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

// Variants switches an alternative, carrying its values over from the first few on, or rounds a decimal.
func (g *Grammar) Variants(record *choice.Node) iter.Seq[*choice.Node] {
	return func(yield func(*choice.Node) bool) {
		const most = 256
		left := most
		var walk func(n *choice.Node, put func(*choice.Node) bool) bool
		walk = func(n *choice.Node, put func(*choice.Node) bool) bool {
			if st, ok := n.Tag.(*syntax.Statement); ok {
				if left--; left < 0 || !switched(st, n, put) {
					return false
				}
			}
			if f, ok := n.Tag.(*syntax.Field); ok && n.IsLeaf() && f.FewestPlaces < f.Places {
				left--
				return left >= 0 && rounded(f, n, put)
			}
			for i, kid := range n.Kids {
				if kid.Kind != choice.Char && !walk(kid, func(other *choice.Node) bool {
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

func switched(st *syntax.Statement, n *choice.Node, put func(*choice.Node) bool) bool {
	for i := range st.Alternatives {
		for skip := 0; int64(i) != n.Value && skip < min(max(len(n.Kids), 1), 3); skip++ {
			other := n.WithKids(n.Kids[skip:])
			if other.Value = int64(i); !put(other) {
				return false
			}
		}
	}
	return true
}

// rounded offers a decimal with fewer places, the fewest first.
func rounded(f *syntax.Field, n *choice.Node, put func(*choice.Node) bool) bool {
	for unit := int64(math.Pow10(f.Places - f.FewestPlaces)); unit > 0; unit /= 10 {
		down := n.Value - n.Value%unit
		for _, value := range []int64{down, down + unit*int64(cmp.Compare(n.Value, down))} {
			other := *n
			other.Value, other.Shift = value, 0
			if (value != n.Value || n.Shift > 0) && !put(&other) {
				return false
			}
		}
	}
	return true
}
