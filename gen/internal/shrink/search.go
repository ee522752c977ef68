// Package shrink minimizes a failing value by editing a tree of choices. A route
// turns a tree into a value; passes propose trees; and every proposal goes through
// one gate, which accepts it only if it is simpler, valid and still failing.
package shrink

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/duipai/duipai/gen/internal/choice"
	"github.com/duipai/duipai/gen/internal/value"
)

// Judge decides on candidates. Only Fails is required.
type Judge struct {
	Fails    func(context.Context, any) bool
	Admit    func(context.Context, any) (any, bool)
	Improved func(best any, runs int)
	Jobs     int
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
	progress  int             // how many times the tree has changed
	dismissed map[uint64]bool // the hashes of values that passed, were invalid or were the best before
	slow      int             // how many runs in a row were slow

	triedAt int // the size of the tree when cutBeforeLowering last ran

	route   route
	view    *view // the current tree
	score   score
	simpler func(any) bool // takes the place of score where trees are read from values
}

// New starts a search from a value that is known to fail.
func New(ctx context.Context, judge Judge, failing any) *Search {
	return &Search{ctx: ctx, judge: judge, best: failing, bestHash: value.Hash(failing), dismissed: map[uint64]bool{}}
}

// Best is the simplest failing value so far.
func (s *Search) Best() any { return s.best }

// Runs is how many calls of Fails one job would have made.
func (s *Search) Runs() int { return s.runs }

// proposal builds one candidate, or returns nil if it cannot or the result is no simpler.
type proposal func(context.Context) *candidate

type candidate struct {
	value any
	tree  *choice.Node
	score score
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
			if s.settle(c) {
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
		if found || s.stopped() {
			return key, found
		}
	}
	flush()
	return key, found
}

func (s *Search) stopped() bool { return s.ctx.Err() != nil }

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
			if results[i] = s.examine(own, p); results[i] != nil && results[i].failed {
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
	if c.hash = value.Hash(c.value); s.dismissed[c.hash] {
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

// settle records a verdict, and reports whether the candidate was accepted.
func (s *Search) settle(c *candidate) bool {
	if c == nil || s.dismissed[c.hash] {
		return false
	}
	if c.hash != s.bestHash {
		s.count(c)
	}
	if !c.failed {
		s.dismissed[c.hash] = true
		return false
	}
	s.progress++
	if c.hash != s.bestHash {
		s.dismissed[s.bestHash] = true
		s.best, s.bestHash = c.value, c.hash
		if s.judge.Improved != nil {
			s.judge.Improved(s.best, s.runs)
		}
	}
	if c.tree != nil {
		s.moveTo(c.tree, c.score)
	}
	return true
}

func (s *Search) count(c *candidate) {
	if !c.invalid {
		s.runs++
	}
	if c.elapsed > slowCall {
		s.slow++
	} else if !c.invalid {
		s.slow = 0
	}
}
