package takeover

import (
	"math/rand/v2"
	"slices"
)

const (
	boundedDraw = 1
	placeDraw   = 2
)

// Enlarge sets most of the sites that draw only once, which are mostly sizes, to the top of their range.
func Enlarge(draws []Draw, random *rand.Rand) []Draw {
	enlarged := slices.Clone(draws)
	for _, positions := range bySite(draws) {
		if d := &enlarged[positions[0]]; len(positions) == 1 && d.Kind == boundedDraw && random.IntN(3) > 0 {
			d.Value = d.Most
		}
	}
	return enlarged
}

// Narrow gives the sites that draw many times what chance hardly ever does: few values, repeats, extremes and order.
func Narrow(draws []Draw, random *rand.Rand) []Draw {
	narrowed, usual := slices.Clone(draws), random.IntN(len(narrowings))
	for _, positions := range bySite(draws) {
		if len(positions) < 2 {
			continue
		}
		values := make([]uint64, len(positions))
		for i, at := range positions {
			values[i] = draws[at].Value
		}
		how := narrowings[usual]
		switch {
		case draws[positions[0]].Kind == placeDraw:
			how = sortValues
		case random.IntN(3) == 0:
			how = narrowings[random.IntN(len(narrowings))]
		}
		how(values, random)
		for i, at := range positions {
			narrowed[at].Value = min(values[i], draws[at].Most)
		}
	}
	return narrowed
}

var narrowings = []func(values []uint64, random *rand.Rand){fewLowValues, fewOwnValues, oneRepeat, highest, sortValues}

func fewLowValues(values []uint64, random *rand.Rand) {
	few := 1 + random.Uint64N(uint64(min(len(values), 8)))
	for i := range values {
		values[i] %= few
	}
}

func fewOwnValues(values []uint64, random *rand.Rand) {
	few := 1 + random.IntN(min(len(values), 4))
	for i := few; i < len(values); i++ {
		values[i] = values[random.IntN(few)]
	}
}

func oneRepeat(values []uint64, random *rand.Rand) {
	values[random.IntN(len(values))] = values[random.IntN(len(values))]
}

// highest leaves it to each draw's own range to bring the value down.
func highest(values []uint64, random *rand.Rand) {
	all := random.IntN(2) == 0
	for i := range values {
		if all || random.IntN(2) == 0 {
			values[i] = ^uint64(0)
		}
	}
}

func sortValues(values []uint64, random *rand.Rand) {
	slices.Sort(values)
	if random.IntN(2) == 0 {
		slices.Reverse(values)
	}
}

// bySite lists the positions of each site, in order of first appearance.
func bySite(draws []Draw) (groups [][]int) {
	groupOf := map[uint64]int{}
	for at, d := range draws {
		if _, known := groupOf[d.Site]; !known {
			groupOf[d.Site] = len(groups)
			groups = append(groups, nil)
		}
		groups[groupOf[d.Site]] = append(groups[groupOf[d.Site]], at)
	}
	return groups
}
