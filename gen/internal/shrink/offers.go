package shrink

import (
	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
)

type span = edit.Span

func between(from, to int) span { return span{From: from, To: to} }

// offers takes the edited trees of a pass to the gate, in order.
type offers struct {
	// wanted turns false once a tree is accepted. Later ones are ignored, so only a long loop need look.
	wanted bool
	search *treeSearch
	yield  func(proposal) bool
}

// add offers a tree, unless it is the current one.
func (o *offers) add(tree *choice.Node) { o.offer(tree, false) }

// addIfExact offers a tree that is worth a run only if a generator uses all of its draws, and no more.
func (o *offers) addIfExact(tree *choice.Node) { o.offer(tree, true) }

func (o *offers) offer(tree *choice.Node, exact bool) {
	if o.wanted && tree != o.search.view.root() {
		o.wanted = o.yield(o.search.propose(tree, exact))
	}
}

// firstAt offers the edits of each place in from..to-1, and returns the place of the one accepted.
func (s *treeSearch) firstAt(from, to int, edits func(place int, out *offers)) (int, bool) {
	return s.first(func(yield func(int, proposal) bool) {
		place := from
		out := &offers{true, s, func(p proposal) bool { return yield(place, p) }}
		for ; place < to && out.wanted && !s.Stopped(); place++ {
			edits(place, out)
		}
	})
}

// try offers edits in order, and reports whether one was accepted.
func (s *treeSearch) try(edits func(out *offers)) bool {
	_, found := s.firstAt(0, 1, func(_ int, out *offers) { edits(out) })
	return found
}

// tryEach is try for a few trees that are made already.
func (s *treeSearch) tryEach(trees ...*choice.Node) bool {
	_, found := s.firstAt(0, len(trees), func(i int, out *offers) { out.add(trees[i]) })
	return found
}

// offerAtEach offers edits at each of the places that list finds. After a success
// the places are listed afresh, so none is ever stale, and the same one is tried again.
func offerAtEach[P any](s *treeSearch, list func(*view) []P, edits func(v *view, place P, out *offers)) {
	for at, found := 0, true; found; {
		v := s.view
		places := list(v)
		at, found = s.firstAt(at, len(places), func(i int, out *offers) { edits(v, places[i], out) })
	}
}

// visitEachPlace is for a pass that makes several tries at each place, and visits it once.
func visitEachPlace[P any](s *treeSearch, list func(*view) []P, visit func(v *view, place P)) {
	visitEach(s.Search, &s.view, list, func(place P) { visit(s.view, place) })
}

// visitEach visits the places that list finds in a tree or tape, listing them afresh when that changes.
func visitEach[T, P any](s *Search, current **T, list func(*T) []P, visit func(place P)) {
	var listed *T
	var places []P
	for i := 0; !s.Stopped(); i++ {
		if listed != *current {
			listed, places = *current, list(*current)
		}
		if i >= len(places) {
			return
		}
		visit(places[i])
	}
}
