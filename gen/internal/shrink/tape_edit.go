package shrink

import (
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

func (t *tapeSearch) step(d Draw) uint64 { return max(t.steps[d.Site], 1) }

// level is a draw's value in steps, each of which changes what is printed.
func (t *tapeSearch) level(d Draw) uint64 { return (d.Value ^ t.halves[d.Site].value) / t.step(d) }

func (t *tapeSearch) set(d *Draw, level uint64) {
	d.Value = min(level, d.Most/t.step(*d)) * t.step(*d)
	if p := t.halves[d.Site]; p.fixed {
		d.Value = p.value
	}
}

// with returns the current tape with the same level at each of some positions.
func (t *tapeSearch) with(level uint64, positions ...int) []Draw {
	return t.mapped(positions, func(uint64) uint64 { return level })
}

// mapped returns the current tape with the levels at some positions changed.
func (t *tapeSearch) mapped(positions []int, change func(level uint64) uint64) []Draw {
	tape := slices.Clone(t.now.draws)
	for _, at := range positions {
		t.set(&tape[at], change(t.level(tape[at])))
	}
	return tape
}

// bySite lists the positions in a span of each site, in order of first appearance.
func bySite(draws []Draw, within span) [][]int {
	return edit.Group(within.Positions(), func(at int) uint64 { return draws[at].Site })
}

// eachSite visits the positions of each site, as they are when its turn comes.
func (t *tapeSearch) eachSite(visit func(positions []int)) {
	sites := func(now *played) [][]int { return bySite(now.draws, between(0, len(now.draws))) }
	visitEach(t.Search, &t.now, sites, visit)
}

// eachDraw visits the positions of the tape, which may change meanwhile.
func (t *tapeSearch) eachDraw(visit func(at int, d Draw)) {
	for at := 0; at < len(t.now.draws) && !t.Stopped(); at++ {
		visit(at, t.now.draws[at])
	}
}
