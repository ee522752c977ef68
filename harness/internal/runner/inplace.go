package runner

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/warm"
)

// AddInPlace adds an in-place server to the end of the chain.
func (p *Pool) AddInPlace(launcher warm.Launcher) {
	m := &method{}
	m.open = func(s *Slot) runner {
		return &inPlaceRunner{server: warm.NewInPlace(launcher(s.command(Call{})), p.Limits.Resident), pause: &m.pause}
	}
	p.methods, p.inPlace = append(p.methods, m), m
}

// RunsInPlace counts the runs that an in-place server has made to their end.
func (p *Pool) RunsInPlace() int64 { return p.runsInPlace.Load() }

// A pause keeps runs away from a server that has just declined one, so that trying wastes little time.
type pause struct {
	until    atomic.Int64 // on the clock, or 0
	declines atomic.Int32 // in a row
}

var clockStart = time.Now()

func (p *pause) isOn() bool {
	until := p.until.Load()
	return until != 0 && int64(time.Since(clockStart)) < until
}

func (p *pause) begin(wasted time.Duration) {
	p.until.Store(int64(time.Since(clockStart) + wasted<<min(1+p.declines.Add(1), 10)))
}

func (p *pause) end() {
	if p.until.Load() != 0 {
		p.until.Store(0)
		p.declines.Store(0)
	}
}

// inPlaceRunner takes only runs that exit well within their limits.
type inPlaceRunner struct {
	server   *warm.InPlace
	pause    *pause
	requests []warm.Request
}

func (r *inPlaceRunner) close() { r.server.Close() }

func (r *inPlaceRunner) run(ctx context.Context, s *Slot, c Call) (observation, error) {
	seen, err := r.runBatch(ctx, s, []Call{c})
	if len(seen) == 0 || err != nil {
		return observation{}, err
	}
	return seen[0], nil
}

// runBatch makes the first of some calls, or more. An error is about the call after those.
func (r *inPlaceRunner) runBatch(ctx context.Context, s *Slot, calls []Call) ([]observation, error) {
	r.requests = r.requests[:0]
	for i := range calls {
		r.requests = append(r.requests, warm.Request{Args: calls[i].Args, Input: calls[i].Input, Files: calls[i].Files})
	}
	began := time.Now()
	replies, err := r.server.Run(ctx, r.requests)
	elapsed := time.Since(began)
	observed := make([]observation, 0, len(replies))
	for i, reply := range replies {
		seen := s.observe(reply, elapsed/time.Duration(len(replies)))
		if seen.Took > calls[i].TimeLimit || seen.written.most() > s.pool.Limits.Output {
			err = warm.ErrDeclined
			break
		}
		observed = append(observed, seen)
	}
	s.pool.runsInPlace.Add(int64(len(observed)))
	switch {
	case err == nil:
		r.pause.end()
		return observed, nil
	case errors.Is(err, warm.ErrDeclined):
		r.pause.begin(elapsed / time.Duration(len(observed)+1))
	default:
		err = unfitError{err}
	}
	s.streamsUsed, s.folderUsed = true, true
	return observed, err
}

func (s *Slot) observe(reply warm.Reply, elapsed time.Duration) observation {
	exit := process.Exit{Status: reply.Status, Peak: reply.Peak, Processor: reply.Processor}
	seen := observation{
		Result:      process.Result{Exit: exit, Took: reply.Processor, Elapsed: elapsed},
		written:     usage{stdout: int64(len(reply.Stdout)), stderr: int64(len(reply.Stderr))},
		stdout:      reply.Stdout,
		stderr:      reply.Stderr,
		inputUnread: !reply.ReadInput && s.plan.NeedsStdin(),
	}
	if reply.WroteFiles {
		s.folderUsed = true
		seen.written.files, seen.written.inFiles = s.folder.Written()
	}
	return seen
}
