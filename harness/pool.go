package harness

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness/internal/schedule"
	"github.com/duipai/duipai/harness/internal/stats"
	"github.com/duipai/duipai/harness/internal/watchdog"
)

const (
	batchTime    = time.Millisecond // long enough to hide the lock, short enough to stop promptly
	maxBatchSize = 1024
	batchesAhead = 16 // for each worker, while an earlier batch is still running
)

// pool runs a round's cases, up to the first that needs attention. Workers take batches of
// consecutive cases, and batches are counted in order, so that no result depends on the number of workers.
type pool[I, O any] struct {
	options *Options
	eval    *evaluator[I, O]
	found   *findings[I, O]
	round   schedule.Round
	passed  *inputSet // nil if inputs may be run twice

	started, stopAt time.Duration // on the clock; stopAt is 0 for never

	mu        sync.Mutex
	room      sync.Cond
	counted   uint64 // the position in the round of the first case not yet counted
	next, end uint64 // the cases that are still to be handed out
	workers   []*worker[I, O]
	finished  map[uint64]*batch[I, O] // by first case, until those before it are counted
	spare     []*batch[I, O]
	incident  *trial[I, O]
	dismissed bool // the schedule wants no more of this round
}

type batch[I, O any] struct {
	first, size uint64
	records     []stats.Record
	reports     []schedule.Report
	costs       []stats.Cost // the reference and each candidate, for each record
	incident    *trial[I, O] // the case after the last record, if that needs attention
	_           linePad
}

type worker[I, O any] struct {
	batch  *batch[I, O]
	trial  trial[I, O]
	cancel context.CancelFunc
	// drawn holds the cases that are run ahead. While drawing is set, trial is the one after them.
	drawn   []trial[I, O]
	drawing bool
	_       linePad
}

// linePad keeps what two workers write off one pair of cache lines.
type linePad [128]byte

// run counts cases from p.counted on. It returns the trial of the next, if that needs attention.
func (p *pool[I, O]) run(ctx context.Context) *trial[I, O] {
	p.room.L, p.next, p.end, p.finished = &p.mu, p.counted, p.round.Count, map[uint64]*batch[I, O]{}
	var group errgroup.Group
	p.mu.Lock()
	for range p.options.Jobs {
		ctx, cancel := context.WithCancel(ctx)
		own := &worker[I, O]{cancel: cancel}
		p.workers = append(p.workers, own)
		group.Go(func() error {
			defer cancel()
			p.supervise(ctx, own, func(ctx context.Context, w *watchdog.Watch) { p.work(ctx, w, own) })
			p.retire(own)
			return nil
		})
	}
	p.mu.Unlock()
	_ = group.Wait() // trouble travels with its case, so that the lowest index wins
	return p.incident
}

// supervise makes an incident of a call that does not come back.
func (p *pool[I, O]) supervise(ctx context.Context, own *worker[I, O], work func(context.Context, *watchdog.Watch)) {
	end, over := p.eval.supervisor.Run(ctx, work)
	if end == watchdog.Returned || ctx.Err() != nil {
		return
	}
	own.trial.finishAbandoned(end, over)
	if !own.drawing {
		own.batch.incident = &own.trial
		return
	}
	own.drawn, own.drawing = append(own.drawn, own.trial), false // the cases before it come first
	p.supervise(ctx, own, func(ctx context.Context, w *watchdog.Watch) { p.judgeDrawn(ctx, w, own) })
}

func (p *pool[I, O]) work(ctx context.Context, w *watchdog.Watch, own *worker[I, O]) {
	drawer := gen.NewDrawer[I](p.eval.Gen)
	defer drawer.Close()
	doBatch, wantedTime, largest := p.workInTurn, batchTime, uint64(maxBatchSize)
	if p.runsAhead() {
		doBatch, wantedTime, largest = p.workAhead, aheadBatchTime, maxAheadSize
	}
	for size := uint64(1); p.exchange(own, size); {
		start := watchdog.Clock()
		if !doBatch(ctx, w, own, drawer) {
			return
		}
		size = min(2*size, largest, 1+size*uint64(wantedTime)/uint64(1+watchdog.Clock()-start))
	}
}

// workInTurn does a worker's batch one case at a time, and reports whether to go on.
func (p *pool[I, O]) workInTurn(ctx context.Context, w *watchdog.Watch, own *worker[I, O], drawer *gen.Drawer[I]) bool {
	b, blank := own.batch, p.blankTrial()
	blank.outcomes = slices.Grow(blank.outcomes, 2) // as wide as a linePad
	for position := b.first; position < b.first+b.size; position++ {
		own.trial = blank
		clear(own.trial.outcomes)
		p.draw(ctx, w, &own.trial, drawer, p.options.caseAt(p.round.Index(position)))
		if !p.judge(ctx, w, own) {
			return false
		}
	}
	return true
}

