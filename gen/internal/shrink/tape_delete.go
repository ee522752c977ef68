package shrink

import (
	"math/rand/v2"
	"slices"

	"github.com/duipai/duipai/gen/internal/edit"
)

// findCounts zeroes each site in turn, and notes those that change the size of the run.
func findCounts(t *tapeSearch) {
	t.eachSite(func(positions []int) {
		before := t.now
		d := before.draws[positions[0]]
		if t.sizes[d.Site] || !slices.ContainsFunc(positions, func(at int) bool { return t.level(before.draws[at]) > 0 }) {
			return
		}
		zeroed := t.with(0, positions...)
		got := t.dryRun(zeroed)
		if !t.judge.Coarse || got != nil && got.shorter(before) {
			t.offer(zeroed)
		}
		switch {
		case d.Kind == placeDraw:
		case got == nil: // a lone draw may be a count that another must fit in
			t.sizes[d.Site] = len(positions) == 1
		case got.measure.Size != before.measure.Size:
			t.sizes[d.Site] = true
		case len(got.draws) < len(before.draws):
			t.counts[d.Site] = true
		}
		t.counts[d.Site] = t.counts[d.Site] || t.sizes[d.Site]
	})
}

// deleteElements lowers each count, and deletes the draws of the elements that go.
func deleteElements(t *tapeSearch, pieces int) { t.lowerCounts(pieces, false) }

// deleteElementsAndRenumber does so one element at a time, and repairs the draws that may be indices.
func deleteElementsAndRenumber(t *tapeSearch, pieces int) { t.lowerCounts(pieces, true) }

func (t *tapeSearch) lowerCounts(pieces int, renumber bool) {
	t.eachDraw(func(at int, d Draw) {
		if !t.counts[d.Site] || t.level(d) == 0 || renumber && !t.sizes[d.Site] {
			return
		}
		t.reduce(at)
		if t.halves[d.Site].fixed {
			return
		}
		t.truncate(at)
		width := 1
		if !renumber {
			width = len(t.now.draws)
		}
		for skipped := 0; width > 0 && !t.Stopped(); {
			f, ok := t.lowerAndFindLoops(at)
			if !ok {
				return
			}
			width = int(min(uint64(min(width, max(f.elements/2, 1))), f.spare()))
			if f.elements/pieces > width {
				return
			}
			// What was needed a moment ago is most likely needed still, so go on from there.
			for skipped < f.elements && !t.deleteFrom(f, between(skipped, skipped+width), renumber) {
				skipped += width
			}
			if skipped >= f.elements {
				width, skipped = width/2, 0
			}
		}
	})
}

// truncate tries small counts, whose runs are the cheapest. It bisects the count of a large input.
func (t *tapeSearch) truncate(at int) {
	if at >= len(t.now.draws) {
		return
	}
	with := func(count uint64) []Draw { return t.with(count, at) }
	most := min(t.level(t.now.draws[at]), uint64(t.now.measure.Size+t.now.measure.Chars))
	if most >= longRow && t.now.measure.Size+t.now.measure.Chars >= 4*longRow {
		edit.Trial(func(counts ...uint64) (uint64, bool) {
			if at >= len(t.now.draws) || !t.attempt(t.deletes, tapesOf(counts, with)) || at >= len(t.now.draws) {
				return 0, false
			}
			return min(t.level(t.now.draws[at]), slices.Max(counts)), true
		}).Lower(0, most)
		return
	}
	var counts []uint64
	for count := uint64(0); count < most; count += count/2 + 1 {
		counts = append(counts, count)
	}
	t.attempt(t.simpler, tapesOf(counts, with))
}

// lowerAndFindLoops lowers a count by one for as long as that is accepted, and then learns what it governs.
func (t *tapeSearch) lowerAndFindLoops(at int) (countedLoops, bool) {
	for fall := uint64(1); at < len(t.now.draws) && !t.Stopped(); {
		d := t.now.draws[at]
		level := t.level(d)
		if level == 0 {
			break
		}
		got, accepted := t.offerAndKeep(t.with(level-min(fall, level), at))
		switch {
		case accepted:
			fall *= 2
		case fall > 1:
			fall = 1
		case got == nil || !t.sizes[d.Site] && got.measure.Chars >= t.now.measure.Chars: // it only upsets a rejection loop
			return countedLoops{}, false
		default:
			return newCountedLoops(t.now.draws, got.draws, at, t.step(d)), true
		}
	}
	return countedLoops{}, false
}

