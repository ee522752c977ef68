package spec

import (
	"context"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec/internal/read"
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
	hinted := *s
	hinted.hints = h
	return &hinted
}

// Space describes the legal inputs to a campaign, which can then climb to their limits.
func (s *Spec) Space() gen.Space {
	var space gen.Space
	var slots []int
	top := s.parsed.NewState()
	for _, f := range s.parsed.Fields {
		lo, hi, _ := top.Bounds(f)
		top.Values[f.Slot] = hi
		if (f.Size || f.IsString()) && !f.IsIndex && f.Lo != f.Hi && lo < hi {
			space.Axes, slots = append(space.Axes, gen.Axis{Name: f.Name, Most: hi}), append(slots, f.Slot)
		}
	}
	space.Measure = func(input string) []int64 {
		r := read.New(context.Background(), s.parsed, input)
		r.Largest = make([]int64, len(s.parsed.Fields))
		r.All()
		sizes := make([]int64, len(slots))
		for i, slot := range slots {
			sizes[i] = r.Largest[slot]
		}
		return sizes
	}
	return space
}
