package shrink

import (
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

// cut is the deletion of some elements, with the repairs that go with it.
type cut struct {
	sequence sequence
	elements span
	spans    map[int]span  // the children that each node loses
	values   map[int]int64 // the leaves that change
}

// setting returns the cut with one more leaf changed.
func (c cut) setting(at int, value int64) cut {
	c.values = maps.Clone(c.values)
	c.values[at] = value
	return c
}

// apply makes the cut. The other leaves pass through change, if it is not nil.
func (c cut) apply(v *view, change func(at int, n *choice.Node) int64) *choice.Node {
	touched := make([]bool, len(v.nodes)) // spares most nodes a look-up
	for at := range c.spans {
		touched[at] = true
	}
	for at := range c.values {
		touched[at] = true
	}
	return v.root().Rewrite(func(at int, n *choice.Node) *choice.Node {
		switch {
		case touched[at] && n.IsLeaf():
			return n.WithValue(c.values[at])
		case touched[at]:
			gone := c.spans[at]
			kids := slices.Clone(n.Kids)
			for block := max(c.sequence.blocks, 1) - 1; block >= 0; block-- {
				kids = slices.Delete(kids, gone.From+block*c.sequence.length, gone.To+block*c.sequence.length)
			}
			return n.WithKids(kids)
		case change != nil && isInteger(n):
			return n.WithValue(change(at, n))
		}
		return n
	})
}

// cuts lists the ways to delete some elements of a sequence.
func (s *treeSearch) cuts(v *view, r sequence, elements span) []cut {
	switch {
	case r.flat:
		return s.flatCuts(v, r, elements)
	case r.count == unknown:
		return v.listCuts(r, elements)
	}
	c := cut{r, elements, map[int]span{r.at: r.children(elements)}, map[int]int64{}}
	if r.count == none {
		return []cut{c}
	}
	c.values[r.count] = v.nodes[r.count].Value - int64(elements.Len())
	if r.bounds != nil {
		return []cut{c}
	}
	// The same count may give the width of a square grid, or the length of a line above.
	wide := cut{r, elements, maps.Clone(c.spans), c.values}
	for at := r.count; at < len(v.nodes); at++ {
		if v.length(at) == r.length && (r.length > 1 || v.depth[at] == 1) {
			wide.spans[at] = elements
		}
	}
	if len(wide.spans) == 1 {
		return []cut{c}
	}
	square := cut{r, elements, maps.Clone(wide.spans), c.values}
	lines := v.kids(0)
	maps.DeleteFunc(square.spans, func(at int, _ span) bool {
		return at != 0 && (at < lines[r.start] || at >= int(v.end[lines[r.start+r.length-1]]))
	})
	return []cut{c, square, wide}
}

func (v *view) listCuts(r sequence, elements span) (cuts []cut) {
	list, k := v.nodes[r.at], int64(elements.Len())
	add := func(count int) {
		values := map[int]int64{}
		if count != none {
			values[count] = v.nodes[count].Value - k
			if values[count] < v.nodes[count].Lo {
				return
			}
		}
		scope := count
		if count > r.at {
			scope = none
		}
		for _, lists := range distinctGuesses(append(v.columns(r.at, scope), v.blocksAround(r.at)...)) {
			spans := make(map[int]span, len(lists))
			for _, at := range lists {
				excess := v.length(at) - r.length // lists one longer or shorter line up at their ends
				spans[at] = between(max(0, elements.From+excess), elements.To+excess)
			}
			cuts = append(cuts, cut{r, elements, spans, values})
		}
	}
	if lengthMayBeSet(list) {
		for _, count := range v.counts(r.at) {
			add(count)
		}
	}
	if int64(r.length)-k >= list.Lo {
		add(none)
	}
	return cuts
}

// flatCuts finds how many draws one element takes: the width whose deletion
// leaves a record that the generator uses exactly.
func (s *treeSearch) flatCuts(v *view, r sequence, elements span) []cut {
	count := v.nodes[r.count]
	left := count.Value - int64(elements.Len())
	if left < count.Lo {
		return nil
	}
	if _, known := v.widths[r.count]; !known {
		v.widths[r.count] = s.elementWidth(v, r)
	}
	width := v.widths[r.count]
	if width == 0 {
		return nil
	}
	// Other draws, such as a capacity, may come between the count and its elements.
	starts := []int{r.start}
	if last := v.length(r.at) - width*r.length; last > r.start {
		starts = append(starts, last)
	}
	var cuts []cut
	for _, r.start = range starts {
		if r.start+elements.To*width <= v.length(r.at) {
			cuts = append(cuts, r.flatCut(elements, width, left))
		}
		if width > 1 && count.Kind == choice.Int && r.start+r.length*width <= v.length(r.at) {
			parallel := r
			parallel.blocks = width
			cuts = append(cuts, parallel.flatCut(elements, 1, left))
		}
	}
	return cuts
}

func (r sequence) flatCut(elements span, width int, left int64) cut {
	gone := between(r.start+elements.From*width, r.start+elements.To*width)
	return cut{r, elements, map[int]span{r.at: gone}, map[int]int64{r.count: left}}
}

// elementWidth is 0 if the count turns out to count nothing.
func (s *treeSearch) elementWidth(v *view, r sequence) int {
	const widest = 16
	left := v.nodes[r.count].Value - 1
	shorter, ok := s.dryRun(v.with(r.count, left))
	if ok && shorter.tree.Size() == len(v.nodes) && v.nodes[r.count].Kind == choice.Int {
		return 0
	}
	widths := edit.Identity(widest + 1)
	if ok { // right unless the draws that follow took on new meanings
		widths[0] = len(v.nodes) - shorter.tree.Size()
	}
	for _, width := range widths {
		if width > 0 && r.start+width <= v.length(r.at) {
			edited := r.flatCut(between(0, 1), width, left).apply(v, nil)
			if got, ok := s.dryRun(edited); ok && got.tree.Size() == edited.Size() {
				return width
			}
		}
	}
	return 0
}
