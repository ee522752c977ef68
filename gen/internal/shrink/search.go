// Package shrink minimizes a failing value. A route presents the value as a tree or as
// a tape of draws; named passes propose edits of that; and every proposal goes through
// one gate, which accepts it only if it is simpler, valid and still failing.
package shrink

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/duipai/duipai/gen/internal/value"
)

// Judge decides on candidates. Only Fails is required.
type Judge struct {
	Fails     func(context.Context, any) bool
	Admit     func(context.Context, any) (any, bool)
	Improved  func(best any, runs int)
	Jobs      int
	Mutations int  // random edits to try, for each unit of the square of a value's size
	Coarse    bool // only sizes are cut
}

// slowCall is how long a candidate must take before trying several at once pays.
const slowCall = 200 * time.Microsecond

// Search is one minimization. Its verdicts are shared by all the routes that it takes.
type Search struct {
	ctx       context.Context
	judge     Judge
	best      any
	bestHash  uint64
	runs      int
	progress  int             // how many candidates were accepted
	dismissed map[uint64]bool // the hashes of values that passed, were invalid or were the best before
	slow      int             // how many runs in a row were slow
	pass      string          // the name of the one that is running
	counters  map[string]Counter

	effort      effort
	cuttingSize bool          // a tree has yet to reach cutEnds, before which it is too early to give up
	timeAllowed time.Duration // without a gain on a large value; 0 if there is no deadline

	mutatedAt  int // the size of the value when mutateAtRandom last ran
	cutEarlyAt int // the size of the tree when cutBeforeLowering last ran
}

// Counter is what one pass has cost and gained.
type Counter struct{ Runs, Accepted int }

// New starts a search from a value that is known to fail.
func New(ctx context.Context, judge Judge, failing any) *Search {
	s := &Search{
		ctx: ctx, judge: judge, best: failing, bestHash: value.Hash(failing),
		dismissed: map[uint64]bool{}, counters: map[string]Counter{},
	}
	if deadline, limited := ctx.Deadline(); limited {
		s.timeAllowed = time.Until(deadline) / shareOfTime
	}
	s.resetEffort(value.Bulk(failing))
	return s
}

// Counters are by the name of the pass.
func (s *Search) Counters() map[string]Counter { return s.counters }

// isBest reports whether a generator's value is the best one, in canonical form or not.
func (s *Search) isBest(drawn any) bool {
	if value.Hash(drawn) == s.bestHash {
		return true
	}
	if s.judge.Admit == nil {
		return false
	}
	canonical, ok := s.judge.Admit(s.ctx, drawn)
	return ok && value.Hash(canonical) == s.bestHash
}

// Best is the simplest failing value so far.
func (s *Search) Best() any { return s.best }

// Runs is how many calls of Fails one job would have made.
func (s *Search) Runs() int { return s.runs }

// proposal builds one candidate, or returns nil if it cannot or the result is no simpler.
type proposal func(context.Context) *candidate

type candidate struct {
	value any
	// accepted, if set, is called when the candidate has become the best.
	accepted func()
	// recheck, if set, says whether a canonical form that differs from value is still simpler.
	recheck func(canonical any) bool

	hash    uint64
	invalid bool
	failed  bool
	elapsed time.Duration
}

// first accepts the first proposal, in order, that is simpler, valid and fails,
// and returns its key. It may look at proposals ahead of that one, but keeps
// nothing that it learns from them, so the outcome is the same for any Jobs.
func (s *Search) first(proposals iter.Seq2[int, proposal]) (key int, found bool) {
	var keys []int
	var batch []proposal
	flush := func() {
		for i, c := range s.examineAll(batch) {
			if !s.gaveUp() && s.record(c) {
				key, found = keys[i], true
				break
			}
		}
		keys, batch = keys[:0], batch[:0]
	}
	for k, p := range proposals {
		keys, batch = append(keys, k), append(batch, p)
		if len(batch) >= s.judge.Jobs || s.slow < 2 {
			flush()
		}
		if found || s.Stopped() {
			return key, found
		}
	}
	flush()
	return key, found
}

// Stopped reports whether the search was cancelled, or the last route gave up on a large value.
func (s *Search) Stopped() bool { return s.ctx.Err() != nil || s.gaveUp() }

// examineAll examines proposals side by side. One that fails cancels those after it.
func (s *Search) examineAll(batch []proposal) []*candidate {
	results := make([]*candidate, len(batch))
	if len(batch) == 1 {
		results[0] = s.examine(s.ctx, batch[0])
		return results
	}
	var workers sync.WaitGroup
	ctx := s.ctx
	for i, p := range batch {
		own := ctx
		later, cancelLater := context.WithCancel(ctx)
		defer cancelLater()
		workers.Go(func() {
			results[i] = s.examine(own, p)
			if results[i] != nil && results[i].failed {
				cancelLater()
			}
		})
		ctx = later
	}
	workers.Wait()
	return results
}

// examine only reads the search, so that several can run at once.
func (s *Search) examine(ctx context.Context, p proposal) *candidate {
	if ctx.Err() != nil {
		return nil
	}
	c := p(ctx)
	if c == nil {
		return nil
	}
	start := time.Now()
	c.hash = value.Hash(c.value)
	if s.dismissed[c.hash] {
		return nil
	}
	if s.judge.Admit != nil {
		canonical, valid := s.judge.Admit(ctx, c.value)
		if !valid {
			c.invalid, c.elapsed = true, time.Since(start)
			return c
		}
		if hash := value.Hash(canonical); hash != c.hash {
			if s.dismissed[hash] || c.recheck != nil && !c.recheck(canonical) {
				return nil
			}
			c.value, c.hash = canonical, hash
		}
	}
	// Simpler choices for the best value need no run. Any other value becomes
	// the best only by failing, so a clash of hashes cannot accuse an innocent one.
	c.failed = c.hash == s.bestHash || s.judge.Fails(ctx, c.value)
	c.elapsed = time.Since(start)
	if ctx.Err() != nil { // an interrupted solver proves nothing
		return nil
	}
	return c
}

// record notes a verdict, and reports whether the candidate was accepted.
func (s *Search) record(c *candidate) bool {
	if c == nil || s.dismissed[c.hash] {
		return false
	}
	s.count(c)
	if !c.failed {
		s.dismissed[c.hash] = true
		return false
	}
	s.progress++
	if c.hash != s.bestHash {
		s.dismissed[s.bestHash] = true
		s.best, s.bestHash = c.value, c.hash
		s.noteGain()
		if s.judge.Improved != nil {
			s.judge.Improved(s.best, s.runs)
		}
	}
	if c.accepted != nil {
		c.accepted()
	}
	return true
}

func (s *Search) count(c *candidate) {
	s.effort.tries++
	counter := s.counters[s.pass]
	ran := !c.invalid && c.hash != s.bestHash
	if ran {
		s.runs++
		s.effort.runs++
		counter.Runs++
	}
	if c.failed {
		counter.Accepted++
	}
	s.counters[s.pass] = counter
	if c.elapsed > slowCall {
		s.slow++
	} else if ran {
		s.slow = 0
	}
}
