// Package draw makes legal inputs from a spec.
package draw

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/gen/spec/internal/read"
	"github.com/duipai/duipai/gen/spec/internal/syntax"
)

const (
	maxRetries = 12      // at one repetition of a block
	maxWaste   = 1 << 19 // the work after which only attempts with small sizes are made
)

// drawer draws one input at a time. Whatever cannot be met is drawn again: first
// the value, then the repetition that holds it, and then the whole input.
type drawer struct {
	syntax.State
	spec    *syntax.Spec
	source  *gen.Source
	current gen.Case
	pcg     rand.PCG
	random  *rand.Rand

	strategy *strategy
	attempt  int
	start    int // the work before this attempt
	patience int // how many more retries this attempt may make
	redrawn  int // how many repetitions were drawn again, and alternatives picked
	retrying int // how many open repetitions are being drawn again
	style    style
	reach    int64      // if not 0, how far above its lower bound any size may be
	progress []progress // by the loop's slot
	planned  []plannedValue
	scratch  []int64
	recheck  bool // the text is not certain to be legal
	checkAt  int

	faultAt  syntax.Place
	fault    string
	tooLarge bool
}

// progress is how far a loop has got.
type progress struct{ done, count int }

// plannedValue is what a field is to take next, if its loop has settled that.
type plannedValue struct {
	value int64
	set   bool
}

// Generator draws the inputs of one spec. It is safe for concurrent use.
type Generator struct {
	spec    *syntax.Spec
	drawers sync.Pool
	canMeet func() bool
}

// New returns the generator of a spec.
func New(s *syntax.Spec) *Generator {
	g := &Generator{spec: s}
	g.canMeet = sync.OnceValue(g.probe)
	return g
}

// Generate draws the input of the source's case.
func (g *Generator) Generate(source *gen.Source) string {
	text, err := g.draw(source)
	var unmet *unmetError
	if errors.As(err, &unmet) && g.canMeet() {
		source.Discard()
	} else if err != nil {
		source.Fail(err)
	}
	return text
}

// unmetError means that every attempt at one case failed.
type unmetError struct{ syntax.Mistake }

// probe tells a description that is hard to meet from one that seems impossible.
func (g *Generator) probe() bool {
	d := gen.NewDrawer[bool](gen.Custom(func(source *gen.Source) bool {
		_, err := g.draw(source)
		return err == nil
	}))
	defer d.Close()
	for index := range uint64(2) {
		if met, _ := d.Draw(context.Background(), gen.Case{Index: 100 + index}); met {
			return true
		}
	}
	return false
}

func (g *Generator) draw(source *gen.Source) (string, error) {
	s := g.spec
	d, _ := g.drawers.Get().(*drawer)
	if d == nil {
		d = &drawer{State: s.NewState(), spec: s, progress: make([]progress, len(s.Loops)), planned: make([]plannedValue, len(s.Fields))}
		d.random = rand.New(&d.pcg)
	}
	defer g.drawers.Put(d)
	d.source, d.current, d.Work, d.checkAt = source, source.Case(), 0, 0
	d.pcg.Seed(uint64(source.Uniform(0, math.MaxInt)), d.current.Index)
	return d.tryStrategies()
}

func (d *drawer) try() bool {
	d.Out, d.Saved, d.start, d.patience, d.retrying = d.Out[:0], d.Saved[:0], d.Work, 200, 0
	d.recheck, d.tooLarge = d.spec.Ambiguous, false
	clear(d.planned)
	d.chooseStyle()
	if !d.block(d.spec.Root) {
		return false
	}
	if !d.recheck {
		return true
	}
	r := read.New(d.source.Context(), d.spec, string(d.Out))
	if _, ok := r.All(); ok && r.Canonical() == r.Text {
		return true
	}
	d.stopIfCancelled()
	at := d.spec.Root.Statements[0].Place
	if len(d.spec.Loops) > 0 {
		at = d.spec.Loops[0].Place
	}
	return d.fail(at, "what is drawn does not read back as a legal input")
}

func (d *drawer) fail(at syntax.Place, fault string) bool {
	d.faultAt, d.fault = at, fault
	return false
}

func (d *drawer) stopIfCancelled() {
	if err := d.source.Context().Err(); err != nil {
		d.source.Fail(err)
	}
}

// room reports whether the input can take more values.
func (d *drawer) room(at syntax.Place, more int) bool {
	if d.Work >= d.checkAt+1<<14 {
		d.checkAt = d.Work
		d.stopIfCancelled()
	}
	if more > syntax.MaxValues-(d.Work-d.start) {
		d.tooLarge = true
		return d.fail(at, "")
	}
	return true
}

// count evaluates the length of a list that is about to be drawn.
func (d *drawer) count(e *syntax.Expr, at syntax.Place) (int, bool) {
	count, ok := d.Length(e)
	if !ok {
		return 0, d.fail(at, "the count is negative or has no value")
	}
	d.source.Size(count, count) // the bias of sorted runs depends on how many elements there are
	return count, d.room(at, count)
}

func (d *drawer) block(b *syntax.Block) bool {
	d.Enter(b)
	for i := range b.Statements {
		var ok bool
		switch st := &b.Statements[i]; {
		case st.Items != nil:
			ok = d.line(st)
		case st.Loop != nil:
			ok = d.loop(st.Loop)
		case st.Alternatives != nil:
			ok = d.block(st.Alternatives[d.alternative(st)])
		default:
			ok = d.Holds(st.Require.Expr) || d.fail(st.Place, st.Require.Source)
		}
		if !ok {
			return false
		}
	}
	return true
}

// alternative favours one of them in some cases.
func (d *drawer) alternative(st *syntax.Statement) int {
	if d.redrawn++; d.style.skewed && d.retrying == 0 && d.random.IntN(4) > 0 {
		return int(d.style.favourite % uint64(len(st.Alternatives)))
	}
	return d.random.IntN(len(st.Alternatives))
}

func (d *drawer) line(st *syntax.Statement) bool {
	for _, it := range st.Items {
		if it.Field == nil {
			d.AddLiteral(it.Literal)
			continue
		}
		start := len(d.Out)
		if !d.field(it.Field) {
			return false
		}
		d.MarkSpan(it.Field, start)
	}
	d.EndLine()
	return true
}
