package shrink

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// Build turns a tree into a value. It also returns the tree that it really used.
type Build func(context.Context, *choice.Node) (any, *choice.Node, bool)

type route struct {
	build   Build
	read    func(any) *choice.Node // set if trees are read from values, not recorded
	text    bool
	grammar bool   // the tree is a record
	byValue bool   // simplicity is judged on the value first
	learnt  uint64 // the hash of the best value when words were last studied afresh
}

// score orders candidates. A value never grows, whatever its choices look like.
type score struct {
	value   value.Measure
	choices []uint64
}

func (a score) less(b score) bool {
	return cmp.Or(a.value.Compare(b.value), len(a.choices)-len(b.choices), slices.Compare(a.choices, b.choices)) < 0
}

func (r *route) scoreOf(v any, tree *choice.Node) score {
	if r.byValue {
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

func (s *Search) moveTo(tree *choice.Node, to score) {
	if s.route.read != nil {
		s.view = nil // a large tree can go before the next is read
		s.settleOn(cmp.Or(s.route.read(s.best), tree))
		return
	}
	s.view, s.score = newView(tree), to
}

// settleOn takes a tree that was read from the best value.
func (s *Search) settleOn(tree *choice.Node) {
	s.view, s.simpler = newView(tree), value.SimplerThan(s.best)
}

// propose is the proposal of a tree on the current route.
func (s *Search) propose(edited *choice.Node) proposal {
	return func(ctx context.Context) *candidate {
		v, tree, ok := s.route.build(ctx, edited)
		if !ok || edited.Tag == exactly && tree.Size() != edited.Size() {
			return nil
		}
		if s.route.read != nil {
			if !s.simpler(v) {
				return nil
			}
			return &candidate{value: v, tree: tree, recheck: s.simpler}
		}
		if score := s.route.scoreOf(v, tree); score.less(s.score) {
			return &candidate{value: v, tree: tree, score: score}
		}
		return nil
	}
}

// Choices minimizes the choices from which a generator made drawn. It does
// nothing unless drawn is the best value, since only that is known to fail.
// If the choices include random words, it returns the tree that it ends with.
func (s *Search) Choices(drawn any, tree *choice.Node, build Build) (words *choice.Node) {
	if value.Hash(drawn) != s.bestHash {
		if s.judge.Admit == nil {
			return nil
		}
		if canonical, ok := s.judge.Admit(s.ctx, drawn); !ok || value.Hash(canonical) != s.bestHash {
			return nil
		}
	}
	s.view = newView(tree)
	s.route = route{build: build, byValue: slices.ContainsFunc(s.view.nodes, isWord)}
	s.score = s.route.scoreOf(drawn, tree)
	s.runPasses()
	if !s.route.byValue {
		return nil
	}
	return s.view.root()
}

// Value minimizes the best value itself, through a tree that read makes and write undoes.
func (s *Search) Value(read func(any) *choice.Node, write func(*choice.Node) any) {
	s.edit(route{read: read}, write)
}

// Text minimizes the best value, a string, as lines, tokens and characters.
func (s *Search) Text() {
	// A run of digits may be a number or a row of a grid, so take it both ways.
	for digitRows, idle := false, 0; idle < 2 && !s.stopped(); digitRows = !digitRows {
		before := s.progress
		read := func(v any) *choice.Node { return value.ReadText(v.(string), digitRows) }
		if !digitRows || !equal(read(s.best), s.view.root()) {
			s.edit(route{read: read, text: true}, func(tree *choice.Node) any { return value.WriteText(tree) })
		}
		if idle++; s.progress > before {
			idle = 1
		}
	}
}

func (s *Search) edit(r route, write func(*choice.Node) any) {
	r.build = func(_ context.Context, tree *choice.Node) (any, *choice.Node, bool) { return write(tree), tree, true }
	s.route = r
	s.moveTo(nil, score{})
	s.runPasses()
}

// Neighbours moves to the first failing neighbour of the best value until there is none.
func (s *Search) Neighbours(smaller func(any) iter.Seq[any]) {
	// No value is taken twice, so the walk cannot circle even if smaller is not strict.
	unvisited := func(v any) bool { return value.Hash(v) != s.bestHash }
	// Neighbours that just passed mostly pass again, so go on from the last success.
	for skip := 0; ; {
		at, found := s.first(func(yield func(int, proposal) bool) {
			i := 0
			for v := range smaller(s.best) {
				if i >= skip && !yield(i, offer(v, unvisited)) {
					return
				}
				i++
			}
		})
		if !found && skip == 0 {
			return
		}
		skip = at
	}
}

func offer(v any, wanted func(any) bool) proposal {
	return func(context.Context) *candidate {
		if !wanted(v) {
			return nil
		}
		return &candidate{value: v, recheck: wanted}
	}
}

// Other moves to the first of the values from..to-1 that is smaller than the
// best and fails. It returns its index, or to if there is none.
func (s *Search) Other(from, to int, draw func(context.Context, int) (any, bool)) int {
	smaller := value.Of(s.best).Exceeds
	at, found := s.first(func(yield func(int, proposal) bool) {
		for i := from; i < to; i++ {
			nth := func(ctx context.Context) *candidate {
				if v, ok := draw(ctx, i); ok {
					return offer(v, smaller)(ctx)
				}
				return nil
			}
			if !yield(i, nth) {
				return
			}
		}
	})
	if !found {
		return to
	}
	return at
}
