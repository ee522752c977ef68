package process

import (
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
	Memory
	Output
)

// Limits bound one run. A zero field is no bound.
type Limits struct {
	Time   time.Duration // by the wall clock, so that sleeping counts
	Memory int64         // resident bytes
	Output int64         // bytes, as measured by Written
	// Written measures the output so far. Calls do not overlap, and the last
	// comes after the program has ended.
	Written func() int64
}

// Result is how a run went. If a limit was exceeded, Exit may only tell of the kill.
type Result struct {
	Exit
	Exceeded Limit
	Took     time.Duration
}

// Watch waits for a child that has just started, and kills it when it exceeds
// a limit or ctx is cancelled. In the last case the error is the context's.
func Watch(ctx context.Context, child Child, limits Limits) (Result, error) {
	// The caller itself waits and a timer polls, so a short run wakes no other goroutine.
	w := &watcher{child: child, limits: limits, began: time.Now()}
	w.mu.Lock()
	w.timer = time.AfterFunc(pollEvery, w.poll)
	w.mu.Unlock()
	defer context.AfterFunc(ctx, child.Kill)()

	exit, err := child.Wait()
	took := time.Since(w.began)

	w.mu.Lock()
	defer w.mu.Unlock()
	w.ended = true
	w.timer.Stop()
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if w.exceeded == None {
		w.exceeded = limits.exceeded(took, exit.Peak)
	}
	return Result{Exit: exit, Exceeded: w.exceeded, Took: took}, err
}

type watcher struct {
	child  Child
	limits Limits
	began  time.Time

	mu       sync.Mutex
	timer    *time.Timer
	ended    bool
	exceeded Limit
}

func (w *watcher) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return
	}
	if w.exceeded = w.limits.exceeded(time.Since(w.began), w.child.Memory()); w.exceeded != None {
		w.child.Kill()
		return
	}
	w.timer.Reset(pollEvery)
}

func (l Limits) exceeded(took time.Duration, resident int64) Limit {
	switch {
	case l.Memory > 0 && resident > l.Memory:
		return Memory
	case l.Output > 0 && l.Written() > l.Output:
		return Output
	case l.Time > 0 && took > l.Time:
		return Time
	}
	return None
}
