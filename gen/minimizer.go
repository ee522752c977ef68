package gen

import (
	"context"
	"iter"

	"github.com/leanovate/gopter"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/shrink"
	"github.com/duipai/duipai/gen/internal/value"
)

// Grammar describes the legal inputs of a problem. Only a *spec.Spec is one.
type Grammar interface {
	// Gen generates legal inputs.
	Gen() gopter.Gen
	shrink.HasGrammar
}

// Minimizer searches for the simplest input that still fails. Only Fails is required.
type Minimizer[T any] struct {
	// Gen is the generator. Its choices are edited and it is run again, so each
	// such candidate is a value that it can make.
	Gen gopter.Gen
	// Origin is the case that drew the input; nil for an input given by hand.
	Origin *Case
	// Fails reports whether an input still shows the same failure. It must not
	// modify the input. If Jobs is above 1 it is called concurrently, as are Gen and Admit.
	Fails func(context.Context, T) bool
	// Admit reports whether a candidate is valid, and returns its canonical form.
	// It guards every candidate. If it is set, the value itself is edited too,
	// after the choices; a string is edited as lines and tokens.
	Admit func(context.Context, T) (T, bool)
	// Grammar, if set, edits a string that it finds legal, however that was made.
	// It replaces the edits of the choices and the general ones of the text.
	Grammar Grammar
	// Smaller yields an input's strictly smaller neighbours. If it is set, it
	// replaces the general edits of the value.
	Smaller func(T) iter.Seq[T]
	// Redraws is how many further cases to draw in search of a smaller
	// failure. Only those smaller than the best so far are run.
	Redraws int
	// Mutations sets the effort of a last, random search among the generator's choices. From an
	// input of n numbers, words and lists, it tries this many times n*n edits, counting n up to 30.
	Mutations int
	// Coarse means that only sizes are cut, and values are left. It suits a failure
	// whose runs are dear, such as a time limit.
	Coarse bool
	// Jobs is how many candidates may be tried at once; 0 means 1.
	Jobs int
	// Improved, if set, is told of each new best input, in order, on the calling goroutine.
	Improved func(best T, runs int)
}

// Minimize returns the simplest failing input that it finds, starting from one
// that is known to fail, and how many calls of Fails one job would have made.
// Neither depends on Jobs. If ctx is cancelled it returns the best so far, as it does
// when a large input has not shrunk for a quarter of the time to ctx's deadline.
func (m Minimizer[T]) Minimize(ctx context.Context, input T) (best T, runs int) {
	search := shrink.New(ctx, m.judge(), input)
	drawn := m.Gen != nil && m.Origin != nil
	if drawn {
		m.Origin = m.lowerLevel(search, input)
	}
	if m.Grammar != nil && search.EditRecord(m.Grammar) {
		m.Gen = m.Grammar.Gen()
	} else {
		m.Grammar = nil
		if drawn {
			m.Redraws = m.shrinkDrawn(ctx, search, *m.Origin)
		}
		m.shrinkValue(search)
	}
	if drawn {
		m.tryFurtherCases(search, func(c Case) {
			if m.Grammar == nil || !search.EditRecord(m.Grammar) {
				m.shrinkDrawn(ctx, search, c)
				m.shrinkValue(search)
			}
		})
	}
	return as[T](search.Best()), search.Runs()
}

// as is a type assertion that lets a nil interface through.
func as[T any](v any) T {
	typed, _ := v.(T)
	return typed
}

func (m Minimizer[T]) judge() shrink.Judge {
	judge := shrink.Judge{
		Jobs: m.Jobs, Coarse: m.Coarse, Mutations: m.Mutations,
		Fails: func(ctx context.Context, v any) bool { return m.Fails(ctx, as[T](v)) },
	}
	if m.Admit != nil {
		judge.Admit = func(ctx context.Context, v any) (any, bool) { return m.Admit(ctx, as[T](v)) }
	}
	if m.Improved != nil {
		judge.Improved = func(v any, runs int) { m.Improved(as[T](v), runs) }
	}
	return judge
}

// draw draws a case afresh.
func (m Minimizer[T]) draw(ctx context.Context, c Case) (any, bool) {
	d := NewDrawer[T](m.Gen)
	defer d.Close()
	drawn, err := d.Draw(ctx, c)
	return drawn, err == nil
}

