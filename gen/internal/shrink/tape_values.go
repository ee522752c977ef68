package shrink

import (
	"slices"
	"strings"

	"github.com/duipai/duipai/gen/internal/edit"
)

// zeroStretches zeroes stretches of each site's values.
func zeroStretches(t *tapeSearch, pieces int) {
	const shortest = 4 // zeroOrReduceDraws does the rest
	for parts := halves; parts <= pieces; parts *= 2 {
		for part := range parts {
			t.eachSite(func(positions []int) {
				if n := len(positions); n >= shortest*parts {
					t.offer(t.with(0, positions[part*n/parts:(part+1)*n/parts]...))
				}
			})
		}
	}
}

// lowerManyValues lowers many values at once and keeps their order, their ties or their ratios.
func lowerManyValues(t *tapeSearch) {
	valuesOf := func(keep func(Draw) bool) (positions []int) {
		t.eachDraw(func(at int, d Draw) {
			if t.isValue(d) && keep(d) {
				positions = append(positions, at)
			}
		})
		return positions
	}
	t.compress(valuesOf(func(Draw) bool { return true }))
	t.eachSite(func(positions []int) {
		site := t.now.draws[positions[0]].Site
		t.compress(valuesOf(func(d Draw) bool { return d.Site == site }))
	})
	seen := map[uint64]bool{0: true}
	t.eachDraw(func(_ int, d Draw) {
		level := t.level(d)
		if seen[level] {
			return
		}
		seen[level] = true
		if equal := valuesOf(func(other Draw) bool { return t.level(other) == level }); len(equal) > 1 {
			t.offer(t.with(0, equal...), t.with(1, equal...), t.with(level/2, equal...), t.with(level-1, equal...))
		}
	})
}

// compress replaces values by their ranks, or else shifts or scales them down.
func (t *tapeSearch) compress(positions []int) {
	for size := len(t.now.draws); len(positions) > 1 && len(t.now.draws) == size; {
		levels := edit.NewRanking(edit.Map(positions, func(at int) uint64 { return t.level(t.now.draws[at]) }))
		changes := []func(uint64) uint64{
			levels.Rank,
			func(v uint64) uint64 { return levels.Rank(v) + 1 }, // where zero is not allowed
			func(v uint64) uint64 { return v - levels[0] },
			func(v uint64) uint64 { return v / 100 },
			func(v uint64) uint64 { return v / 2 },
		}
		if !t.offer(edit.Map(changes, func(change func(uint64) uint64) []Draw { return t.mapped(positions, change) })...) {
			return
		}
	}
}

// lowerValues lowers one value at a time.
func lowerValues(t *tapeSearch) {
	t.eachDraw(func(at int, d Draw) {
		if d.Kind == placeDraw || t.halves[d.Site].fixed {
			return
		}
		zero, accepted := t.now, false
		if t.level(d) > 0 {
			zero, accepted = t.offerAndKeep(t.with(0, at))
		}
		if !accepted {
			t.moveToward(at, t.goal(at, zero))
		}
	})
}

// goal is the level at which a draw prints 0, if at zero it prints a negative number.
func (t *tapeSearch) goal(at int, zero *played) uint64 {
	other := t.now
	if zero == nil || !strings.Contains(zero.text(), "-") {
		return 0
	}
	if zero == other {
		if other = t.dryRun(t.with(1, at)); other == nil {
			return 0
		}
	}
	lowest, _, _ := firstDifference(strings.Fields(zero.text()), strings.Fields(other.text()))
	n, _ := digitsOf(lowest)
	return gap(min(n, 0), 0)
}

// moveToward bisects toward a goal, first by magnitude and then by value.
func (t *tapeSearch) moveToward(at int, goal uint64) {
	level := t.level(t.now.draws[at])
	high, direction := level-goal, uint64(1)
	if level < goal {
		high, direction = goal-level, ^uint64(0) // -1
	}
	reach := func(distance uint64) bool {
		if t.Stopped() || distance >= high || at >= len(t.now.draws) || !t.offer(t.with(goal+direction*distance, at)) {
			return false
		}
		high = distance
		return true
	}
	// A value that is tied to others cannot move at all, which a few runs show.
	if reach(0) || reach(1) || !reach(high/2) && !reach(high-1) && !reach(high-2) {
		return
	}
	edit.Least(1, high, reach)
}

// sortValues swaps neighbouring values of a site. The lower draw need not print the simpler text.
func sortValues(t *tapeSearch) {
	t.eachDraw(func(at int, d Draw) {
		next := at + 1 + slices.IndexFunc(t.now.draws[at+1:], func(other Draw) bool { return other.Site == d.Site })
		if t.now.draws[next].Value != d.Value {
			tape := slices.Clone(t.now.draws)
			tape[at].Value, tape[next].Value = tape[next].Value, d.Value
			t.offer(tape)
		}
	})
}
