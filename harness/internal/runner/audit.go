package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
)

// An audit repeats a warm run as an ordinary process. The engine confirms only a
// candidate's failures; audits also catch false passes, and the other roles' failures.
const (
	auditAllowance = 20 * time.Millisecond // spent on the first runs
	auditShare     = 50                    // after which one part in this many goes to audits
)

var errUnlike = errors.New("it gave another result as an ordinary build and process; " +
	"it may depend on addresses, or have undefined behaviour (try --sanitize)")

// audits decides which runs of a program are repeated.
type audits struct {
	mu            sync.Mutex
	seen          map[endingKind]bool
	served, spent time.Duration
}

type endingKind struct {
	verdict Verdict
	status  int
	signal  string
}

func (e Ending) kind() endingKind {
	if e.OverLimit() { // whether it was killed or had just ended is chance
		return endingKind{verdict: e.Verdict}
	}
	return endingKind{e.Verdict, e.Status, e.Signal}
}

func (e Ending) like(other Ending) bool {
	return e.kind() == other.kind() && (!e.Exited() || e.Output == other.Output)
}

// due is true for the first ending of each kind, and whenever there is time to spare.
func (a *audits) due(end Ending) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.served += end.Elapsed
	if kind := end.kind(); !a.seen[kind] {
		if a.seen == nil {
			a.seen = map[endingKind]bool{}
		}
		a.seen[kind] = true
		return true
	}
	return a.spent+end.Elapsed < auditAllowance+a.served/auditShare
}

func (a *audits) charge(since time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.spent += time.Since(since)
}

func (p *Pool) wantsAudit(end Ending) bool {
	switch role := p.Role; {
	case p.Host.Unaudited, end.Verdict == TimeLimit: // the engine confirms it with the machine quiet
		return false
	case role == fileio.Generator && end.Verdict == "": // another build would name its draws differently
		return false
	case role == fileio.Checker && end.Status != 0 && end.Status != KattisAccepts:
		return true
	}
	return p.audits.due(end)
}

// audit returns the ending that stands. A program that is steady when warm, and yet
// differs from its ordinary self, is served no more.
func (s *Slot) audit(ctx context.Context, r runner, c Call, served Ending) (Ending, error) {
	defer s.pool.audits.charge(time.Now())
	plain, err := s.rerunOn(ctx, plainRunner{}, c)
	switch {
	case err != nil, plain.Verdict == TimeLimit:
		return plain, err
	case plain.like(served):
		return served, nil
	}
	again, err := s.rerunOn(ctx, r, c)
	if err != nil {
		return again, err
	}
	if !again.like(served) { // it goes by chance, so one run is as good as another
		return served, nil
	}
	s.pool.GiveUpServers(errUnlike)
	return plain, nil
}
