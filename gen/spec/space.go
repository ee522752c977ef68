package spec

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec/internal/read"
)

// Hints is what is known of a problem besides its spec.
type Hints struct {
	// Sources are the texts of the solvers' sources. Some cases use their numbers and
	// string literals, and the worst cases of the techniques that they show come first.
	Sources []string
	// Samples are known inputs, of which some cases are small edits. Illegal ones are ignored.
	Samples []string
}

// longestSample is the most bytes of a sample that is worth editing.
const longestSample = 64 << 10

// WithHints returns a Spec that accepts the same inputs, and draws them with the help of h.
func (s *Spec) WithHints(h Hints) *Spec {
	hinted := &Spec{grammarHolder: s.grammarHolder, parsed: s.parsed, grammar: s.grammar, generator: s.generator.WithSources(h.Sources)}
	for _, sample := range h.Samples {
		if len(sample) > longestSample {
			continue
		}
		if canonical, complaint, _ := s.Validate(context.Background(), sample); complaint == "" {
			hinted.samples = append(hinted.samples, canonical)
		}
	}
	return hinted
}

// Space describes the legal inputs to a campaign, which can then climb to their limits.
func (s *Spec) Space() gen.Space {
	space := gen.Space{Count: uint64(len(s.generator.All())), WorstCases: s.generator.WorstCases(), Samples: len(s.samples), Measure: s.measure}
	for _, axis := range s.generator.Axes() {
		space.Axes = append(space.Axes, axis.Axis)
	}
	return space
}

func (s *Spec) measure(input string) []int64 {
	r := read.New(context.Background(), s.parsed, input)
	r.Largest = make([]int64, len(s.parsed.Fields))
	r.All()
	axes := s.generator.Axes()
	sizes := make([]int64, len(axes))
	for i, axis := range axes {
		for _, f := range axis.Fields {
			sizes[i] = max(sizes[i], r.Largest[f.Slot]/f.Unit())
		}
	}
	return sizes
}

// draw makes the input that the source's case aims at.
func (s *Spec) draw(source *gen.Source) string {
	switch aim := source.Case().Aim(); {
	case aim.Purpose == gen.Listed && len(s.generator.All()) > 0:
		all := s.generator.All()
		return all[aim.Nth%uint64(len(all))]
	case aim.Purpose == gen.NearSample && len(s.samples) > 0:
		random := rand.New(rand.NewPCG(uint64(source.Uniform(0, math.MaxInt)), aim.Nth))
		return s.grammar.Vary(source.Context(), s.samples[aim.Nth%uint64(len(s.samples))], random)
	}
	return s.generator.Generate(source)
}
