// Package watchdog calls users' Go functions, and gives up on those that do not return.
package watchdog

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// MaxStrays bounds the Go functions left running, since none can be killed. With so many,
// a campaign takes up no further case. Minimizing a failure may leave as many again.
const MaxStrays = 16

// Epoch is the zero of [Clock]. Tests on a fake clock set it.
var Epoch = time.Now()

// Clock reads the monotonic clock alone, at half the cost of time.Now.
func Clock() time.Duration { return time.Since(Epoch) }

// Watch lets a supervisor give up on a goroutine that is stuck in a user's
// function. The goroutine writes nothing shared during a call, and ends without
// a trace if the call returns too late, so its state then belongs to the supervisor.
type Watch struct {
	// state is 0 between calls. During one it is the deadline on the clock, or
	// for an untimed call a number below abandoned that no other call has.
	state   atomic.Int64
	untimed int64     // how many such calls there have been
	_       [128]byte // keeps two workers off one pair of cache lines
}

const abandoned = -1

// Crash is a recovered panic.
type Crash struct{ Cause, Stack string }

// Call runs f under a time limit, and recovers its panic.
func (w *Watch) Call(limit time.Duration, f func()) (time.Duration, *Crash) {
	start := Clock()
	if crash := w.during(int64(start+limit), f); crash != nil {
		return 0, crash
	}
	return Clock() - start, nil
}

// CallUntimed spares the clock, which costs more than a small generator or
// comparison. The supervisor times the call from when it first sees it.
func (w *Watch) CallUntimed(f func()) *Crash {
	w.untimed++
	return w.during(abandoned-w.untimed, f)
}

func (w *Watch) during(state int64, f func()) (crash *Crash) {
	w.state.Store(state)
	defer func() {
		if cause := recover(); cause != nil {
			crash = &Crash{fmt.Sprint("panic: ", cause), string(debug.Stack())}
		}
		if w.state.Swap(0) == abandoned {
			runtime.Goexit()
		}
	}()
	f()
	return nil
}

// Ending is how supervised work ended.
type Ending int

// The endings.
const (
	Returned Ending = iota
	Exited          // by runtime.Goexit, as t.Fatal does
	Stuck
)

// Supervisor watches the goroutines of one campaign.
type Supervisor struct {
	UntimedLimit time.Duration
	strays       atomic.Int32
}

// Strays counts the goroutines that were given up and are still running.
func (s *Supervisor) Strays() int { return int(s.strays.Load()) }

// Run runs work on a goroutine of its own, until it ends or a call overstays its limit.
// The channel is closed when the goroutine is over.
func (s *Supervisor) Run(ctx context.Context, work func(context.Context, *Watch)) (Ending, <-chan struct{}) {
	const tick, grace = 20 * time.Millisecond, 500 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	w := new(Watch)
	done, end := make(chan struct{}), Exited
	go func() {
		defer close(done)
		work(ctx, w)
		end = Returned
	}()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var seen, deadline int64
	var sinceCancelled time.Duration
	for {
		select {
		case <-done:
			return end, done
		case <-ticker.C:
		}
		if ctx.Err() != nil {
			sinceCancelled += tick
		}
		if state := w.state.Load(); state != seen {
			seen, deadline = state, state
			if state < 0 {
				deadline = int64(Clock() + s.UntimedLimit)
			}
		}
		overdue := seen != 0 && (int64(Clock()) > deadline || sinceCancelled > grace)
		if overdue && w.state.CompareAndSwap(seen, abandoned) {
			s.LeaveRunning(done)
			return Stuck, done
		}
	}
}

// LeaveRunning counts a goroutine among the strays until it is done.
func (s *Supervisor) LeaveRunning(done <-chan struct{}) {
	s.strays.Add(1)
	go func() {
		<-done
		s.strays.Add(-1)
	}()
}
