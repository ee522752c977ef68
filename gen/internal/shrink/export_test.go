package shrink

import (
	"slices"
	"testing"
)

func passesNamed[S any](tiers [][]pass[S], names []string) (kept [][]pass[S]) {
	for _, tier := range tiers {
		kept = append(kept, slices.DeleteFunc(slices.Clone(tier), func(p pass[S]) bool { return !slices.Contains(names, p.name) }))
	}
	return kept
}

// KeepOnly leaves just the named passes until the test ends.
func KeepOnly(t *testing.T, names ...string) {
	guessing, record, tape := guessingTiers, recordTiers, tapePlan.tiers
	t.Cleanup(func() { guessingTiers, recordTiers, tapePlan.tiers = guessing, record, tape })
	guessingTiers, recordTiers, tapePlan.tiers = passesNamed(guessing, names), passesNamed(record, names), passesNamed(tape, names)
}

var SizePasses = sizePasses

// PassNames lists the passes of every plan.
func PassNames() (names []string) {
	for _, p := range slices.Concat(slices.Concat(guessingTiers, recordTiers)...) {
		names = append(names, p.name)
	}
	for _, p := range slices.Concat(tapePlan.tiers...) {
		names = append(names, p.name)
	}
	return names
}
