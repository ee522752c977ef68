package shrink

import (
	"context"
	"iter"
	"strings"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// EditChoices minimizes the choices from which a generator made drawn. It does
// nothing unless drawn is the best value, since only that is known to fail.
// If the choices include random words, it returns the tree that it ends with.
func (s *Search) EditChoices(drawn any, tree *choice.Node, build Build) (words *choice.Node) {
	if !s.isBest(drawn) {
		return nil
	}
	t := recordedTree(s, drawn, tree, build)
	t.minimize()
	if !t.hasWords {
		return nil
	}
	return t.view.root()
}

// EditRecord minimizes the best value, a string, through its record. It reports
// whether that was possible, which it is if the text is legal.
func (s *Search) EditRecord(described HasGrammar) bool {
	g := described.holder().held
	text, _ := s.best.(string)
	record := g.Read(s.ctx, text)
	if record == nil {
		return false
	}
	// A cancelled read would leave the search with no tree.
	read := func(v any) *choice.Node { return g.Read(context.WithoutCancel(s.ctx), v.(string)) }
	readTree(s, ofRecord, record, read, func(ctx context.Context, tree *choice.Node) (any, *choice.Node, bool) {
		text, ok := g.Write(ctx, tree)
		return text, tree, ok
	}).minimize()
	return true
}

// EditValue minimizes the best value itself, through a tree that read makes and write undoes.
func (s *Search) EditValue(read func(any) *choice.Node, write func(*choice.Node) any) {
	readTree(s, ofValue, read(s.best), read, func(_ context.Context, tree *choice.Node) (any, *choice.Node, bool) {
		return write(tree), tree, true
	}).minimize()
}

// EditText minimizes the best value, a string, as lines, tokens and characters.
// A run of digits may be a number or a row of a grid, so it is taken both ways in turn.
func (s *Search) EditText() {
	var last *choice.Node
	for digitRows, idle := false, 0; idle < 2 && !s.Stopped(); digitRows = !digitRows {
		before, t := s.progress, textTree(s, digitRows)
		if !digitRows || !equal(t.view.root(), last) {
			t.minimize()
		}
		last, idle = t.view.root(), idle+1
		if s.progress > before {
			idle = 1
		}
	}
}

func textTree(s *Search, digitRows bool) *treeSearch {
	read := func(v any) *choice.Node { return value.ReadText(v.(string), digitRows) }
	return readTree(s, ofText, read(s.best), read, func(_ context.Context, tree *choice.Node) (any, *choice.Node, bool) {
		return value.WriteText(tree, strings.HasSuffix(s.best.(string), "\n")), tree, true
	})
}

// WalkNeighbours moves to the first failing neighbour of the best value until there is none.
func (s *Search) WalkNeighbours(smaller func(any) iter.Seq[any]) {
	s.pass = "walk neighbours"
	s.resetEffort(value.Bulk(s.best))
	// No value is taken twice, so the walk cannot circle even if smaller is not strict.
	unvisited := func(v any) bool { return value.Hash(v) != s.bestHash }
	// Neighbours that just passed mostly pass again, so go on from the last success.
	for skip := 0; ; {
		at, found := s.first(func(yield func(int, proposal) bool) {
			i := 0
			for v := range smaller(s.best) {
				neighbour := func(context.Context) (any, bool) { return v, true }
				if i >= skip && !yield(i, proposeValue(neighbour, unvisited)) {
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

// TryCases moves to the first of the cases from..to-1 that is simpler than the best and fails.
func (s *Search) TryCases(from, to int, draw func(context.Context, int) (any, bool)) (int, bool) {
	return s.tryValues("try other cases", from, to, draw)
}

func (s *Search) tryValues(pass string, from, to int, draw func(context.Context, int) (any, bool)) (int, bool) {
	s.pass = pass
	simpler := value.SimplerThan(s.best)
	return s.first(func(yield func(int, proposal) bool) {
		for i := from; i < to; i++ {
			nth := func(ctx context.Context) (any, bool) { return draw(ctx, i) }
			if !yield(i, proposeValue(nth, simpler)) {
				return
			}
		}
	})
}

func proposeValue(draw func(context.Context) (any, bool), wanted func(any) bool) proposal {
	return func(ctx context.Context) *candidate {
		v, ok := draw(ctx)
		if !ok || !wanted(v) {
			return nil
		}
		return &candidate{value: v, recheck: wanted}
	}
}
