package harness

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// maxStrays bounds the Go functions left running, since none can be killed. With so many,
// a campaign takes up no further case. Minimizing a failure may leave as many again.
const maxStrays = 16

var epoch = time.Now()

// clock reads the monotonic clock alone, at half the cost of time.Now.
func clock() time.Duration { return time.Since(epoch) }

// watch lets a supervisor give up on a goroutine that is stuck in a user's
// function. The goroutine writes nothing shared during a call, and ends without
// a trace if the call returns too late, so its state then belongs to the supervisor.
type watch struct {
	deadline atomic.Int64 // on the clock; 0 between calls
}

const abandoned = -1

type crash struct{ cause, stack string }

// call runs f under a time limit, and recovers its panic.
func (w *watch) call(limit time.Duration, f func()) (took time.Duration, crashed *crash) {
	start := clock()
	w.deadline.Store(int64(start + limit))
	defer func() {
		if cause := recover(); cause != nil {
			crashed = &crash{fmt.Sprint("panic: ", cause), string(debug.Stack())}
		}
		if w.deadline.Swap(0) == abandoned {
			runtime.Goexit()
		}
	}()
	f()
	return clock() - start, nil
}

type ending int

const (
	returned ending = iota
	exited          // by runtime.Goexit, as t.Fatal does
	stuck
)

// supervise runs work on a goroutine of its own, until it ends or overstays a
// call. It counts in strays the goroutines that it has left running.
func supervise(ctx context.Context, strays *atomic.Int32, work func(context.Context, *watch)) ending {
	const tick, grace = 20 * time.Millisecond, 500 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := new(watch)
	done := make(chan ending, 1)
	go func() {
		end := exited
		defer func() { done <- end }()
		work(ctx, w)
		end = returned
	}()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for unwanted := time.Duration(0); ; {
		select {
		case end := <-done:
			return end
		case <-ticker.C:
		}
		if ctx.Err() != nil {
			unwanted += tick
		}
		deadline := w.deadline.Load()
		overdue := deadline > 0 && (int64(clock()) > deadline || unwanted > grace)
		if overdue && w.deadline.CompareAndSwap(deadline, abandoned) {
			leaveRunning(strays, done)
			return stuck
		}
	}
}

// leaveRunning counts a goroutine among the strays until it is done.
func leaveRunning[T any](strays *atomic.Int32, done <-chan T) {
	strays.Add(1)
	go func() {
		<-done
		strays.Add(-1)
	}()
}
