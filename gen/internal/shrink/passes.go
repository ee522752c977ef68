package shrink

import (
	"math"

	"github.com/duipai/duipai/gen/internal/choice"
)

// How many pieces a pass may cut a sequence into. Each candidate costs time in
// proportion to the input, so fine passes wait until coarse ones are stuck.
const (
	halves = 2
	coarse = 8
	medium = 64
	fine   = math.MaxInt32
)

// mostStalls bounds the rounds that lower values but delete nothing. Values tied
// in a way that no pass knows could otherwise creep down from 2^63 by ones.
const mostStalls = 100

// runPasses runs the first tier that makes progress, again and again.
func (s *Search) runPasses() {
	tiers := [][]func(){
		{func() { s.whenLarge(halves, s.prune) }},
		{func() { s.whenLarge(halves, s.reindex) }},
		{func() { s.prune(coarse) }},
		{func() { s.whenLarge(coarse, s.reindex) }},
		{func() { s.whenLarge(medium, s.prune) }},
		{func() { s.whenLarge(medium, s.reindex) }},
		{func() { s.prune(fine) }},
		{s.lowerEqual, s.lowerEach, s.lowerTogether, s.lowerPairs, s.sortLists},
		{func() { s.reindex(fine) }, s.deleteAndCompensate, s.deleteWindows, s.joinCounted},
		{s.shortenTwins, s.deletePairs, s.roundWords},
		{s.shiftBetweenPairs, s.swapValues},
		{s.lowerThoroughly, s.restudyWords},
	}
	if s.route.grammar {
		tiers = s.grammarTiers()
	} else if s.view.records() != nil {
		tiers = append(s.grammarTiers(), tiers...)
	}
	for i, stalls := 0, 0; i < len(tiers) && stalls < mostStalls && !s.stopped(); i++ {
		before, size := s.progress, len(s.view.nodes)
		for _, pass := range tiers[i] {
			pass()
		}
		if s.progress > before {
			i = -1
			stalls++
		}
		if len(s.view.nodes) < size {
			stalls = 0
		}
	}
}

func (s *Search) prune(pieces int) {
	s.studyWords(pieces)
	s.deleteChunks(pieces, plainCuts)
	s.deleteGridLines(pieces)
	s.hoist(pieces)
	s.joinLists(pieces)
	s.zeroChunks(pieces)
}

func (s *Search) reindex(pieces int) {
	s.dropIndices(pieces)
	s.deleteChunks(pieces, renumberingCuts)
}

func (s *Search) whenLarge(pieces int, pass func(pieces int)) {
	if len(s.view.nodes) > 4*medium {
		pass(pieces)
	}
}

// emit takes one edited tree. Once one is accepted it ignores the rest, and
// returns false so that a long loop can stop.
type emit func(*choice.Node) bool

// firstAt offers the edits of each place in from..to-1, and returns the place of the one accepted.
func (s *Search) firstAt(from, to int, edits func(place int, emit emit)) (int, bool) {
	root := s.view.root()
	return s.first(func(yield func(int, proposal) bool) {
		wanted := true
		for place := from; place < to && wanted && !s.stopped(); place++ {
			edits(place, func(tree *choice.Node) bool {
				if wanted && tree != nil && tree != root {
					wanted = yield(place, s.propose(tree))
				}
				return wanted
			})
		}
	})
}

// try offers edits in order, and reports whether one was accepted.
func (s *Search) try(edits func(emit emit)) bool {
	_, found := s.firstAt(0, 1, func(_ int, emit emit) { edits(emit) })
	return found
}

// sweep offers edits at each of the places that list finds. After a success
// the places are listed afresh, so none is ever stale, and the same one is tried again.
func sweep[P any](s *Search, list func(*view) []P, edits func(v *view, place P, emit emit)) {
	for at, found := 0, true; found; {
		v := s.view
		places := list(v)
		at, found = s.firstAt(at, len(places), func(i int, emit emit) { edits(v, places[i], emit) })
	}
}

// each visits the places that list finds, listing them afresh when the tree changes.
func each[P any](s *Search, list func(*view) []P, visit func(v *view, place P)) {
	var v *view
	var places []P
	for i := 0; !s.stopped(); i++ {
		if v != s.view {
			v = s.view
			places = list(v)
		}
		if i >= len(places) {
			return
		}
		visit(v, places[i])
	}
}

// span is the range from..to-1.
type span struct{ from, to int }

func (r span) len() int         { return r.to - r.from }
func (r span) holds(i int) bool { return r.from <= i && i < r.to }

// chunks cuts 0..n-1 into spans of the given width, last first.
func chunks(n, width int) (spans []span) {
	for to := n; to > 0; to -= width {
		spans = append(spans, span{max(0, to-width), to})
	}
	return spans
}

// halving calls visit with chunk widths from the whole length down to 1, as
// long as that makes no more than the given number of pieces.
func halving(length func() int, pieces int, visit func(width int)) {
	for width := length(); width > 0 && length() <= width*pieces; width = min((width+1)/2, length()) {
		if visit(width); width == 1 {
			return
		}
	}
}
