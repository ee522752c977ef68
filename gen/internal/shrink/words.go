package shrink

import (
	"math"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// A stock generator takes random words and tells nothing of their use. Running
// it alone, which costs no solver call, shows what a word does. The word is then
// replaced by the small number that has the same effect, with bounds and a goal,
// and the other passes treat it as they treat any integer.

// sample is what the generator made of a tree.
type sample struct {
	value any
	tree  *choice.Node
	hash  uint64
}

func (s *Search) probe(edited *choice.Node) (sample, bool) {
	if edited == nil || s.stopped() {
		return sample{}, false
	}
	v, tree, ok := s.route.build(s.ctx, edited)
	if !ok {
		return sample{}, false
	}
	return sample{v, tree, value.Hash(v)}, true
}

func rawWord(word int64) *choice.Node { return choice.Number(choice.Raw, word, 0, math.MaxInt64) }

// studyWords learns the first few words of which nothing is known. It never changes the value.
func (s *Search) studyWords(few int) {
	if !s.route.byValue {
		return
	}
	current, ok := s.probe(s.view.root())
	for at := 0; ok && few > 0 && at < len(s.view.nodes) && !s.stopped(); at++ {
		if n := s.view.nodes[at]; n.Kind == choice.Raw && n.Value != 0 {
			few--
			tree := s.view.apply(s.study(at, current))
			s.moveTo(tree, score{s.score.value, ranks(nil, tree)})
		}
	}
}

// restudyWords forgets what was learnt, since deletions may have given words other uses.
func (s *Search) restudyWords() {
	if !s.route.byValue || s.route.learnt == s.bestHash {
		return
	}
	s.route.learnt = s.bestHash
	s.view = newView(s.view.root().Rewrite(func(_ int, n *choice.Node) *choice.Node {
		if n.Kind == choice.Word {
			return rawWord(n.Value << n.Shift & math.MaxInt64)
		}
		return n
	}))
	s.studyWords(fine)
	s.lowerEach()
}

// study returns a patch that explains one word, and perhaps the next with it.
func (s *Search) study(at int, current sample) patch {
	v := s.view
	word := v.nodes[at].Value
	same := func(p patch) bool {
		got, ok := s.probe(v.apply(p))
		return ok && got.hash == current.hash && got.tree.Size() == len(v.nodes)
	}
	if unused := (patch{at: rawWord(0)}); same(unused) {
		return unused
	}
	// gopter's ranges take first<<1 ^ second, modulo their size.
	if next := at + 1; next < len(v.nodes) && isWord(v.nodes[next]) {
		folded := (word<<1 ^ v.nodes[next].Value<<v.nodes[next].Shift) & math.MaxInt64
		if same(patch{at: rawWord(word & (1 << 62)), next: rawWord(folded)}) {
			p := patch{at: rawWord(0)}
			if learnt := (experiment{s, p, next, 0, current}).learn(); learnt != nil {
				p[next] = learnt
				return p
			}
		}
	}
	// math/rand's Intn takes the top 31 bits.
	e := experiment{s, patch{}, at, 0, current}
	if e.with(0).hash == e.with(1).hash && same(patch{at: rawWord(word >> 32 << 32)}) {
		e.shift = 32
	}
	if learnt := e.learn(); learnt != nil {
		return patch{at: learnt}
	}
	return patch{at: e.monotone(word)}
}

// experiment varies one word.
type experiment struct {
	s       *Search
	base    patch
	at      int
	shift   uint8
	current sample
}

// with samples the generator with the word set to k. The result is empty if that fails.
func (e experiment) with(k int64) sample {
	e.base[e.at] = rawWord(k << e.shift & math.MaxInt64)
	got, _ := e.s.probe(e.s.view.apply(e.base))
	return got
}

func (e experiment) word(k, hi, goal int64, tag any) *choice.Node {
	return &choice.Node{Kind: choice.Word, Shift: e.shift, Value: k, Hi: hi, Goal: goal, Tag: tag}
}

// learn returns the word as a small number with the same effect, or nil.
func (e experiment) learn() *choice.Node {
	const mostChoices, longest = 128, 1024
	size := len(e.s.view.nodes)
	resizes := func(got sample) bool { return got.tree != nil && got.tree.Size() != size }
	var tag any
	tries := int64(mostChoices)
	if resizes(e.with(0)) || resizes(e.with(1)) {
		tag, tries = countWord, longest
	} else if learnt := e.linear(); learnt != nil {
		return learnt
	}
	for k := range tries {
		if got := e.with(k); got.tree != nil && got.hash == e.current.hash && !resizes(got) {
			return e.word(k, tries, 0, tag)
		}
	}
	return nil
}

// linear learns a word k that gives one number of the value as first + step*(k mod period).
func (e experiment) linear() *choice.Node {
	zero := e.with(0)
	base := sortedNumbers(zero)
	first, second, ok := oneChange(base, sortedNumbers(e.with(1)))
	if !ok {
		return nil
	}
	position := func(got sample) (int64, bool) {
		_, to, ok := oneChange(base, sortedNumbers(got))
		if !ok {
			return 0, got.hash == zero.hash
		}
		k := (to - first) / (second - first)
		return k, k >= 0
	}
	k, ok := position(e.current)
	if !ok || e.with(k).hash != e.current.hash {
		return nil
	}
	hi, period := int64(math.MaxInt64)>>e.shift, int64(0)
	for _, far := range []int64{hi / 2, hi / 3, hi / 7, hi/11 + 1} {
		if wrapped, ok := position(e.with(far)); ok && wrapped <= far {
			period = gcd(period, far-wrapped)
		}
	}
	if period > k {
		hi = period - 1
	}
	return e.word(k, hi, min(max(-first/(second-first), 0), hi), nil)
}

// monotone treats the word as a fraction of a range, as a float is. If the range
// spans zero, the goal is the word that comes nearest to it.
func (e experiment) monotone(word int64) *choice.Node {
	const top = math.MaxInt64 - 1<<10 // math/rand draws again above this
	e.shift = 0
	base := sortedNumbers(e.with(0))
	negative := func(k int64) bool {
		_, to, ok := oneChange(base, sortedNumbers(e.with(k)))
		return !ok || to < 0
	}
	low, high := int64(0), int64(0)
	if from, to, ok := oneChange(base, sortedNumbers(e.with(top))); ok && from < 0 && to > 0 {
		for high = top; low+1 < high; {
			if middle := low + (high-low)/2; negative(middle) {
				low = middle
			} else {
				high = middle
			}
		}
	}
	return e.word(word, math.MaxInt64, high, unknownWord)
}

// sortedNumbers ignores where numbers stand, since a generator may sort them.
func sortedNumbers(got sample) []int64 {
	numbers := value.Numbers(got.value)
	slices.Sort(numbers)
	return numbers
}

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
