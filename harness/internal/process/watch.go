package process

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const pollEvery = 10 * time.Millisecond

// Limit names one of the Limits.
type Limit int

// The limits that a run can exceed.
const (
	None Limit = iota
	Time
	Wall
	Memory
	Output
)

// Limits bound one run. A zero field is no bound.
type Limits struct {
	Time   time.Duration // of the processor
	Wall   time.Duration // Time and waiting together; waiting for a core does not count
	Memory int64         // resident bytes
	Output int64         // bytes, as measured by Written
	// Written measures the output so far. Calls do not overlap, and the last
	// comes after the program has ended.
	Written func() int64
	// HelperThreads says that a runtime may compile or collect garbage beside the
	// program. Threads of one process that run side by side then count as one.
	HelperThreads bool
	Partners      *Partners // nil for a run on its own
}

// Result is how a run went. If a limit was exceeded, Exit may only tell of the kill.
// Its Peak is the best figure that there is.
type Result struct {
	Exit
	Exceeded Limit
	Took     time.Duration // as held to Limits.Time
	Elapsed  time.Duration // by the wall clock
}

// Watch waits for a child that has just started, and kills it when it exceeds
// a limit or ctx is cancelled. In the last case the error is the context's.
func Watch(ctx context.Context, child Child, limits Limits) (Result, error) {
	// The caller itself waits and a timer polls, so a short run wakes no other goroutine.
	began := time.Now()
	w := &watcher{child: child, limits: limits}
	w.clock = clock{helperThreads: limits.HelperThreads, partners: cmp.Or(limits.Partners, &w.alone), last: began}
	w.mu.Lock()
	w.timer = time.AfterFunc(pollEvery, w.poll)
	w.mu.Unlock()
	defer context.AfterFunc(ctx, child.Kill)()

	exit, err := child.Wait()
	elapsed := time.Since(began)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.ended = true
	w.timer.Stop()
	w.clock.stop(exit.Processor, elapsed)
	w.peak = max(w.peak, exit.Peak)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if w.exceeded == None {
		w.exceeded = w.check()
	}
	exit.Peak = cmp.Or(w.peak, exit.PeakEstimate)
	return Result{Exit: exit, Exceeded: w.exceeded, Took: w.clock.used, Elapsed: elapsed}, err
}

type watcher struct {
	child  Child
	limits Limits
	alone  Partners

	mu       sync.Mutex
	timer    *time.Timer
	clock    clock
	peak     int64
	ended    bool
	exceeded Limit
}

func (w *watcher) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return
	}
	usage := w.child.Usage()
	w.clock.sample(time.Now(), usage)
	w.peak = max(w.peak, usage.Resident, usage.Peak)
	w.exceeded = w.check()
	if w.exceeded != None {
		w.child.Kill()
		return
	}
	w.timer.Reset(pollEvery)
}

func (w *watcher) check() Limit {
	l := &w.limits
	switch {
	case l.Memory > 0 && w.peak > l.Memory:
		return Memory
	case l.Output > 0 && l.Written() > l.Output:
		return Output
	case l.Time > 0 && w.clock.used > l.Time:
		return Time
	case l.Wall > 0 && w.clock.used+w.clock.waited > l.Wall:
		return Wall
	}
	return None
}
