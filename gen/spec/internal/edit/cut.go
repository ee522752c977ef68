package edit

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

// deletion is one way to delete positions. A number bounded by n may be an index, a
// length or just a value, and the description does not say which.
type deletion struct {
	renumber    reach
	subtract    bool // a number outside all lists falls with the count, as a window's length does
	rerank      bool // a permutation keeps its order, not its cycles
	byValue     bool // a permutation loses values, not places
	dropRows    bool // what points at a deleted position goes too
	forward     bool // or else it points at the next one, not the one before
	heir        int  // or at this one, less 1
	otherLayout bool // lists and indices line up with the positions in the less usual way
}

// reach says which indices are renumbered.
type reach uint8

const (
	inRows reach = iota + 1
	everywhere
)

// cutter rewrites a record without some positions of an axis.
type cutter struct {
	*axis
	deletion
	env     syntax.State
	gone    []bool
	deleted int
	moved   []int          // the new position that stands for each old one
	active  bool           // the walk is past the axis, and within its group
	leaves  []*choice.Node // the latest of each field
	rowsOf  []orphans
}

// orphans are rows that are to go, and the leaf that counts them.
type orphans struct {
	count *choice.Node
	gone  []bool
}

func (a *axis) remove(gone []bool, how deletion) *choice.Node {
	c := &cutter{axis: a, deletion: how, env: a.NewState(), gone: gone, leaves: make([]*choice.Node, len(a.Fields))}
	c.env.Rough = true
	c.deleted = edit.Count(gone)
	if u := a.uses; how.renumber > 0 && (u.rows || u.arrays || u.scalars) {
		c.moved = c.newPositions()
	}
	record := c.group(a.record, false)
	for _, rows := range c.rowsOf {
		next := axis{Grammar: a.Grammar, record: record, target: rows.count, field: rows.count.Tag.(*syntax.Field), length: len(rows.gone)}
		record = next.remove(rows.gone, deletion{})
	}
	return record
}

// newPositions closes the gaps. A deleted position merges into its parent in a
// forest of the links, which contracts edges, or else into the one before it.
func (c *cutter) newPositions() []int {
	moved := edit.Renumber(c.gone)
	if c.forward {
		kept := 0
		for i, gone := range c.gone {
			moved[i] = kept
			if !gone {
				kept++
			}
		}
	}
	if c.heir > 0 {
		moved[slices.Index(c.gone, true)] = moved[c.heir-1]
		return moved
	}
	links := c.uses.links
	if links == nil || c.forward {
		return moved
	}
	head, next := slices.Repeat([]int{-1}, c.length), make([]int, len(links))
	for i, link := range links {
		next[i], head[link[0]] = head[link[0]], i
	}
	reached, queue := make([]bool, c.length), make([]int, 0, c.length)
	for root, gone := range c.gone {
		if gone || reached[root] {
			continue
		}
		reached[root], queue = true, append(queue[:0], root)
		for done := 0; done < len(queue); done++ {
			for i := head[queue[done]]; i >= 0; i = next[i] {
				if child := links[i][1]; !reached[child] {
					reached[child], queue = true, append(queue, child)
					if c.gone[child] {
						moved[child] = moved[queue[done]]
					}
				}
			}
		}
	}
	return moved
}

// withEachKid returns n with each child passed through change, and n itself if none differs.
func withEachKid(n *choice.Node, change func(*choice.Node) *choice.Node) *choice.Node {
	var kids []*choice.Node
	for i, old := range n.Kids {
		if kid := change(old); kid != old {
			if kids == nil {
				kids = slices.Clone(n.Kids)
			}
			kids[i] = kid
		}
	}
	if kids == nil {
		return n
	}
	return n.WithKids(kids)
}

func (c *cutter) group(n *choice.Node, inRow bool) *choice.Node {
	active := c.active
	n = withEachKid(n, func(kid *choice.Node) *choice.Node { return c.node(kid, inRow) })
	c.active = active
	return n
}

