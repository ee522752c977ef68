package shrink

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// smallDraw is the largest remainder that is searched for when the text gives no hint.
const smallDraw = 12

func (t *tapeSearch) step(d Draw) uint64 { return max(t.steps[d.Site], 1) }

func (t *tapeSearch) studyEach() {
	t.eachDraw(func(at int, d Draw) {
		if d.Value > 0 && d.Kind != placeDraw && !t.offerProbe(0, at) {
			t.study(at)
		}
	})
}

func (t *tapeSearch) offerProbe(value uint64, at int) bool {
	_, accepted := t.probe(t.with(value, at))
	return accepted
}

// study replaces a raw word by the remainder that the generator takes of it, so that it
// keeps its meaning when the modulus changes. What zero prints in its stead gives that away.
func (t *tapeSearch) study(at int) {
	d := t.now.draws[at]
	if d.Kind != rawDraw || d.Value <= smallDraw || t.studied[[2]uint64{d.Site, d.Value}] || t.steps[d.Site] > 0 {
		return
	}
	zero, accepted := t.probe(t.with(0, at))
	if accepted {
		return
	}
	var guesses []uint64
	if zero != nil {
		guesses = slices.DeleteFunc(gaps(t.now, zero), func(gap uint64) bool { return gap == 0 || gap > d.Value })
	}
	if before := t.now; slices.Contains(guesses, d.Value) || t.offerValues(at, guesses) && t.now.text() == before.text() {
		t.studied[[2]uint64{d.Site, t.now.draws[at].Value}] = true
		return
	} else if t.now != before {
		return
	}
	t.studied[[2]uint64{d.Site, d.Value}] = true
	// A neighbouring word prints the same if the generator takes a share, not a remainder.
	if got := t.run(t.ctx, t.with(d.Value-1, at)); got != nil && got.text() == t.now.text() && guesses != nil {
		t.steps[d.Site] = d.Value / append(guesses, 1)[0]
		return
	}
	var small []uint64
	for remainder := range uint64(smallDraw) {
		small = append(small, remainder+1)
	}
	t.offerValues(at, small)
}

func (t *tapeSearch) offerValues(at int, values []uint64) bool {
	return t.attempt((*take).simpler, func(yield func([]Draw) bool) {
		for _, value := range values {
			if !yield(t.with(value, at)) {
				return
			}
		}
	})
}

// gaps guesses how many steps lie between two takes that differ in one draw.
func gaps(a, b *take) []uint64 {
	left, right := strings.Fields(a.text()), strings.Fields(b.text())
	var found []uint64
	if x, y, ok := firstDifference(left, right); ok {
		found = append(found, tokenGap(x, y))
	}
	// The generator may sort or shuffle what it drew.
	if x, y := surplus(left, right), surplus(right, left); x != "" && y != "" {
		found = append(found, tokenGap(x, y))
	}
	found = append(found, gap(strings.Count(a.text(), "\n"), strings.Count(b.text(), "\n")), gap(len(left), len(right)))
	return slices.Compact(found)
}

func firstDifference[T comparable](left, right []T) (x, y T, found bool) {
	for i := range min(len(left), len(right)) {
		if left[i] != right[i] {
			return left[i], right[i], true
		}
	}
	return x, y, false
}

// surplus returns the first token that is more frequent in one list than in another.
func surplus(tokens, others []string) string {
	stock := map[string]int{}
	for _, token := range others {
		stock[token]++
	}
	for _, token := range tokens {
		if stock[token]--; stock[token] < 0 {
			return token
		}
	}
	return ""
}

func gap[T int | int64](a, b T) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// digitsOf reads a number in units of its last decimal place.
func digitsOf(token string) (int64, bool) {
	n, err := strconv.ParseInt(strings.Replace(token, ".", "", 1), 10, 64)
	return n, err == nil
}

func tokenGap(a, b string) uint64 {
	x, aIsNumber := digitsOf(a)
	y, bIsNumber := digitsOf(b)
	isRow := func(token string) bool { return len(token) > 1 && token[0] == '0' && token[1] != '.' }
	if aIsNumber && bIsNumber && !isRow(a) && !isRow(b) {
		return gap(x, y)
	}
	if len(a) != len(b) {
		return gap(len(a), len(b))
	}
	p, q, _ := firstDifference([]byte(a), []byte(b))
	return gap(int(p), int(q))
}

