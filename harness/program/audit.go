package program

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/duipai/duipai/harness"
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
	verdict harness.Verdict
	status  int
	signal  string
}

func (e ending) kind() endingKind {
	if e.overLimit() { // whether it was killed or had just ended is chance
		return endingKind{verdict: e.Verdict}
	}
	return endingKind{e.Verdict, e.Status, e.Signal}
}

func (e ending) like(other ending) bool {
	return e.kind() == other.kind() && (!e.exited() || e.Output == other.Output)
}

// due is true for the first ending of each kind, and whenever there is time to spare.
func (a *audits) due(end ending) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.served += end.elapsed
	if kind := end.kind(); !a.seen[kind] {
		if a.seen == nil {
			a.seen = map[endingKind]bool{}
		}
		a.seen[kind] = true
		return true
	}
	return a.spent+end.elapsed < auditAllowance+a.served/auditShare
}

func (a *audits) charge(since time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.spent += time.Since(since)
}

func (p *Program) wantsAudit(end ending) bool {
	switch role := p.source.Role; {
	case p.workspace.unaudited, end.Verdict == harness.TimeLimit: // the engine confirms it with the machine quiet
		return false
	case role == Generator && end.Verdict == "": // another build would name its draws differently
		return false
	case role == Checker && end.Status != 0 && end.Status != kattisAccepts:
		return true
	}
	return p.warmth.audits.due(end)
}

// audit returns the ending that stands. A program that is steady when warm, and yet
// differs from its ordinary self, is served no more.
func (s *slot) audit(ctx context.Context, c call, served ending) (ending, error) {
	defer s.warmth.audits.charge(time.Now())
	plain, err := s.rerun(ctx, c, s.startPlain)
	switch {
	case err != nil, plain.Verdict == harness.TimeLimit:
		return plain, err
	case plain.like(served):
		return served, nil
	}
	again, err := s.rerun(ctx, c, s.startWarm)
	if err != nil {
		return again, err
	}
	if !again.like(served) { // it goes by chance, so one run is as good as another
		return served, nil
	}
	s.coolDown(errUnlike)
	return plain, nil
}
