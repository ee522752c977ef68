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

func (s *treeSearch) dryRun(edited *choice.Node) (sample, bool) {
	if s.Stopped() {
		return sample{}, false
	}
	v, tree, ok := s.build(s.ctx, edited)
	if !ok {
		return sample{}, false
	}
	return sample{v, tree, value.Hash(v)}, true
}

func rawWord(word int64) *choice.Node { return choice.Number(choice.Raw, word, 0, math.MaxInt64) }

// learnWords learns the first few words of which nothing is known. It never changes the value.
func learnWords(s *treeSearch, few int) {
	current, ok := s.dryRun(s.view.root())
	for at := 0; ok && few > 0 && at < len(s.view.nodes) && !s.Stopped(); at++ {
		if s.view.nodes[at].Kind == choice.Raw {
			few--
			tree := s.view.apply(s.explainWord(at, current))
			s.moveTo(tree, score{s.score.value, ranks(nil, tree)})
		}
	}
}

// relearnWords forgets what was learnt, since deletions may have given words other uses.
func relearnWords(s *treeSearch) {
	if s.wordsLearntFor == s.bestHash {
		return
	}
	s.wordsLearntFor = s.bestHash
	before := s.view.nodes
	s.view = newView(s.view.root().Rewrite(func(_ int, n *choice.Node) *choice.Node {
		if n.Kind == choice.Word {
			return rawWord(n.Value << n.Shift & math.MaxInt64)
		}
		return n
	}), ofChoices)
	learnWords(s, fine)
	sameUse := func(a, b *choice.Node) bool {
		return a.Value == b.Value && a.Goal == b.Goal && a.Counts == b.Counts && a.Fraction == b.Fraction
	}
	if !slices.EqualFunc(before, s.view.nodes, sameUse) {
		s.progress++
	}
}

// explainWord returns a patch that explains one word, and perhaps the next with it.
func (s *treeSearch) explainWord(at int, current sample) patch {
	v := s.view
	word := v.nodes[at].Value
	same := func(p patch) bool {
		got, ok := s.dryRun(v.apply(p))
		return ok && got.hash == current.hash && got.tree.Size() == len(v.nodes)
	}
	spare := &choice.Node{Kind: choice.Word} // always zero
	if next := at + 1; next < len(v.nodes) && isWord(v.nodes[next]) && s.paired(at) {
		if learnt := (experiment{s, patch{at: spare}, next, 0, current}).learn(); learnt != nil {
			return patch{at: spare, next: learnt}
		}
	}
	if !slices.ContainsFunc([]int64{0, 1, 1 << 32, 0x2545f4914f6cdd1d}, func(other int64) bool { return !same(patch{at: rawWord(other)}) }) {
		return patch{at: spare}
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

// paired reports whether a word and the next act as first<<1 ^ second, as in gopter's ranges.
func (s *treeSearch) paired(at int) bool {
	hash := func(first, second int64) uint64 {
		got, _ := s.dryRun(s.view.apply(patch{at: rawWord(first), at + 1: rawWord(second)}))
		return got.hash
	}
	one := hash(0, 1)
	return hash(1, 3) == one && hash(1, 0) == hash(0, 2) && hash(3, 1) == hash(0, 7) && (one != hash(0, 0) || one != hash(0, 2))
}

// joinCounted joins two lists of a stock generator. It adds the second count to
// the first, and deletes it with the spare element that gopter draws after each list.
func joinCounted(s *treeSearch) {
	const widestSpare = 4
	offerAtEach(s, func(v *view) []int { return v.all(isCountWord) }, func(v *view, second int, out *offers) {
		scope := int(v.parent[second])
		kids := v.kids(scope)
		place := slices.Index(kids, second)
		counts := v.windowCounts(kids[:place])
		if len(counts) < 2 {
			return
		}
		first := counts[len(counts)-1]
		for spare := range min(widestSpare, second-first-1) + 1 {
			for _, outer := range counts[:len(counts)-1] {
				values := map[int]int64{outer: v.nodes[outer].Value - 1, first: v.nodes[first].Value + v.nodes[second].Value}
				out.addIfExact(cut{spans: map[int]span{scope: between(max(place-spare, 0), place+1)}, values: values}.apply(v, nil))
			}
		}
	})
}
