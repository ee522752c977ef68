package shrink

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/edit"
	"github.com/duipai/duipai/gen/internal/value"
)

// experiment varies one word.
type experiment struct {
	s       *treeSearch
	base    patch
	at      int
	shift   uint8
	current sample
}

// with samples the generator with the word set to k. The result is empty if that fails.
func (e experiment) with(k int64) sample {
	e.base[e.at] = rawWord(k << e.shift & math.MaxInt64)
	got, _ := e.s.dryRun(e.s.view.apply(e.base))
	return got
}

func (e experiment) word(k, hi, goal int64) *choice.Node {
	return &choice.Node{Kind: choice.Word, Shift: e.shift, Value: k, Hi: hi, Goal: goal}
}

// learn returns the word as a small number with the same effect, or nil.
func (e experiment) learn() *choice.Node {
	const mostChoices, longest = 128, 1024
	size := len(e.s.view.nodes)
	resizes := func(got sample) bool { return got.tree != nil && got.tree.Size() != size }
	sameEffect := func(k int) bool {
		got := e.with(int64(k))
		return got.tree != nil && got.hash == e.current.hash && !resizes(got)
	}
	if resizes(e.with(0)) || resizes(e.with(1)) {
		if k := slices.IndexFunc(edit.Identity(longest), sameEffect); k >= 0 {
			return &choice.Node{Kind: choice.Word, Shift: e.shift, Value: int64(k), Hi: longest, Counts: true}
		}
		return nil
	}
	if learnt := e.linear(); learnt != nil {
		return learnt
	}
	if k := int64(slices.IndexFunc(edit.Identity(mostChoices), sameEffect)); k >= 0 {
		return e.word(k, mostChoices, e.simplest(0, 1, 2, 3, 5, 8, k))
	}
	return nil
}

// simplest returns the word that gives the simplest value.
func (e experiment) simplest(words ...int64) int64 {
	best, least := words[0], value.Measure{Size: math.MaxInt32}
	for _, k := range words {
		if got := e.with(k); got.tree != nil && value.Of(got.value).Compare(least) < 0 {
			best, least = k, value.Of(got.value)
		}
	}
	return best
}

// anchors returns the first two words that a sieve lets through, if it finds them soon.
func (e experiment) anchors() (words []int64, samples []sample) {
	for k := int64(0); k < 16 && len(words) < 2; k++ {
		if got := e.with(k); got.tree != nil {
			words, samples = append(words, k), append(samples, got)
		}
	}
	return words, samples
}

// linear learns a word k that gives one number of the value as origin + step*(k mod period).
func (e experiment) linear() *choice.Node {
	words, samples := e.anchors()
	if len(words) < 2 {
		return nil
	}
	base := sortedNumbers(samples[0])
	first, second, ok := oneChange(base, sortedNumbers(samples[1]))
	step := (second - first) / (words[1] - words[0])
	if !ok || step == 0 {
		return nil
	}
	position := func(got sample) (int64, bool) {
		_, to, ok := oneChange(base, sortedNumbers(got))
		if !ok {
			return words[0], got.hash == samples[0].hash
		}
		k := words[0] + (to-first)/step
		return k, k >= 0
	}
	k, ok := position(e.current)
	if !ok || e.with(k).hash != e.current.hash {
		return nil
	}
	hi, period := int64(math.MaxInt64)>>e.shift, int64(0)
	for _, far := range []int64{hi / 2, hi / 3, hi / 7, hi/11 + 1, hi/13 + 1} {
		if wrapped, ok := position(e.with(far)); ok && wrapped <= far {
			period = gcd(period, far-wrapped)
		}
	}
	if period > max(k, words[1]) && e.with(words[0]+period).hash == samples[0].hash {
		hi = period - 1
	}
	goal := min(max(words[0]-first/step, 0), hi)
	if step != 1 && step != -1 { // the number may step over zero
		goal = e.simplest(goal, min(goal+1, hi))
	}
	return e.word(k, hi, goal)
}

// monotone treats the word as a fraction of a range, as a float is. If the range
// spans zero, the goal is the word that comes nearest to it.
func (e experiment) monotone(word int64) *choice.Node {
	e.shift = 0
	base := sortedNumbers(e.with(0))
	negative := func(k int64) bool {
		_, to, ok := oneChange(base, sortedNumbers(e.with(k)))
		return !ok || to < 0
	}
	var goal int64
	if from, to, ok := oneChange(base, sortedNumbers(e.with(topWord))); ok && from < 0 && to > 0 {
		goal = firstWord(func(k int64) bool { return !negative(k) })
	}
	return &choice.Node{Kind: choice.Word, Value: word, Hi: math.MaxInt64, Goal: goal, Fraction: true}
}

const topWord = math.MaxInt64 - 1<<10 // math/rand draws again above this

// firstWord bisects for the least word above 0 from which on a condition holds.
func firstWord(holds func(int64) bool) int64 {
	return int64(edit.Least(0, topWord, func(word uint64) bool { return holds(int64(word)) }))
}

// sortedNumbers ignores where numbers stand, since a generator may sort them.
func sortedNumbers(got sample) []int64 { return slices.Sorted(slices.Values(value.Numbers(got.value))) }

// oneChange reports whether two sorted lists differ in just one number, and which.
func oneChange(before, after []int64) (from, to int64, ok bool) {
	if len(before) != len(after) {
		return 0, 0, false
	}
	lost := 0
	for len(before) > 0 || len(after) > 0 {
		switch {
		case len(after) == 0 || len(before) > 0 && before[0] < after[0]:
			from, before, lost = before[0], before[1:], lost+1
		case len(before) == 0 || after[0] < before[0]:
			to, after = after[0], after[1:]
		default:
			before, after = before[1:], after[1:]
		}
	}
	return from, to, lost == 1
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
