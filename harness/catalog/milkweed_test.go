package catalog

import (
	"slices"
	"testing"

	"github.com/duipai/duipai/gen/input"
	"github.com/duipai/duipai/optimized"
	"github.com/duipai/duipai/reference"
)

var milkweedHunt = faultHunt[input.Milkweed]{
	gen: input.GenMilkweed(), parse: input.ParseMilkweed,
	fair: func(m input.Milkweed) bool { return milkweedPromise(m) == nil },
}

func TestMilkweedSolversAgree(t *testing.T) {
	if m, origin := milkweedHunt.first(t, 1, 2000, func(m input.Milkweed) bool {
		return reference.Milkweed(m.Field, m.X, m.Y) != optimized.MilkweedBFS(m.Field, m.X, m.Y)
	}); origin != nil {
		t.Errorf("the solvers disagree on %q", m)
	}
}

func TestMilkweedFaultsAreCaught(t *testing.T) {
	t.Run("rows read upside down", func(t *testing.T) {
		milkweedHunt.catches(t, 20, func(m input.Milkweed) bool {
			flipped := slices.Clone(m.Field)
			slices.Reverse(flipped)
			return reference.Milkweed(flipped, m.X, m.Y) != reference.Milkweed(m.Field, m.X, m.Y)
		})
	})
	t.Run("no answer unless the weed spreads", func(t *testing.T) {
		milkweedHunt.catches(t, 10, func(m input.Milkweed) bool { return reference.Milkweed(m.Field, m.X, m.Y) == 0 })
	})
}
