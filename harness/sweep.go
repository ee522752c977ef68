package harness

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/duipai/duipai/gen"
)

const (
	batchTime    = time.Millisecond // long enough to hide the lock, short enough to stop promptly
	maxBatchSize = 1024
	batchesAhead = 16 // for each worker, while an earlier batch is still running
)

// sweep is one run of the pool, up to the first case that needs attention.
// Workers take batches of consecutive cases, and batches are counted in order,
// so that no result depends on the number of workers.
type sweep[I, O any] struct {
	*run[I, O]
	stopAt time.Duration // on the clock; 0 for never

	mu        sync.Mutex
	room      sync.Cond
	next, end uint64 // the cases that are still to be handed out
	lanes     []*lane[I, O]
	finished  map[uint64]*batch[I, O] // by first case, until those before it are counted
	spare     []*batch[I, O]
	incident  *trial[I, O]
}

type batch[I, O any] struct {
	first, size uint64
	records     []record
	costs       []cost       // the reference and each candidate, for each record
	incident    *trial[I, O] // of the last record, if that needs attention
	_           linePad
}

// lane is one worker.
type lane[I, O any] struct {
	batch  *batch[I, O]
	trial  trial[I, O]
	cancel context.CancelFunc
	_      linePad
}

// sweep judges further cases. It returns the trial of the last one counted if
// that needs attention, and nil once the campaign is over.
func (r *run[I, O]) sweep(ctx context.Context) *trial[I, O] {
	s := &sweep[I, O]{run: r, next: r.tally.cases, end: r.share(), finished: map[uint64]*batch[I, O]{}}
	s.room.L = &s.mu
	r.sweepStart = clock()
	defer func() {
		r.lastSweep = clock() - r.sweepStart
		r.result.Elapsed += r.lastSweep
	}()
	if r.Duration > 0 {
		s.stopAt = r.sweepStart + max(r.Duration+r.excused-r.result.Elapsed, 1)
	}
	var workers errgroup.Group
	s.mu.Lock()
	for range r.Jobs {
		ctx, cancel := context.WithCancel(ctx)
		l := &lane[I, O]{cancel: cancel, trial: *r.newTrial(*new(I))}
		l.trial.outcomes = slices.Grow(l.trial.outcomes, 2) // as wide as a linePad
		s.lanes = append(s.lanes, l)
		workers.Go(func() error {
			defer cancel()
			end, over := supervise(ctx, &r.strays, r.consultLimit(), func(ctx context.Context, w *watch) { s.work(ctx, w, l) })
			if end != returned && ctx.Err() == nil {
				l.trial.blame(end, over)
				r.note(l.batch, &l.trial)
				l.batch.incident = &l.trial
			}
			s.retire(l)
			return nil
		})
	}
	s.mu.Unlock()
	_ = workers.Wait() // trouble travels with its case, so that the lowest index wins
	return s.incident
}

func (s *sweep[I, O]) work(ctx context.Context, w *watch, l *lane[I, O]) {
	drawer := gen.NewDrawer[I](s.Gen)
	defer drawer.Close()
	t, blank := &l.trial, l.trial
	for size := uint64(1); s.exchange(l, size); {
		b, start := l.batch, clock()
		for n := b.first; n < b.first+b.size; n++ {
			*t = blank
			clear(t.outcomes)
			if s.draw(ctx, w, t, drawer, s.nth(n)) {
				s.examine(ctx, w, t)
			}
			if ctx.Err() != nil {
				return
			}
			s.note(b, t)
			if t.broken != nil || len(s.newFailures(t)) > 0 {
				b.incident = t
				return
			}
		}
		size = min(2*size, maxBatchSize, 1+size*uint64(batchTime)/uint64(1+clock()-start))
	}
}

// exchange hands in a lane's batch and gives it another, if any is left.
func (s *sweep[I, O]) exchange(l *lane[I, O], size uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handIn(l)
	for len(s.finished) > batchesAhead*s.Jobs && s.next < s.end {
		s.room.Wait()
	}
	// The first case is always run, however short the duration.
	if s.next >= s.end || s.stopAt > 0 && s.next > 0 && clock() >= s.stopAt || s.tally.hopeless() {
		return false
	}
	b := new(batch[I, O])
	if last := len(s.spare) - 1; last >= 0 {
		b, s.spare = s.spare[last], s.spare[:last]
	}
	*b = batch[I, O]{first: s.next, size: min(size, s.end-s.next), records: b.records[:0], costs: b.costs[:0]}
	l.batch, s.next = b, s.next+b.size
	return true
}

// retire takes a lane's last batch. If that stops short, later cases are not wanted.
func (s *sweep[I, O]) retire(l *lane[I, O]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.batch == nil {
		return
	}
	s.end = min(s.end, l.batch.first+uint64(len(l.batch.records)))
	for _, other := range s.lanes {
		if other.batch != nil && other.batch.first >= s.end {
			other.cancel()
		}
	}
	s.handIn(l)
}

func (s *sweep[I, O]) handIn(l *lane[I, O]) {
	if l.batch == nil {
		return
	}
	s.finished[l.batch.first], l.batch = l.batch, nil
	for s.incident == nil && s.finished[s.tally.cases] != nil {
		b := s.finished[s.tally.cases]
		delete(s.finished, b.first)
		s.count(b)
		s.incident, s.spare = b.incident, append(s.spare, b)
	}
	s.room.Broadcast()
}

func (s *sweep[I, O]) count(b *batch[I, O]) {
	solvers := 1 + len(s.Candidates)
	s.tally.distinct.prefetch(b.records)
	for i := range b.records {
		costs := b.costs[i*solvers:][:solvers]
		if s.Judged != nil {
			s.Judged(b.records[i].judgement(s.nth(s.tally.cases).Index, costs))
		}
		s.tally.add(&b.records[i], costs)
	}
	if now := clock(); s.Progress != nil && now-s.lastProgress > progressInterval {
		s.lastProgress = now
		s.Progress(s.progress(now - s.sweepStart))
	}
}

// note adds a trial's record to a batch.
func (r *run[I, O]) note(b *batch[I, O], t *trial[I, O]) {
	b.records, b.costs = append(b.records, t.record()), t.appendCosts(b.costs)
}
