package harness

import (
	"context"
	"slices"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

// Where a solver takes batches, a worker draws all the cases of its batch, has each such solver run
// them ahead, and only then judges them in order. What is judged is the same as one case at a time.
const (
	aheadBatchTime = 8 * time.Millisecond // long enough to hide the messages
	maxAheadSize   = 64
)

func (p *pool[I, O]) runsAhead() bool {
	takesBatches := func(s Solver[I, O]) bool { return s.LaunchBatch != nil }
	return p.round.Mode != schedule.Sanitized && (takesBatches(p.eval.Reference) || slices.ContainsFunc(p.eval.Candidates, takesBatches))
}

// workAhead does a worker's batch, and reports whether to go on.
func (p *pool[I, O]) workAhead(ctx context.Context, w *watchdog.Watch, own *worker[I, O], drawer *gen.Drawer[I]) bool {
	for b := own.batch; uint64(len(b.records)) < b.size; {
		p.drawAhead(ctx, w, own, drawer)
		if !p.judgeDrawn(ctx, w, own) {
			return false
		}
	}
	return true
}

// drawAhead draws the rest of the batch, or less if cases have become slow to draw and so may be large.
func (p *pool[I, O]) drawAhead(ctx context.Context, w *watchdog.Watch, own *worker[I, O], drawer *gen.Drawer[I]) {
	b, start := own.batch, watchdog.Clock()
	cases := make([]gen.Case, 0, b.size)
	for position := b.first + uint64(len(b.records)); position < b.first+b.size; position++ {
		cases = append(cases, p.options.caseAt(p.round.Index(position)))
	}
	drawer.Expect(cases)
	own.drawn, own.drawing = own.drawn[:0], true
	for _, c := range cases {
		own.trial = p.blankTrial()
		p.draw(ctx, w, &own.trial, drawer, c)
		own.drawn = append(own.drawn, own.trial)
		if own.trial.broken != nil || ctx.Err() != nil || watchdog.Clock()-start > 2*aheadBatchTime {
			break
		}
	}
	own.drawing = false
}

// judgeDrawn reports whether to go on.
func (p *pool[I, O]) judgeDrawn(ctx context.Context, w *watchdog.Watch, own *worker[I, O]) bool {
	p.launchBatches(ctx, own.drawn)
	for i := range own.drawn {
		own.trial = own.drawn[i]
		if !p.judge(ctx, w, own) {
			return false
		}
	}
	return true
}

func (p *pool[I, O]) launchBatches(ctx context.Context, drawn []trial[I, O]) {
	solvers := 1 + len(p.eval.Candidates)
	outcomes := make([]*Outcome[O], solvers*len(drawn))
	wanted := make([]*trial[I, O], 0, len(drawn))
	for i := range drawn {
		if t := &drawn[i]; t.judged() && !t.repeated {
			t.ranAhead, wanted = outcomes[i*solvers:][:solvers], append(wanted, t)
		}
	}
	launch := func(s *Solver[I, O], place int) {
		if s.LaunchBatch == nil || len(wanted) < 2 {
			return
		}
		inputs := make([]I, len(wanted))
		for i, t := range wanted {
			inputs[i] = p.eval.copyInput(t.input)
		}
		s.LaunchBatch(ctx, inputs, func(i int, outcome Outcome[O]) { wanted[i].ranAhead[place] = &outcome })
	}
	if p.round.Mode == schedule.Compared {
		launch(&p.eval.Reference, 0)
	}
	for i := range p.eval.Candidates {
		launch(&p.eval.Candidates[i], 1+i)
	}
}

// outcomeAhead takes what a batch has found for the solver at work, or nil. A second run must be a real one.
func (t *trial[I, O]) outcomeAhead() *Outcome[O] {
	if t.ranAhead == nil {
		return nil
	}
	place := 0
	if t.role == asCandidate {
		place = 1 + t.candidate
	}
	outcome := t.ranAhead[place]
	t.ranAhead[place] = nil
	return outcome
}