// zeroRuns zeroes stretches of each site's values.
func (t *tapeSearch) zeroRuns(pieces int) {
	const shortest = 4 // studyEach does the rest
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

// lowerAlike lowers many values at once and keeps their order, their ties or their ratios.
func (t *tapeSearch) lowerAlike() {
	valuesOf := func(keep func(Draw) bool) (positions []int) {
		t.eachDraw(func(at int, d Draw) {
			if d.Kind != placeDraw && !t.counts[d.Site] && keep(d) {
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
		if seen[d.Value] {
			return
		}
		seen[d.Value] = true
		if equal := valuesOf(func(other Draw) bool { return other.Value == d.Value }); len(equal) > 1 {
			t.offer(t.with(0, equal...), t.with(1, equal...), t.with(d.Value/2, equal...), t.with(d.Value-1, equal...))
		}
	})
}

// compress replaces values by their ranks, or else shifts or scales them down.
func (t *tapeSearch) compress(positions []int) {
	for size := len(t.now.draws); len(positions) > 1 && len(t.now.draws) == size; {
		var values []uint64
		for _, at := range positions {
			values = append(values, t.now.draws[at].Value)
		}
		values = slices.Compact(slices.Sorted(slices.Values(values)))
		mapped := func(to func(uint64) uint64) []Draw {
			tape := slices.Clone(t.now.draws)
			for _, at := range positions {
				tape[at].Value = to(tape[at].Value)
			}
			return tape
		}
		rank := func(v uint64) uint64 { i, _ := slices.BinarySearch(values, v); return uint64(i) }
		if !t.offer(mapped(rank), mapped(func(v uint64) uint64 { return v - values[0] }),
			mapped(func(v uint64) uint64 { return v / 100 }), mapped(func(v uint64) uint64 { return v / 2 })) {
			return
		}
	}
}

func (t *tapeSearch) lowerValues() {
	t.eachDraw(func(at int, d Draw) {
		if d.Kind == placeDraw {
			return
		}
		zero, accepted := t.now, false
		if d.Value > 0 {
			zero, accepted = t.probe(t.with(0, at))
		}
		if !accepted {
			t.approach(at, t.goal(at, zero))
		}
	})
}

// goal is the value at which a draw prints 0, if at zero it prints a negative number.
func (t *tapeSearch) goal(at int, zero *take) uint64 {
	other := t.now
	if zero == nil || !strings.Contains(zero.text(), "-") || t.step(other.draws[at]) > 1 {
		return 0
	}
	if zero == other {
		if other = t.run(t.ctx, t.with(1, at)); other == nil {
			return 0
		}
	}
	lowest, _, _ := firstDifference(strings.Fields(zero.text()), strings.Fields(other.text()))
	n, _ := digitsOf(lowest)
	return min(gap(min(n, 0), 0), t.now.draws[at].Most)
}

// approach bisects toward a goal, first by magnitude and then by value.
func (t *tapeSearch) approach(at int, goal uint64) {
	d := t.now.draws[at]
	step, high, direction := t.step(d), d.Value-goal, uint64(1)
	if d.Value < goal {
		high, direction = goal-d.Value, ^uint64(0) // -1
	}
	reach := func(distance uint64) bool {
		return at < len(t.now.draws) && t.offer(t.with(goal+direction*distance, at))
	}
	// Values tied to others mostly cannot move at all, which two more runs show.
	if high == 0 || reach(0) || high <= step || reach(step) || !reach(high/2) && !reach(high-step) && !reach(high-min(2*step, high)) {
		return
	}
	if at >= len(t.now.draws) {
		return
	}
	high = min(high, direction*(t.now.draws[at].Value-goal))
	for low := step; high > low && high-low > step && !t.stopped(); {
		middle := low + (high-low)/2
		if apart := bits.Len64(high) - bits.Len64(low); apart > 2 {
			middle = low << (apart / 2)
		}
		if reach(middle) {
			high = middle
		} else {
			low = middle
		}
	}
}

// sortValues swaps neighbouring values of a site that are out of order.
func (t *tapeSearch) sortValues() {
	t.eachDraw(func(at int, d Draw) {
		next := at + 1 + slices.IndexFunc(t.now.draws[at+1:], func(other Draw) bool { return other.Site == d.Site })
		if t.now.draws[next].Value < d.Value {
			tape := t.with(d.Value, next)
			tape[at].Value = t.now.draws[next].Value
			t.offer(tape)
		}
	})
}
