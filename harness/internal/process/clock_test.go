package process

import (
	"testing"
	"time"
)

// A phase is one second in which a program has so many threads ready, and gets so much processor time.
type phase struct {
	ready int
	spent time.Duration
}

func (p phase) play(c *clock) {
	for range time.Second / pollEvery {
		c.sample(c.last.Add(pollEvery), Usage{Processor: c.processor + p.spent/(time.Second/pollEvery), Ready: p.ready})
	}
}

func TestClock(t *testing.T) {
	const second, tenth = time.Second, 100 * time.Millisecond
	for name, c := range map[string]struct {
		phase
		helperThreads bool
		used, waited  time.Duration
	}{
		"at work":                          {phase{1, second}, false, second, 0},
		"asleep":                           {phase{0, 0}, false, 0, second},
		"waiting for a core":               {phase{1, tenth}, false, tenth, 0},
		"at work between samples":          {phase{0, tenth}, false, tenth, 9 * tenth},
		"two threads of its own":           {phase{2, 2 * second}, false, 2 * second, 0},
		"a helper thread":                  {phase{2, 2 * second}, true, second, 0},
		"helper threads on a busy machine": {phase{3, 3 * tenth}, true, tenth, 0},
		"more threads than any runtime's":  {phase{1 << 20, time.Duration(mostHelpers) * second}, true, second, 0},
	} {
		got := clock{helperThreads: c.helperThreads, partners: new(Partners)}
		c.play(&got)
		if got.used != c.used || got.waited != c.waited {
			t.Errorf("%s: used %v and waited %v, want %v and %v", name, got.used, got.waited, c.used, c.waited)
		}
	}
}

func TestWaitingForAPartnerAtWorkDoesNotCount(t *testing.T) {
	partners := new(Partners)
	solver, interactor := clock{partners: partners}, clock{partners: partners}
	phase{ready: 1}.play(&interactor)
	phase{}.play(&solver)
	if solver.waited != 0 {
		t.Errorf("waited %v for an interactor that had no core", solver.waited)
	}
	interactor.stop(0, 0)
	phase{}.play(&solver)
	if solver.waited != time.Second {
		t.Errorf("waited %v after the interactor had ended, want 1s", solver.waited)
	}
}

func TestOurOwnSuspensionIsNotWaiting(t *testing.T) {
	c := clock{partners: new(Partners)}
	c.sample(c.last.Add(time.Hour), Usage{})
	if c.waited > time.Second {
		t.Errorf("waited %v", c.waited)
	}
}
