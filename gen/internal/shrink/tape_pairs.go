package shrink

import "slices"

// Where RAND_MAX is small, people make one number of two draws: rand()*rand()%n or
// (rand()<<15|rand())%n. Holding one of them at 1 or 0 lets the other act alone.

type pin struct {
	held   bool
	value  uint64
	misses int // how often the site turned out not to begin a pair
}

// studyPair reports whether a draw and the next make one number, and reduces them if it can.
func (t *tapeSearch) studyPair(first int, firstZero *take) bool {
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
	known := t.pins[draws[first].Site]
	if !known.held && known.misses >= mostMisses {
		return false
	}
	bothZero := t.look(pair(0, 0))
	guesses := gaps(t.now, bothZero)
	if !known.held {
		secondZero := t.look(pair(draws[first].Value, 0))
		printsSame := func(edit func(uint64) []Draw) bool {
			return slices.ContainsFunc(guesses, func(guess uint64) bool { return t.printsSame(t.look(edit(guess))) })
		}
		switch {
		case bothZero == nil || secondZero == nil || t.printsSame(secondZero):
		case firstZero.text() == bothZero.text() && secondZero.text() == bothZero.text():
			known = pin{held: true, value: 1}
		case printsSame(func(guess uint64) []Draw { return pair(0, guess) }):
			known = pin{held: true}
		case t.restate(first, guesses, func(guess uint64) []Draw { return pair(guess, 0) }):
			t.pins[draws[second].Site] = pin{held: true}
			return true
		}
		known.misses++
		if t.pins[draws[first].Site] = known; !known.held {
			return false
		}
	}
	// The other half decides whatever this one did.
	t.counts[draws[second].Site] = t.counts[draws[second].Site] || t.counts[draws[first].Site]
	t.sizes[draws[second].Site] = t.sizes[draws[second].Site] || t.sizes[draws[first].Site]
	t.restate(second, slices.Concat([]uint64{0}, guesses, smallValues), func(value uint64) []Draw { return pair(known.value, value) })
	return true
}

// mergeSizes lets the second of two neighbouring sizes act alone, in case they are an unnoticed pair.
func (t *tapeSearch) mergeSizes() {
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
