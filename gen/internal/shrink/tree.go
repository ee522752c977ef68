package shrink

import (
	"cmp"
	"context"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// Build turns a tree into a value. It also returns the tree that it really used.
type Build func(context.Context, *choice.Node) (any, *choice.Node, bool)

// treeSearch is a Search while it edits one tree.
type treeSearch struct {
	*Search
	view  *view // the current tree
	build Build

	// A tree is either read from the best value, which is then all that a candidate is compared with...
	read    func(any) *choice.Node
	simpler func(any) bool
	// ...or recorded by a generator, and has a score.
	score    score
	hasWords bool // a stock generator drew from it, so the value counts for more than the choices

	endsAreCut, columnsAreZeroed bool
	wordsLearntFor               uint64 // the hash of the best value when relearnWords last ran
}

// readTree starts on a tree that read has made of the best value.
func readTree(s *Search, f format, tree *choice.Node, read func(any) *choice.Node, build Build) *treeSearch {
	return &treeSearch{Search: s, view: newView(tree, f), build: build, read: read, simpler: value.SimplerThan(s.best)}
}

// recordedTree starts on the choices from which a generator made drawn.
func recordedTree(s *Search, drawn any, tree *choice.Node, build Build) *treeSearch {
	t := &treeSearch{Search: s, view: newView(tree, ofChoices), build: build}
	t.hasWords = slices.ContainsFunc(t.view.nodes, isWord)
	t.score = t.scoreOf(drawn, tree)
	return t
}

func (s *treeSearch) minimize() {
	p := plan[*treeSearch]{tiers: guessingTiers, eager: true, mostStalls: 100}
	if s.view.format == ofRecord {
		p.tiers = recordTiers
	} else if s.view.records() != nil {
		p.tiers = slices.Concat(recordTiers, guessingTiers)
	}
	s.cuttingSize = true
	p.run(s.Search, s, func() int { return len(s.view.nodes) })
}

// propose makes a proposal of an edited tree. If exact, a generator must use just its draws.
func (s *treeSearch) propose(edited *choice.Node, exact bool) proposal {
	return func(ctx context.Context) *candidate {
		v, tree, ok := s.build(ctx, edited)
		switch {
		case !ok || exact && tree.Size() != edited.Size():
		case s.read == nil:
			if score := s.scoreOf(v, tree); score.less(s.score) {
				return &candidate{value: v, accepted: func() { s.moveTo(tree, score) }}
			}
		case s.simpler(v):
			return &candidate{value: v, recheck: s.simpler, accepted: func() { s.readAgain(tree) }}
		}
		return nil
	}
}

func (s *treeSearch) moveTo(tree *choice.Node, to score) {
	s.view, s.score = newView(tree, ofChoices), to
}

// readAgain reads the new best value, which may be the canonical form of what was edited.
func (s *treeSearch) readAgain(edited *choice.Node) {
	f := s.view.format
	s.view = nil // a large tree can go before the next is read
	s.view, s.simpler = newView(cmp.Or(s.read(s.best), edited), f), value.SimplerThan(s.best)
}

// score orders candidates. A value never grows, whatever its choices look like.
type score struct {
	value   value.Measure
	choices []uint64
}

func (a score) less(b score) bool {
	return cmp.Or(a.value.Compare(b.value), len(a.choices)-len(b.choices), slices.Compare(a.choices, b.choices)) < 0
}

func (s *treeSearch) scoreOf(v any, tree *choice.Node) score {
	if s.hasWords {
		return score{value.Of(v), ranks(nil, tree)}
	}
	return score{value.Measure{Size: value.Size(v)}, ranks(nil, tree)}
}

// ranks appends, in preorder, how far each list and leaf is from its simplest.
func ranks(list []uint64, n *choice.Node) []uint64 {
	switch {
	case n.Kind == choice.List:
		list = append(list, uint64(len(n.Kids)), 0)
	case n.Kind == choice.Float && n.Value != n.Goal:
		list = append(list, 1+value.Places(choice.FromOrdinal(n.Value)), n.Distance()<<1|below(n))
	case n.IsLeaf():
		list = append(list, n.Distance(), below(n))
	}
	for _, kid := range n.Kids {
		list = ranks(list, kid)
	}
	return list
}

func below(n *choice.Node) uint64 {
	if n.Value < n.Goal {
		return 1
	}
	return 0
}

// compareLeaves orders the values of a leaf: goal, goal+1, goal-1, goal+2 and so on.
func compareLeaves(a, b *choice.Node) int {
	return cmp.Or(cmp.Compare(a.Distance(), b.Distance()), cmp.Compare(below(a), below(b)))
}