func (p *pool[I, O]) blankTrial() trial[I, O] {
	t := p.eval.newTrial(*new(I))
	t.mode, t.referenceLimit = p.round.Mode, p.round.ReferenceTime
	return *t
}

func (p *pool[I, O]) draw(ctx context.Context, w *watchdog.Watch, t *trial[I, O], drawer *gen.Drawer[I], c gen.Case) {
	if !p.eval.draw(ctx, w, t, drawer, c) {
		return
	}
	if p.round.Measure {
		t.sizes = p.eval.measure(t.input, c.Aim())
	}
	t.repeated = p.passed != nil && p.passed.has(gen.Fingerprint(t.input))
}

// judge finishes a worker's drawn trial, adds it to the batch, and reports whether to go on.
func (p *pool[I, O]) judge(ctx context.Context, w *watchdog.Watch, own *worker[I, O]) bool {
	t, b := &own.trial, own.batch
	if t.judged() && !t.repeated {
		p.eval.judge(ctx, w, t)
	}
	if ctx.Err() != nil {
		return false
	}
	if t.broken != nil || len(p.found.newFailures(t)) > 0 {
		b.incident = t
		return false
	}
	if p.round.Hear != nil {
		b.reports = append(b.reports, t.report(p.round.Index(b.first+uint64(len(b.records)))))
	}
	b.records, b.costs = append(b.records, t.record()), t.appendCosts(b.costs)
	return true
}

// exchange hands in a worker's batch and gives it another, if any is left.
func (p *pool[I, O]) exchange(own *worker[I, O], size uint64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.handIn(own)
	for len(p.finished) > batchesAhead*len(p.workers) && p.next < p.end {
		p.room.Wait()
	}
	// The first case is always run, however short the time.
	outOfTime := p.stopAt > 0 && p.next > 0 && watchdog.Clock() >= p.stopAt
	if p.next >= p.end || outOfTime || p.found.tally.Hopeless() {
		return false
	}
	b := new(batch[I, O])
	if last := len(p.spare) - 1; last >= 0 {
		b, p.spare = p.spare[last], p.spare[:last]
	}
	*b = batch[I, O]{first: p.next, size: min(size, p.end-p.next), records: b.records[:0], reports: b.reports[:0], costs: b.costs[:0]}
	own.batch, p.next = b, p.next+b.size
	return true
}

// retire takes a worker's last batch. If that stops short, later cases are not wanted.
func (p *pool[I, O]) retire(own *worker[I, O]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if own.batch != nil {
		p.endAt(own.batch.first + uint64(len(own.batch.records)))
		p.handIn(own)
	}
}

// endAt stops the work on cases from a position on.
func (p *pool[I, O]) endAt(position uint64) {
	p.end = min(p.end, position)
	for _, other := range p.workers {
		if other.batch != nil && other.batch.first >= p.end {
			other.cancel()
		}
	}
}

func (p *pool[I, O]) handIn(own *worker[I, O]) {
	if own.batch == nil {
		return
	}
	p.finished[own.batch.first], own.batch = own.batch, nil
	for p.incident == nil && !p.dismissed && p.finished[p.counted] != nil {
		b := p.finished[p.counted]
		delete(p.finished, b.first)
		p.count(b)
		p.spare = append(p.spare, b)
		if !p.dismissed {
			p.incident = b.incident
		}
	}
	p.room.Broadcast()
}

func (p *pool[I, O]) count(b *batch[I, O]) {
	solvers := 1 + len(p.eval.Candidates)
	p.found.tally.Prefetch(b.records)
	for i := 0; i < len(b.records) && !p.dismissed; i++ {
		record, costs := &b.records[i], b.costs[i*solvers:][:solvers]
		if p.round.Hear == nil {
			p.found.count(record, costs, p.round.Index(p.counted), "")
		} else {
			p.hear(&b.reports[i], record, costs)
		}
		p.counted++
	}
	if p.found.progressDue() {
		size := p.options.caseAt(p.round.Index(max(p.counted, 1) - 1)).Aim().Size()
		p.found.showProgress(Progress{Elapsed: watchdog.Clock() - p.started, Stage: string(p.round.Stage), Size: size})
	}
}

func (p *pool[I, O]) hear(report *schedule.Report, record *stats.Record, costs []stats.Cost) {
	// Inputs are noted in order, so which count as repeats does not depend on the number of workers.
	if p.passed != nil && report.Passed && !p.passed.add(record.Input) {
		report.Repeated, record.Repeated, record.Unjudged = true, true, true
	}
	if !p.found.hear(&p.round, report, record, costs) {
		p.dismissed = true
		p.endAt(0)
	}
}
