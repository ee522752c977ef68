package process

import (
	"runtime"
	"sync/atomic"
	"time"
)

// longestInterval is the most that one poll adds to a run's waiting. A longer
// gap means that we were suspended, and do not know what the program did.
const longestInterval = 250 * time.Millisecond

// mostHelpers bounds what a program gains by its threads. A JVM runs its two
// compilers beside the program, and Go's collector has a thread for each core.
var mostHelpers = max(runtime.NumCPU(), 3)

// A clock turns samples of a run into the two times that are held to a limit.
// Neither grows while the program waits for a core.
type clock struct {
	helperThreads bool
	partners      *Partners

	last      time.Time
	processor time.Duration // the highest total seen
	shared    time.Duration // the partners' total at the last sample
	ready     bool

	used   time.Duration // processor time, less that of helper threads
	waited time.Duration // asleep, or blocked on something other than a partner at work
}

// Partners joins the runs that wait for each other, as a solver and its interactor do.
// Time in which one of them is at work is not waiting for the others.
type Partners struct {
	processor atomic.Int64 // nanoseconds, in all
	ready     atomic.Int32 // how many had a thread ready at their last sample
}

func (c *clock) sample(now time.Time, usage Usage) {
	interval := now.Sub(c.last)
	spent := max(usage.Processor-c.processor, 0)
	c.last, c.processor = now, c.processor+spent

	if c.helperThreads {
		// Ready threads get equal shares, however busy the machine is. One share is the program's own.
		c.used += spent / time.Duration(min(max(usage.Ready, 1), mostHelpers))
	} else {
		c.used += spent
	}

	c.setReady(usage.Ready > 0)
	shared := time.Duration(c.partners.processor.Add(int64(spent)))
	if c.partners.ready.Load() == 0 {
		c.waited += max(min(interval, longestInterval)-(shared-c.shared), 0)
	}
	c.shared = shared
}

// stop takes the final processor time of a run that lasted for wall.
func (c *clock) stop(processor, wall time.Duration) {
	c.setReady(false)
	c.used += max(processor-c.processor, 0)
	if c.helperThreads {
		c.used = min(c.used, wall)
	}
}

func (c *clock) setReady(ready bool) {
	switch {
	case ready && !c.ready:
		c.partners.ready.Add(1)
	case !ready && c.ready:
		c.partners.ready.Add(-1)
	}
	c.ready = ready
}
