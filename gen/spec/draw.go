package spec

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/duipai/duipai/gen"
)

const (
	maxAttempts   = 3000    // at a whole input
	plainAttempts = 4       // those made with the sizes that the case asks for
	maxRetries    = 12      // at one repetition of a block
	maxWaste      = 1 << 19 // the work after which only attempts with small sizes are made
)

// drawer draws one input at a time. Whatever cannot be met is drawn again: first
// the value, then the repetition that holds it, and then the whole input.
type drawer struct {
	state
	spec    *Spec
	source  *gen.Source
	current gen.Case
	pcg     rand.PCG
	random  *rand.Rand

	attempt  int
	start    int // the work before this attempt
	patience int // how many more retries this attempt may make
	redrawn  int // how many repetitions were drawn again, and alternatives picked
	retrying int // how many open repetitions are being drawn again
	mood     mood
	progress []progress // by the loop's slot
	planned  []plannedValue
	scratch  []int64
	recheck  bool // the text is not certain to be legal
	checkAt  int

	faultAt  place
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

func (s *Spec) generate(source *gen.Source) string {
	return s.recorded(source, func() string {
		text, err := s.draw(source)
		var unmet *unmetError
		if errors.As(err, &unmet) && s.canMeet() {
			source.Discard()
		} else if err != nil {
			source.Fail(err)
		}
		return text
	})
}

// unmetError means that every attempt at one case failed.
type unmetError struct{ mistake }

// probe tells a description that is hard to meet from one that seems impossible.
func (s *Spec) probe() bool {
	d := gen.NewDrawer[bool](gen.Custom(func(source *gen.Source) bool {
		_, err := s.draw(source)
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

func (s *Spec) draw(source *gen.Source) (string, error) {
	d, _ := s.drawers.Get().(*drawer)
	if d == nil {
		d = &drawer{state: s.newState(), spec: s, progress: make([]progress, len(s.loops)), planned: make([]plannedValue, len(s.fields))}
		d.random = rand.New(&d.pcg)
	}
	defer s.drawers.Put(d)
	d.source, d.current, d.work, d.checkAt = source, source.Case(), 0, 0
	d.pcg.Seed(uint64(source.Uniform(0, math.MaxInt)), d.current.Index)
	var worst mistake // the fault that lies furthest on, since all before it could be met
	for d.attempt = 0; d.attempt < maxAttempts && (d.attempt < 16 || d.work < 2*maxWaste); d.attempt++ {
		if d.attempt == plainAttempts { // at full size these alone would use up the budget
			d.work, d.checkAt = 0, 0
		}
		if d.try() {
			return string(d.out), nil
		}
		if d.tooLarge && (d.attempt == 0 && (d.current.Full || d.current.MaxSize > 0) || (d.attempt >= 8 || d.work > maxValues) && worst.line == 0) {
			hint := "lower the limits or the size, or tie them with a line such as require n*m <= 1e6"
			return "", &mistake{s.name, d.faultAt, fmt.Sprintf("this asks for more than %d values in one input", maxValues), hint}
		}
		if !d.tooLarge && d.faultAt.line >= worst.line {
			worst = mistake{s.name, d.faultAt, "this cannot be met: " + d.fault, ""}
		}
	}
	worst.hint = fmt.Sprintf("%d attempts failed; check the ranges that it depends on, and put a rare condition into the bounds", d.attempt)
	return "", &unmetError{worst}
}

func (d *drawer) try() bool {
	d.out, d.saved, d.start, d.patience, d.retrying = d.out[:0], d.saved[:0], d.work, 200, 0
	d.recheck, d.tooLarge = d.spec.ambiguous, false
	clear(d.planned)
	d.chooseMood()
	if !d.block(d.spec.root) {
		return false
	}
	if !d.recheck {
		return true
	}
	r := d.spec.newReader(d.source.Context(), string(d.out))
	if _, ok := r.readAll(); ok && r.canonical() == r.text {
		return true
	}
	d.lookUp()
	at := d.spec.root.statements[0].place
	if len(d.spec.loops) > 0 {
		at = d.spec.loops[0].place
	}
	return d.fail(at, "what is drawn does not read back as a legal input")
}

func (d *drawer) fail(at place, fault string) bool {
	d.faultAt, d.fault = at, fault
	return false
}

func (d *drawer) lookUp() {
	if err := d.source.Context().Err(); err != nil {
		d.source.Fail(err)
	}
}

// room reports whether the input can take more values.
func (d *drawer) room(at place, more int) bool {
	if d.work >= d.checkAt+1<<14 {
		d.checkAt = d.work
		d.lookUp()
	}
	if more > maxValues-(d.work-d.start) {
		d.tooLarge = true
		return d.fail(at, "")
	}
	return true
}

// count evaluates the length of a list that is about to be drawn.
func (d *drawer) count(e *expr, at place) (int, bool) {
	count, ok := d.length(e)
	if !ok {
		return 0, d.fail(at, "the count is negative or has no value")
	}
	d.source.Size(count, count) // the bias of sorted runs depends on how many elements there are
	return count, d.room(at, count)
}

func (d *drawer) block(b *block) bool {
	d.enter(b)
	for i := range b.statements {
		var ok bool
		switch st := &b.statements[i]; {
		case st.items != nil:
			ok = d.line(st)
		case st.loop != nil:
			ok = d.loop(st.loop)
		case st.alternatives != nil:
			ok = d.block(st.alternatives[d.alternative(st)])
		default:
			ok = d.holds(st.require.expr) || d.fail(st.place, st.require.source)
		}
		if !ok {
			return false
		}
	}
	return true
}

// alternative favours one of them in some cases.
func (d *drawer) alternative(st *statement) int {
	if d.redrawn++; d.mood.skewed && d.retrying == 0 && d.random.IntN(4) > 0 {
		return int(d.mood.favourite % uint64(len(st.alternatives)))
	}
	return d.random.IntN(len(st.alternatives))
}

func (d *drawer) line(st *statement) bool {
	for _, it := range st.items {
		if it.field == nil {
			d.addLiteral(it.literal)
			continue
		}
		start := len(d.out)
		if !d.field(it.field) {
			return false
		}
		d.markSpan(it.field, start)
	}
	d.endLine()
	return true
}