// lowerLevel returns the lowest case of the origin's shape that still fails, and makes it the best.
func (m Minimizer[T]) lowerLevel(search *shrink.Search, input T) *Case {
	aim := m.Origin.Aim()
	if aim.Purpose == AtLimits { // whose level is that of the input
		aim.Purpose, aim.Level = Sized, 0
		for bulk := int64(value.Bulk(input)); aim.Size() < bulk; {
			aim.Level++
		}
	}
	at := func(level int) Case {
		c, lower := *m.Origin, aim
		lower.Level = level
		c.Index = lower.Index()
		return c
	}
	level := search.LowerLevel(aim.Level, func(ctx context.Context, level int) (any, bool) { return m.draw(ctx, at(level)) })
	if level == aim.Level {
		return m.Origin
	}
	lowest := at(level)
	return &lowest
}

// record draws a case, from the choices in tree unless that is nil.
func (m Minimizer[T]) record(ctx context.Context, c Case, tree *choice.Node) (any, *choice.Node, bool) {
	const spareDraws = 1000
	d := NewDrawer[T](m.Gen)
	defer d.Close()
	if tree != nil {
		d.source.patience = spareDraws + 2*tree.Size()
	}
	recorder := choice.NewRecorder(tree)
	drawn, err := d.draw(recorder.Attach(ctx), c, recorder)
	return drawn, recorder.Tree(), err == nil
}

func (m Minimizer[T]) shrinkCase(ctx context.Context, search *shrink.Search, c Case) {
	from := func(c Case, start *choice.Node) *choice.Node {
		drawn, tree, ok := m.record(ctx, c, start)
		if !ok {
			return nil
		}
		return search.EditChoices(drawn, tree, func(ctx context.Context, tree *choice.Node) (any, *choice.Node, bool) {
			return m.record(ctx, c, tree)
		})
	}
	// An early case keeps stock slices short, which may be too short to join two.
	// Once its words are small, they mean the same at the end of the ramp.
	if words := from(c, nil); words != nil && c.Aim().Purpose == Ordinary && c.Index < rampCases {
		c.Index = rampCases
		from(c, words)
	}
}

func (m Minimizer[T]) shrinkValue(search *shrink.Search) {
	_, isText := any(*new(T)).(string)
	switch {
	case m.Smaller != nil:
		search.WalkNeighbours(func(v any) iter.Seq[any] {
			return func(yield func(any) bool) {
				m.Smaller(as[T](v))(func(smaller T) bool { return yield(smaller) })
			}
		})
	case m.Admit != nil && isText:
		search.EditText()
	case m.Admit != nil:
		search.EditValue(
			func(v any) *choice.Node { return value.Read(as[T](v)) },
			func(tree *choice.Node) any { return value.Write[T](tree) },
		)
	}
}

// tryFurtherCases minimizes each further case that fails and is simpler than the best.
func (m Minimizer[T]) tryFurtherCases(search *shrink.Search, minimize func(Case)) {
	if m.Coarse {
		return
	}
	// The ramp starts again, whatever the origin aimed at, since early cases are the small ones.
	nth := func(i int) Case {
		c := *m.Origin
		c.Seed, c.Index = value.Mix(c.Seed, uint64(i)), uint64(i)%(min(c.Index, rampCases)+smallCases)
		if m.Grammar != nil { // its passes have covered the very smallest
			c.Index, c.Full = smallCases/4+uint64(i)%smallCases, false
		}
		return c
	}
	const window, grammarRuns = 32, 48
	// After a grammar's passes a smaller failure is rare, and not worth many runs.
	for next, since := 0, search.Runs(); next < m.Redraws && !search.Stopped(); {
		if m.Grammar != nil && search.Runs() >= since+grammarRuns {
			return
		}
		end := min(next+window, m.Redraws)
		failing, found := search.TryCases(next, end, func(ctx context.Context, i int) (any, bool) { return m.draw(ctx, nth(i)) })
		next = end
		if found {
			minimize(nth(failing))
			next, since = failing+1, search.Runs()
		}
	}
}
