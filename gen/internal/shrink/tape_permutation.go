package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

// A generator may build a permutation by drawing again until a value is new. Any
// edit then changes which draws it refuses, unless they are a permutation already.

// deleteFromPermutations drops the refused draws, and then deletes elements and re-ranks the rest.
func deleteFromPermutations(t *tapeSearch) {
	t.eachDraw(func(count int, d Draw) {
		if !t.sizes[d.Site] || t.level(d) == 0 {
			return
		}
		before := t.now
		for _, positions := range bySite(before.draws, scopeOf(before.draws, count)) {
			if order := acceptedOrder(before.draws, positions, t.level(d)); order != nil && t.now == before {
				t.shortenOrder(count, positions, order)
			}
		}
	})
}

// acceptedOrder returns the first occurrences among the remainders of some draws, if the
// last draw completes a permutation. Its length is taken to be a little above a count's level.
func acceptedOrder(draws []Draw, positions []int, level uint64) []uint64 {
	const mostAbove = 16
	for n := max(level, 3); n-level <= mostAbove && n <= uint64(len(positions)); n++ {
		var order []uint64
		seen, lastIsNew := make([]bool, n), false
		for _, at := range positions {
			value := draws[at].Value % n
			lastIsNew = !seen[value]
			if lastIsNew {
				seen[value], order = true, append(order, value)
			}
		}
		if lastIsNew && len(order) == len(seen) {
			return order
		}
	}
	return nil
}

func (t *tapeSearch) shortenOrder(count int, positions []int, order []uint64) {
	draws := t.now.draws
	level, whole := t.level(draws[count]), len(order)
	tapeOf := func(order []uint64) []Draw {
		tape, gone := slices.Clone(draws), make([]bool, len(draws))
		for i, at := range positions {
			gone[at] = i >= len(order)
			if !gone[at] {
				tape[at].Value = order[i]
			}
		}
		t.set(&tape[count], level-uint64(whole-len(order)))
		return edit.Without(tape, gone)
	}
	if !t.printsSame(t.dryRun(tapeOf(order))) {
		return
	}
	edit.Halving(func() int { return len(order) }, fine, func(width int) {
		for to := len(order); to > 0 && !t.Stopped(); to -= width {
			from := max(to-width, 0)
			shorter := edit.Map(slices.Concat(order[:from], order[to:]), edit.NewRanking(order[from:to]).CloseGaps)
			if uint64(whole-len(shorter)) <= level && t.attempt((*played).shorter, slices.Values([][]Draw{tapeOf(shorter)})) {
				order = shorter
			}
		}
	})
}