func (c *cutter) node(n *choice.Node, inRow bool) *choice.Node {
	switch f, _ := n.Tag.(*syntax.Field); {
	case n.Kind == choice.Group:
		return c.group(n, inRow)
	case n.Kind == choice.List:
		return c.list(n, inRow)
	case n.Kind == choice.Opaque:
		return n
	case n == c.target:
		c.active, c.env.Values[f.Slot] = true, n.Value
		return withValue(n, n.Value-int64(c.deleted))
	default:
		c.env.Values[f.Slot], c.leaves[f.Slot] = n.Value, n
		return c.index(n, f, inRow)
	}
}

// withValue ignores the leaf's bounds, which the cut makes stale.
func withValue(n *choice.Node, value int64) *choice.Node {
	if value == n.Value {
		return n
	}
	changed := *n
	changed.Value = value
	return &changed
}

func (c *cutter) index(n *choice.Node, f *syntax.Field, inRow bool) *choice.Node {
	if !c.active || c.moved == nil {
		return n
	}
	position, ok := c.position(n, c.otherLayout)
	switch {
	case !ok:
		return n
	case c.subtract && !inRow && f.Count == nil:
		return withValue(n, n.Value-int64(c.deleted))
	case c.renumber == inRows && !inRow:
		return n
	}
	to := c.moved[position]
	if c.gone[position] && f.Opens && c.uses.links == nil && !c.forward && (c.moved[position] > 0 || !c.gone[0]) {
		to++ // the left end of a range moves inward too
	}
	return withValue(n, n.Value+int64(to-position))
}

func (c *cutter) list(n *choice.Node, inRow bool) *choice.Node {
	word, isWord := n.Tag.(*read.Letters)
	if isWord {
		c.env.Values[word.Slot] = int64(len(n.Kids))
	}
	if n == c.target {
		c.active = true
		return without(n, c.gone)
	}
	count, lose := countOf(n), 0
	own := c.active && c.field != nil && count != nil && count.Uses(c.field)
	if own {
		c.env.Values[c.field.Slot] -= int64(c.deleted)
		length, _ := c.env.Length(count)
		lose = len(n.Kids) - max(length, 0)
		c.env.Values[c.field.Slot] += int64(c.deleted)
	}
	if c.active && count != nil && !own && !c.otherLayout && c.growsWithRow(count) { // a triangle loses a column with each row
		return without(n, append(edit.First(slices.Clip(c.gone), len(n.Kids)), make([]bool, max(len(n.Kids)-c.length, 0))...))
	}
	f, isArray := n.Tag.(*syntax.Field)
	if own && isArray && f.Distinct && c.pointsAt(f, c.field) && c.rerank && len(n.Kids) >= c.length-1 {
		return reranked(n, c.matching(count, len(n.Kids), lose))
	}
	edited := n
	if !isWord && (!isArray || f.IsString() || c.active && c.pointsAt(f, c.field)) {
		inRow = inRow || c.active && (!isArray || !own)
		edited = withEachKid(n, func(kid *choice.Node) *choice.Node { return c.node(kid, inRow) })
	}
	var orphaned []bool
	if c.active && !isWord {
		orphaned = c.orphaned(n, edited, own)
	}
	switch lost := edit.Count(orphaned); {
	case lost > 0 && (count == nil || own && lost == lose):
		return without(edited, orphaned)
	case lose > 0:
		return without(edited, c.matching(count, len(n.Kids), lose))
	case lost > 0 && count.Op == syntax.OpVariable && count.Field.IsNumber():
		c.orphan(c.leaves[count.Field.Slot], orphaned)
	}
	return edited
}

// orphan notes rows to delete. Several lists may share a count.
func (c *cutter) orphan(count *choice.Node, gone []bool) {
	i := slices.IndexFunc(c.rowsOf, func(o orphans) bool { return o.count == count })
	if i < 0 {
		c.rowsOf = append(c.rowsOf, orphans{count, gone})
		return
	}
	for row := range gone {
		c.rowsOf[i].gone[row] = c.rowsOf[i].gone[row] || gone[row]
	}
}

// growsWithRow reports whether a count is the index of a loop over the axis.
func (a *axis) growsWithRow(count *syntax.Expr) bool {
	return count.Op == syntax.OpVariable && count.Field.Kind == syntax.IsIndex && a.pointsAt(count.Field, a.field)
}
