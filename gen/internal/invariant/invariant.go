// Package invariant learns what a generator's ordinary outputs always have, such
// as distinct values. A generator may leave that to chance, and then loses it
// when its draws are steered toward small values.
//
// The outputs show a layout, the layout gives fields, and each property of the
// fields counts as an invariant until an ordinary output lacks it.
package invariant

import (
	"slices"
	"sync"
)

// firstSamples is how many outputs the layout is learnt from.
const firstSamples = 24

// Set is the invariants of one generator. It is safe for concurrent use.
type Set struct {
	layout layout

	mu     sync.Mutex
	sample func() (string, bool)
	checks []check // those that every output so far has passed
}

// check is given an input's tests, and whether they account for all of its lines.
type check func(tests []test, fits bool) bool

// Learn finds the invariants that an input shares with the outputs that sample
// returns, one a call until it reports false. Later outputs are asked for only
// when [Set.Holds] is about to refuse a text.
func Learn(input string, sample func() (string, bool)) *Set {
	documents := []document{split(input)}
	for range firstSamples {
		text, ok := sample()
		if !ok {
			break
		}
		documents = append(documents, split(text))
	}
	s := &Set{layout: findLayout(documents), sample: sample}
	s.checks = []check{func(_ []test, fits bool) bool { return fits }}
	for _, p := range propose(s.layout, s.layout.readAll(documents)) {
		s.checks = append(s.checks, func(tests []test, _ bool) bool { return holdsInAll(p, tests) })
	}
	for _, lines := range documents {
		s.checks = slices.DeleteFunc(s.checks, s.failedBy(lines))
	}
	return s
}

// Holds reports whether a text has every invariant. The answer does not depend on earlier calls.
func (s *Set) Holds(text string) bool {
	failed := s.failedBy(split(text))
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		at := slices.IndexFunc(s.checks, failed)
		if at < 0 {
			return true
		}
		if !s.refute(s.checks[at]) {
			return false
		}
	}
}

// refute samples until an output fails a check, and reports whether one did.
// It drops every check that an output fails on the way.
func (s *Set) refute(doubted check) bool {
	for {
		text, ok := s.sample()
		if !ok {
			return false
		}
		failed := s.failedBy(split(text))
		s.checks = slices.DeleteFunc(s.checks, failed)
		if failed(doubted) {
			return true
		}
	}
}

func (s *Set) failedBy(lines document) func(check) bool {
	tests, fits := s.layout.read(lines)
	return func(c check) bool { return !c(tests, fits) }
}
