package shrink

import (
	"time"

	"github.com/duipai/duipai/gen/internal/value"
)

// effort is what has been spent since the best value last became clearly smaller.
type effort struct {
	bulk  int // of the best value at that time
	since time.Time
	tries int // candidates that were judged, valid or not
	runs  int
}

// A value counts as large from largeBulk tokens and characters. On one, a route ends
// when it has gained under a fiftieth within its allowance of tries or of time.
const (
	largeBulk   = 500
	leastTries  = 12
	usualTries  = 150
	mostWork    = 20_000_000 // tries times bulk, where that allows more tries
	coarseRuns  = 24
	shareOfTime = 4
	clearGain   = 50
	coarseGain  = 10
)

// resetEffort gives a new allowance.
func (s *Search) resetEffort(bulk int) {
	s.effort = effort{bulk: bulk, since: time.Now()}
}

// noteGain resets the effort if the best value has become clearly smaller.
func (s *Search) noteGain() {
	if s.effort.bulk < largeBulk {
		return
	}
	share := clearGain
	if s.judge.Coarse {
		share = coarseGain
	}
	if bulk := value.Bulk(s.best); bulk <= s.effort.bulk-s.effort.bulk/share {
		s.resetEffort(bulk)
	}
}

// gaveUp reports whether the allowance for a large value is spent.
func (s *Search) gaveUp() bool {
	switch e := s.effort; {
	case s.cuttingSize || e.bulk < largeBulk || e.tries < leastTries:
		return false
	case s.judge.Coarse && e.runs >= coarseRuns, e.tries >= max(usualTries, mostWork/e.bulk):
		return true
	}
	return s.timeAllowed > 0 && time.Since(s.effort.since) > s.timeAllowed
}
