package shrink

import "slices"

// Where RAND_MAX is small, people make one number of two draws: rand()*rand()%n or
// (rand()<<15|rand())%n. Holding one of them at 1 or 0 lets the other act alone.

type pairHalf struct {
	fixed  bool
	value  uint64
	misses int // how often the site turned out not to begin a pair
}

// reducePair reports whether a draw and the next make one number, and reduces them if it can.
func (t *tapeSearch) reducePair(first int, firstZero *played) bool {
	const mostMisses = 2
	draws, second := t.now.draws, first+1
	if second == len(draws) || draws[second].Kind != rawDraw || draws[second].Site == draws[first].Site || firstZero == nil {
		return false
	}
	pair := func(a, b uint64) []Draw {
		tape := slices.Clone(draws)
		tape[first].Value, tape[second].Value = a, b
		return tape
	}
	known := t.halves[draws[first].Site]
	if !known.fixed && known.misses >= mostMisses {
		return false
	}
	bothZero := t.dryRun(pair(0, 0))
	guesses := gaps(t.now, bothZero)
	if !known.fixed {
		secondZero := t.dryRun(pair(draws[first].Value, 0))
		printsSame := func(tapeOf func(uint64) []Draw) bool {
			return slices.ContainsFunc(guesses, func(guess uint64) bool { return t.printsSame(t.dryRun(tapeOf(guess))) })
		}
		switch {
		case bothZero == nil || secondZero == nil || t.printsSame(secondZero):
		case firstZero.text() == bothZero.text() && secondZero.text() == bothZero.text():
			known = pairHalf{fixed: true, value: 1}
		case printsSame(func(guess uint64) []Draw { return pair(0, guess) }):
			known = pairHalf{fixed: true}
		case t.replaceIfSameText(first, guesses, func(guess uint64) []Draw { return pair(guess, 0) }):
			t.halves[draws[second].Site] = pairHalf{fixed: true}
			return true
		}
		known.misses++
		t.halves[draws[first].Site] = known
		if !known.fixed {
			return false
		}
	}
	// The other half decides whatever this one did.
	t.counts[draws[second].Site] = t.counts[draws[second].Site] || t.counts[draws[first].Site]
	t.sizes[draws[second].Site] = t.sizes[draws[second].Site] || t.sizes[draws[first].Site]
	t.replaceIfSameText(second, slices.Concat([]uint64{0}, guesses, smallValues), func(value uint64) []Draw { return pair(known.value, value) })
	return true
}

// mergeSizes lets the second of two neighbouring sizes act alone, in case they are an unnoticed pair.
func mergeSizes(t *tapeSearch) {
	t.eachDraw(func(at int, d Draw) {
		pair := t.now.draws[at:min(at+2, len(t.now.draws))]
		unfit := func(d Draw) bool { return d.Kind != rawDraw || !t.sizes[d.Site] }
		if len(pair) < 2 || t.level(d) == 0 || slices.ContainsFunc(pair, unfit) {
			return
		}
		t.attempt(t.simpler, tapesOf(smallValues, func(value uint64) []Draw {
			tape := t.with(0, at)
			t.set(&tape[at+1], value)
			return tape
		}))
	})
}
