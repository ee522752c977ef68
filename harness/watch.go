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
	// state is 0 between calls. During one it is the deadline on the clock, or
	// for an untimed call a number below abandoned that no other call has.
	state   atomic.Int64
	untimed int64 // how many such calls there have been
	_       linePad
}

const abandoned = -1

// linePad keeps what two workers write off one pair of cache lines.
type linePad [128]byte

type crash struct{ cause, stack string }

// call runs f under a time limit, and recovers its panic.
func (w *watch) call(limit time.Duration, f func()) (took time.Duration, crashed *crash) {
	start := clock()
	if crashed = w.during(int64(start+limit), f); crashed != nil {
		return 0, crashed
	}
	return clock() - start, nil
}

// callUntimed spares the clock, which costs more than a small generator or
// comparison. The supervisor times the call from when it first sees it.
func (w *watch) callUntimed(f func()) *crash {
	w.untimed++
	return w.during(abandoned-w.untimed, f)
}

func (w *watch) during(state int64, f func()) (crashed *crash) {
	w.state.Store(state)
	defer func() {
		if cause := recover(); cause != nil {
			crashed = &crash{fmt.Sprint("panic: ", cause), string(debug.Stack())}
		}
		if w.state.Swap(0) == abandoned {
			runtime.Goexit()
		}
	}()
	f()
	return nil
}

type ending int

const (
	returned ending = iota
	exited          // by runtime.Goexit, as t.Fatal does
	stuck
)

// supervise runs work on a goroutine of its own, until it ends or overstays a
// call, for which an untimed one has patience. It counts in strays the goroutines
// that it has left running. The channel is closed when the goroutine is over.
func supervise(ctx context.Context, strays *atomic.Int32, patience time.Duration, work func(context.Context, *watch)) (ending, <-chan struct{}) {
	const tick, grace = 20 * time.Millisecond, 500 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := new(watch)
	done, end := make(chan struct{}), exited
	go func() {
		defer close(done)
		work(ctx, w)
		end = returned
	}()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var seen, deadline int64
	for unwanted := time.Duration(0); ; {
		select {
		case <-done:
			return end, done
		case <-ticker.C:
		}
		if ctx.Err() != nil {
			unwanted += tick
		}
		if state := w.state.Load(); state != seen {
			if seen, deadline = state, state; state < 0 {
				deadline = int64(clock() + patience)
			}
		}
		overdue := seen != 0 && (int64(clock()) > deadline || unwanted > grace)
		if overdue && w.state.CompareAndSwap(seen, abandoned) {
			leaveRunning(strays, done)
			return stuck, done
		}
	}
}

// leaveRunning counts a goroutine among the strays until it is done.
func leaveRunning(strays *atomic.Int32, done <-chan struct{}) {
	strays.Add(1)
	go func() {
		<-done
		strays.Add(-1)
	}()
}
