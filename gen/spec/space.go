package spec

import (
	"context"

	"github.com/duipai/duipai/gen"
)

// Hints is what is known of a problem besides its spec.
type Hints struct {
	// Sources are the texts of the solvers' sources.
	Sources []string
	// Samples are known inputs. Illegal ones are ignored.
	Samples []string
}

// WithHints returns a Spec that accepts the same inputs, and draws them with the help of h.
func (s *Spec) WithHints(h Hints) *Spec {
	return &Spec{name: s.name, root: s.root, fields: s.fields, totals: s.totals, loops: s.loops, floor: s.floor, ambiguous: s.ambiguous, canMeet: s.canMeet, hints: h}
}

// Space describes the legal inputs to a campaign, which can then climb to their limits.
func (s *Spec) Space() gen.Space {
	var space gen.Space
	var slots []int
	top := s.newState()
	for _, f := range s.fields {
		lo, hi, _ := top.bounds(f)
		top.values[f.slot] = hi
		if (f.size || f.isString()) && !f.isIndex && f.lo != f.hi && lo < hi {
			space.Axes, slots = append(space.Axes, gen.Axis{Name: f.name, Most: hi}), append(slots, f.slot)
		}
	}
	space.Measure = func(input string) []int64 {
		r := s.newReader(context.Background(), input)
		r.largest = make([]int64, len(s.fields))
		r.readAll()
		sizes := make([]int64, len(slots))
		for i, slot := range slots {
			sizes[i] = r.largest[slot]
		}
		return sizes
	}
	return space
}
