package shrink

import (
	"maps"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
)

// cut is the deletion of some elements, with the repairs that go with it.
type cut struct {
	run      run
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
			return n.WithKids(slices.Concat(n.Kids[:gone.from], n.Kids[gone.to:]))
		case change != nil && isInteger(n):
			return n.WithValue(change(at, n))
		}
		return n
	})
}

// cuts lists the ways to delete some elements of a run.
func (s *Search) cuts(v *view, r run, elements span) []cut {
	switch {
	case r.flat:
		return s.flatCuts(v, r, elements)
	case r.count == unknown:
		return s.listCuts(v, r, elements)
	}
	c := cut{r, elements, map[int]span{r.at: r.children(elements)}, map[int]int64{}}
	if r.count == none {
		return []cut{c}
	}
	c.values[r.count] = v.nodes[r.count].Value - int64(elements.len())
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

func (s *Search) listCuts(v *view, r run, elements span) (cuts []cut) {
	list, k := v.nodes[r.at], int64(elements.len())
	add := func(count int, by int64) {
		values := map[int]int64{}
		if count != none {
			if values[count] = v.nodes[count].Value - by; values[count] < v.nodes[count].Lo {
				return
			}
		}
		scope := count
		if count > r.at {
			scope = none
		}
		for _, lists := range v.columns(r.at, scope) {
			spans := make(map[int]span, len(lists))
			for _, at := range lists {
				excess := v.length(at) - r.length // lists one longer or shorter line up at their ends
				spans[at] = span{max(0, elements.from+excess), elements.to + excess}
			}
			cuts = append(cuts, cut{r, elements, spans, values})
		}
	}
	if linked(list) {
		for _, count := range s.counts(v, r.at) {
			add(count, k)
		}
	}
	switch {
	case int64(r.length)-k >= list.Lo:
		add(none, 0)
	case len(cuts) == 0 && linked(list) && k%2 == 0: // the length may be twice a count
		for _, count := range s.scalars(v, r.at) {
			if v.nodes[count].Value*2 == int64(r.length) {
				add(count, k/2)
			}
		}
	}
	return cuts
}

// flatCuts asks the generator how many draws one element takes.
func (s *Search) flatCuts(v *view, r run, elements span) []cut {
	count := v.nodes[r.count]
	left := count.Value - int64(elements.len())
	if left < count.Lo {
		return nil
	}
	shorter, ok := s.probe(v.with(r.count, count.Value-1))
	if !ok {
		return nil
	}
	group := shorter.tree
	for _, i := range v.path(r.at) {
		if i >= len(group.Kids) {
			return nil
		}
		group = group.Kids[i]
	}
	width := v.length(r.at) - len(group.Kids)
	gone := span{r.start + elements.from*width, r.start + elements.to*width}
	if width <= 0 || gone.to > v.length(r.at) {
		return nil
	}
	return []cut{{r, elements, map[int]span{r.at: gone}, map[int]int64{r.count: left}}}
}

// path lists the child to take at each level, from the root to a node.
func (v *view) path(at int) (path []int) {
	for ; at > 0; at = int(v.parent[at]) {
		path = append(path, slices.Index(v.kids(int(v.parent[at])), at))
	}
	slices.Reverse(path)
	return path
}
