package shrink

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// roundWords looks for the words from which a stock generator makes round floats.
func roundWords(s *treeSearch) {
	unlearnt := func(v *view) []int {
		if len(v.nodes) > medium { // each target takes a bisection
			return nil
		}
		return v.all(func(n *choice.Node) bool { return n.Fraction })
	}
	offerAtEach(s, unlearnt, func(v *view, at int, out *offers) {
		current, ok := s.dryRun(v.root())
		if !ok {
			return
		}
		e, floats := experiment{s, patch{}, at, 0, current}, sortedFloats(current)
		now, _, ok := oneChange(floats, sortedFloats(e.with(v.nodes[at].Value^1<<61)))
		f := choice.FromOrdinal(now)
		if !ok {
			return
		}
		reaches := func(word int64, target float64) bool {
			if _, to, changed := oneChange(floats, sortedFloats(e.with(word))); changed {
				return choice.FromOrdinal(to) >= target
			}
			return f >= target
		}
		for _, target := range rounderFloats(f) {
			if out.wanted {
				out.add(v.with(at, firstWord(func(word int64) bool { return reaches(word, target) })))
			}
		}
	})
}

func sortedFloats(got sample) []int64 { return slices.Sorted(slices.Values(value.Floats(got.value))) }

// rounderFloats lists floats near f that have fewer decimal places, fewest first. It
// gives several integers, since rounding may keep a generator from making some.
func rounderFloats(f float64) (targets []float64) {
	for places := range value.Places(f) {
		unit := math.Pow10(int(places))
		for step := 0.0; step < 2 || places == 0 && step < 6; step++ {
			targets = append(targets, (math.Trunc(f*unit)+math.Copysign(step, f))/unit)
		}
	}
	return targets
}
