package shrink

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

const (
	changeNodes = 600 // the largest record that it is tried on
	changeBases = 48
)

// cutAndChange leaves a local minimum. No deletion keeps the failure, but one may
// if other values change with it: a neighbour takes over what was lost, a
// capacity falls, values go to their limits, or failing those, chance helps.
func cutAndChange(s *treeSearch, budget int) {
	offerAtEach(s, (*view).records, func(v *view, at int, out *offers) {
		if v.size(at) > changeNodes {
			return
		}
		random := rand.New(rand.NewPCG(s.bestHash, 0))
		var streams []func() (*choice.Node, bool)
		for _, base := range s.shorterRecords(v, at, random) {
			next, stop := iter.Pull(newChanger(v, at, base, random).changes)
			defer stop()
			streams = append(streams, next)
		}
		// The budget is in different texts, since how many have sequence by now depends on Jobs.
		g, seen := v.nodes[at].Tag.(Grammar), map[string]bool{}
		for try := 0; len(streams) > 0 && try < 8*budget && len(seen) < budget && out.wanted; try++ {
			record, _ := streams[try%len(streams)]()
			if text, ok := g.Write(s.ctx, record); ok && !seen[text] {
				seen[text] = true
				out.add(v.apply(patch{at: record}))
			}
		}
	})
}

// shorterRecords returns legal records that have one position fewer, or a shorter alternative.
func (s *treeSearch) shorterRecords(v *view, at int, random *rand.Rand) (bases []*choice.Node) {
	g, seen := v.nodes[at].Tag.(Grammar), map[string]bool{}
	add := func(records iter.Seq[*choice.Node]) (added bool) {
		for record := range records {
			text, ok := g.Write(s.ctx, record)
			base := g.Read(s.ctx, text)
			if !ok || base == nil || base.Size() >= v.size(at) {
				continue
			}
			added = true
			if !seen[text] {
				seen[text], bases = true, append(bases, base)
			}
		}
		return added
	}
	for _, axis := range v.allAxes() {
		// One position alone may not be enough, as when the count is even.
		for width, added := 1, false; axis.at == at && width <= 2 && !added; width++ {
			for from := 0; from+width <= min(axis.Length, medium); from++ {
				added = add(axis.Cuts(from, from+width, axis.Length <= coarse)) || added
			}
		}
	}
	add(g.Variants(v.nodes[at]))
	if len(bases) > changeBases {
		random.Shuffle(len(bases), func(i, j int) { bases[i], bases[j] = bases[j], bases[i] })
	}
	return edit.First(bases, changeBases)
}

// changer varies the values of a record from which something was deleted.
type changer struct {
	*view
	random *rand.Rand
	leaves []int          // those that are free to change
	lost   []*choice.Node // the leaves that the longer record had besides
	known  []int64        // all its values
}

func newChanger(longer *view, at int, base *choice.Node, random *rand.Rand) *changer {
	c := &changer{view: newView(base, ofRecord), random: random}
	c.leaves = c.all(func(n *choice.Node) bool { return n.IsLeaf() && n.Lo < n.Hi && !n.Counts })
	kept := slices.Clone(c.nodes)
	for _, leaf := range longer.within(at, (*choice.Node).IsLeaf) {
		n := longer.nodes[leaf]
		c.known = append(c.known, n.Value)
		if i := slices.IndexFunc(kept, func(k *choice.Node) bool { return k.IsLeaf() && k.Tag == n.Tag && k.Value == n.Value }); i >= 0 {
			kept = slices.Delete(kept, i, i+1)
		} else if !n.Counts && n.Kind == choice.Int {
			c.lost = append(c.lost, n)
		}
	}
	return c
}

// changes never ends. Every other one is planned, as long as those last.
func (c *changer) changes(yield func(*choice.Node) bool) {
	for planned := range c.planned {
		if planned != c.root() && (!yield(planned) || !yield(c.byChance())) {
			return
		}
	}
	for wanted := true; wanted; {
		wanted = yield(c.byChance())
	}
}

// saturatingAdd adds without overflow.
func saturatingAdd(a, b int64) int64 {
	switch sum := a + b; {
	case b > 0 && sum < a:
		return math.MaxInt64
	case b < 0 && sum > a:
		return math.MinInt64
	}
	return a + b
}

func (c *changer) planned(yield func(*choice.Node) bool) {
	var edits []*choice.Node
	shift := func(at int, by int64) {
		edits = append(edits, c.apply(patch{at: c.nodes[at].WithValue(saturatingAdd(c.nodes[at].Value, by))}))
	}
	for _, lost := range edit.First(c.lost, 3) {
		for _, at := range c.leaves {
			if n := c.nodes[at]; n.Tag == lost.Tag && lost.Value != 0 {
				shift(at, lost.Value)
			} else if n.Kind == choice.Int && c.depth[at] < c.depth[c.leaves[len(c.leaves)-1]] && lost.Value != 0 {
				shift(at, -lost.Value)
			}
		}
	}
	c.random.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
	slices.Values(append(c.atLimits(), edits...))(yield)
}

// atLimits sets the values that have wide ranges to their bounds: all at once, and field by field.
func (c *changer) atLimits() (records []*choice.Node) {
	wide := slices.DeleteFunc(slices.Clone(c.leaves), func(at int) bool { return c.nodes[at].Hi/2 <= medium })
	byField := edit.Group(wide, func(at int) any { return c.nodes[at].Tag })
	for _, leaves := range append([][]int{wide}, byField...) {
		records = append(records, c.mapped(leaves, func(n *choice.Node) int64 { return n.Hi }))
		records = append(records, c.mapped(leaves, func(n *choice.Node) int64 {
			if n.Lo < 0 {
				return n.Lo
			}
			return n.Value
		}))
	}
	return records
}

// byChance changes a few values, or all.
func (c *changer) byChance() *choice.Node {
	if len(c.leaves) == 0 {
		return c.root()
	}
	if c.random.IntN(4) == 0 {
		style := c.random.IntN(changeStyles)
		return c.mapped(c.leaves, func(n *choice.Node) int64 { return c.another(n, style) })
	}
	p := patch{}
	for range 1 + c.random.IntN(3) {
		at := c.leaves[c.random.IntN(len(c.leaves))]
		p[at] = c.nodes[at].WithValue(c.another(c.nodes[at], c.random.IntN(changeStyles)))
	}
	return c.apply(p)
}

const changeStyles = 8

func (c *changer) another(n *choice.Node, style int) int64 {
	span, known := uint64(n.Hi)-uint64(n.Lo), c.known[c.random.IntN(len(c.known))]
	sign := int64(c.random.IntN(2)*2 - 1)
	switch {
	case span < coarse || style == 0:
		return n.Lo + int64(c.random.Uint64N(max(span, span+1)))
	case style == 1:
		return [2]int64{n.Lo, n.Hi}[c.random.IntN(2)]
	case style == 2:
		return saturatingAdd(n.Value, sign*(1+c.random.Int64N(2)))
	case style == 3:
		return known
	case style == 4:
		return saturatingAdd(n.Value, sign*known)
	case n.Goal == n.Lo:
		sign = 1
	}
	return saturatingAdd(n.Goal, sign*c.random.Int64N(int64(2*style-7)))
}