func (t *tapeSearch) deleteFrom(f countedLoops, fromEnd span, renumber bool) bool {
	if t.Stopped() {
		return false
	}
	var tapes [][]Draw
	for _, how := range f.layouts() {
		if !renumber {
			tapes = append(tapes, f.cut(f.draws, fromEnd, how))
			continue
		}
		// The first element may have no draws, as a tree's root has no parent.
		for first := range 2 {
			gone := uint64(first + f.elements - fromEnd.To)
			tapes = append(tapes, f.cut(f.renumbered(fromEnd, gone, t.isValue), fromEnd, how))
		}
	}
	return t.attempt(t.deletes, slices.Values(tapes))
}

// deletes demands that something goes, or a deleting pass could creep on by lowering values.
func (t *tapeSearch) deletes(got, now *played) bool {
	return got.shorter(now) || len(got.draws) < len(now.draws) && t.simpler(got, now)
}

// isValue is false for a size, a place in a shuffle and the idle half of a pair.
func (t *tapeSearch) isValue(d Draw) bool {
	return d.Kind != placeDraw && !t.sizes[d.Site] && !t.halves[d.Site].fixed
}

// skipIterations deletes iterations and lowers no count. That shortens a loop that
// ends by chance, drops rejected draws, and moves later values forward.
func skipIterations(t *tapeSearch, pieces int) {
	t.eachSite(func(positions []int) {
		d := t.now.draws[positions[0]]
		if d.Kind == placeDraw {
			return
		}
		for width := len(positions) / 2; width > 0 && len(positions)/pieces <= width && !t.Stopped(); {
			loops := findLoops(t.now.draws, between(0, len(t.now.draws)), func(site uint64) int {
				if site == d.Site {
					return 1
				}
				return 0
			})
			if loops == nil || !t.attempt(t.deletes, func(yield func([]Draw) bool) {
				for _, chunk := range edit.Chunks(loops[0].elements(), width) {
					gone := make([]bool, len(t.now.draws))
					loops[0].mark(gone, chunk, singly)
					if !yield(edit.Without(t.now.draws, gone)) {
						return
					}
				}
			}) {
				width /= 2
			}
		}
	})
}

// lowerAndRandomize lowers a count and draws other values afresh. It leaves a local minimum
// when a smaller failure needs several values to change at once.
func lowerAndRandomize(t *tapeSearch) {
	const tries = 200
	var counts, positive []int
	t.eachDraw(func(at int, d Draw) {
		if t.sizes[d.Site] && !t.halves[d.Site].fixed {
			counts = append(counts, at)
			if t.level(d) > 0 {
				positive = append(positive, at)
			}
		}
	})
	if t.randomizedAt == t.now.measure.Size || positive == nil {
		return
	}
	t.randomizedAt = t.now.measure.Size
	random := rand.New(rand.NewPCG(hashTape(t.now.draws), 0))
	t.attempt((*played).shorter, func(yield func([]Draw) bool) {
		for range tries {
			tape := t.randomized(random)
			lowered := &tape[positive[random.IntN(len(positive))]]
			level := t.level(*lowered) - 1
			if random.IntN(4) == 0 {
				level = random.Uint64N(level + 1)
			}
			t.set(lowered, level)
			// Fewer of one thing may need more of another.
			if other := &tape[counts[random.IntN(len(counts))]]; other != lowered && random.IntN(3) == 0 {
				t.set(other, t.level(*other)+1)
			}
			if !yield(tape) {
				return
			}
		}
	})
}

// randomized returns the tape with some or all of its values drawn again, sizes aside.
func (t *tapeSearch) randomized(random *rand.Rand) []Draw {
	tape := slices.Clone(t.now.draws)
	share, small := [...]float64{0.2, 0.5, 1, 1}[random.IntN(4)], random.IntN(4) == 0
	for at, d := range tape {
		if t.sizes[d.Site] || random.Float64() >= share {
			continue
		}
		if small && d.Kind != placeDraw || t.halves[d.Site].fixed {
			t.set(&tape[at], random.Uint64N(4))
		} else { // any value, since a rejection loop can make a site seem to have steps
			tape[at].Value = random.Uint64N(max(d.Most, d.Most+1)) // Most+1 may wrap
		}
	}
	return tape
}
