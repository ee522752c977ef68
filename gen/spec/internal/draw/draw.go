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
	*Generator
	source  *gen.Source
	current gen.Case
	pcg     rand.PCG
	random  *rand.Rand

	asked    aim // by the case
	aim      aim // in this attempt and block
	loads    map[loadKey]load
	test     int // how many parts with sizes of their own have begun
	runs     int // how many loops and lines have begun
	lineRun  int
	columns  []column // by the field's slot
	lastWord []int64
	earlier  []int64 // some of the values so far, if the style echoes them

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
type progress struct{ done, count, run int }

// plannedValue is what a field is to take next, if its loop has settled that.
type plannedValue struct {
	value  int64
	set    bool
	isWish bool // the nearest value will do
}

// Generator draws the inputs of one spec. It is safe for concurrent use.
type Generator struct {
	spec     *syntax.Spec
	roles    []role // by slot
	features feature
	sizes    int // how many fields have a role.nthSize

	hints    hints
	recipes  []*recipe
	literals [][][]int64 // by slot: the sources' literals that a string can hold

	// Axes returns the sizes and values that can grow alone.
	Axes func() []Axis
	// All returns every legal input, or nil if there are too many.
	All       func() []string
	evenShare func() int64
	canMeet   func() bool
	drawers   *sync.Pool
}

// New returns the generator of a spec.
func New(s *syntax.Spec) *Generator {
	g := &Generator{spec: s}
	g.study()
	g.Axes, g.evenShare = sync.OnceValue(g.findAxes), sync.OnceValue(g.findEvenShare)
	g.All = sync.OnceValue(func() []string { return listAll(s) })
	g.canMeet = sync.OnceValue(func() bool { return g.WithSources(nil).probe() })
	return g.WithSources(nil)
}

// WithSources returns a generator that uses what the solvers' sources spell.
func (g *Generator) WithSources(sources []string) *Generator {
	hinted := *g
	hinted.hints, hinted.drawers = scanSources(sources), new(sync.Pool)
	hinted.recipes = recipesFor(g.features, hinted.hints.habits)
	hinted.literals = make([][][]int64, len(g.spec.Fields))
	for _, f := range g.spec.Fields {
		if f.IsString() {
			hinted.literals[f.Slot] = spelledIn(f, hinted.hints.literals)
		}
	}
	return &hinted
}

// WorstCases is how many cases at the limits follow a recipe.
func (g *Generator) WorstCases() int { return len(g.recipes) }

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
		d = &drawer{State: s.NewState(), Generator: g, progress: make([]progress, len(s.Loops)), planned: make([]plannedValue, len(s.Fields))}
		d.random, d.columns, d.loads = rand.New(&d.pcg), make([]column, len(s.Fields)), map[loadKey]load{}
	}
	defer g.drawers.Put(d)
	d.source, d.current, d.Work, d.checkAt = source, source.Case(), 0, 0
	d.pcg.Seed(uint64(source.Uniform(0, math.MaxInt)), d.current.Index)
	d.asked = g.aimOf(d.current)
	clear(d.loads)
	return d.tryStrategies()
}

func (d *drawer) try() bool {
	d.Reset()
	d.start, d.patience, d.retrying, d.test, d.lastWord = d.Work, 200, 0, 0, d.lastWord[:0]
	d.recheck, d.tooLarge = d.spec.Ambiguous, false
	clear(d.planned)
	d.earlier = d.earlier[:0]
	if d.strategy != asAsked {
		d.stopIfCancelled()
	}
	d.chooseSizes()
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
			ok = d.alternatives(st)
		case st.Action != nil:
			ok = d.Do(st.Action) || d.fail(st.Place, st.Action.Source)
		default:
			ok = d.Holds(st.Require.Expr) || d.fail(st.Place, st.Require.Source)
		}
		if !ok {
			return false
		}
	}
	return true
}

// alternatives goes on to the next one if the chosen one cannot be met here.
func (d *drawer) alternatives(st *syntax.Statement) bool {
	first, before := d.alternative(st), d.Save()
	defer d.Release(before)
	for i := range st.Alternatives {
		if d.block(st.Alternatives[(first+i)%len(st.Alternatives)]) {
			return true
		}
		if d.tooLarge {
			break
		}
		d.Restore(before)
	}
	return false
}

func (d *drawer) line(st *syntax.Statement) bool {
	d.runs++
	d.lineRun = d.runs
	for _, it := range st.Items {
		d.BeginItem(it)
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
