package shrink

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// smallDraw is the largest remainder that is searched for when the text gives no hint.
const smallDraw = 12

var smallValues = []uint64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, smallDraw}

// zeroOrReduceDraws zeroes each draw, or else reduces it.
func zeroOrReduceDraws(t *tapeSearch) {
	t.eachDraw(func(at int, d Draw) {
		if t.level(d) == 0 || d.Kind == placeDraw {
			return
		}
		if _, accepted := t.offerAndKeep(t.with(0, at)); !accepted {
			t.reduce(at)
		}
	})
}

// reduce replaces a raw word by the remainder that the generator takes of it, so that it
// keeps its meaning when the modulus changes. What zero prints in its stead gives that away.
func (t *tapeSearch) reduce(at int) {
	before, d := t.now, t.now.draws[at]
	if d.Kind != rawDraw || d.Value <= smallDraw && !t.halves[d.Site].fixed || t.reduced[[2]uint64{d.Site, d.Value}] || t.steps[d.Site] > 0 {
		return
	}
	zero, accepted := t.offerAndKeep(t.with(0, at))
	if accepted {
		return
	}
	t.reduced[[2]uint64{d.Site, d.Value}] = true
	guesses := gaps(before, zero)
	if slices.Contains(guesses, d.Value) && !t.halves[d.Site].fixed {
		return
	}
	withValue := func(value uint64) []Draw { return t.with(value, at) }
	switch {
	case !t.halves[d.Site].fixed && t.replaceIfSameText(at, guesses, withValue):
	case !t.halves[d.Site].fixed && t.learnStep(at, zero):
	case t.reducePair(at, zero):
	default:
		t.attempt(t.simpler, tapesOf(smallValues, withValue))
	}
}

func tapesOf(values []uint64, tapeOf func(uint64) []Draw) iter.Seq[[]Draw] {
	return func(yield func([]Draw) bool) {
		for _, value := range values {
			if !yield(tapeOf(value)) {
				return
			}
		}
	}
}

// replaceIfSameText moves to the first tape that prints the same, after which a draw needs no more reducing.
func (t *tapeSearch) replaceIfSameText(at int, values []uint64, tapeOf func(uint64) []Draw) bool {
	// A guess that prints something else is not thereby tried: a later pass may want it.
	for tape := range tapesOf(values, tapeOf) {
		if t.printsSame(t.dryRun(tape)) && t.offer(tape) {
			t.reduced[[2]uint64{tape[at].Site, tape[at].Value}] = true
			return true
		}
	}
	return false
}

func (t *tapeSearch) printsSame(got *played) bool { return got != nil && got.text() == t.now.text() }

// learnStep reports whether a site scales its words, as in int(random()*n), and notes by how much.
func (t *tapeSearch) learnStep(at int, zero *played) bool {
	d := t.now.draws[at]
	for _, nearby := range []uint64{d.Value - 1, d.Value - d.Value>>40 - 7} {
		if !t.printsSame(t.dryRun(t.with(nearby, at))) {
			return false
		}
	}
	t.steps[d.Site] = d.Most/medium + 1 // for want of a hint
	tape := slices.Clone(t.now.draws)
	tape[at].Value = d.Most
	if whole := gaps(t.dryRun(tape), zero); len(whole) > 0 {
		t.steps[d.Site] = d.Most/max(whole[0], whole[0]+1) + 1
	} else if part := gaps(t.now, zero); len(part) > 0 {
		t.steps[d.Site] = d.Value / part[0]
	}
	return true
}

// gaps guesses how many steps lie between two results that differ in one draw.
func gaps(a, b *played) []uint64 {
	if a == nil || b == nil {
		return nil
	}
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
	return slices.DeleteFunc(found, func(gap uint64) bool { return gap == 0 })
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
		stock[token]--
		if stock[token] < 0 {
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
