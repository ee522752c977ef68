package shrink

import "slices"

func (t *tapeSearch) step(d Draw) uint64 { return max(t.steps[d.Site], 1) }

// level is a draw's value in steps, each of which changes what is printed.
func (t *tapeSearch) level(d Draw) uint64 { return (d.Value ^ t.pins[d.Site].value) / t.step(d) }

func (t *tapeSearch) set(d *Draw, level uint64) {
	d.Value = min(level, d.Most/t.step(*d)) * t.step(*d)
	if p := t.pins[d.Site]; p.held {
		d.Value = p.value
	}
}

// with returns the current tape with the same level at each of some positions.
func (t *tapeSearch) with(level uint64, positions ...int) []Draw {
	tape := slices.Clone(t.now.draws)
	for _, at := range positions {
		t.set(&tape[at], level)
	}
	return tape
}

// bySite lists the positions in a span of each site, in order of first appearance.
func bySite(draws []Draw, within span) (groups [][]int) {
	group := map[uint64]int{}
	for at := within.from; at < within.to; at++ {
		i, known := group[draws[at].Site]
		if !known {
			i, group[draws[at].Site], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], at)
	}
	return groups
}

// eachSite visits the positions of each site, as they are when its turn comes.
func (t *tapeSearch) eachSite(visit func(positions []int)) {
	var listed *take
	var groups [][]int
	for i := 0; !t.stopped(); i++ {
		if listed != t.now {
			listed, groups = t.now, bySite(t.now.draws, span{0, len(t.now.draws)})
		}
		if i >= len(groups) {
			return
		}
		visit(groups[i])
	}
}

// eachDraw visits the positions of the tape, which may change meanwhile.
func (t *tapeSearch) eachDraw(visit func(at int, d Draw)) {
	for at := 0; at < len(t.now.draws) && !t.stopped(); at++ {
		visit(at, t.now.draws[at])
	}
}
