package runner

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/duipai/duipai/harness/internal/warm"
)

// A runner is one way to run a program in one slot.
type runner interface {
	// run finds the working folder ready. An [unfitError] or [warm.ErrDeclined] voids the run.
	run(ctx context.Context, s *Slot, c Call) (observation, error)
	close()
}

// An unfitError means that a runner cannot serve a program. It says nothing of the program itself.
type unfitError struct{ error }

// A method is one link of a pool's chain. Each slot has a runner of its own for it.
type method struct {
	open    func(*Slot) runner
	givenUp atomic.Bool
	pause   pause
}

// AddServer adds a fork server or a JVM to the end of the chain.
func (p *Pool) AddServer(open warm.Opener) {
	p.methods = append(p.methods, &method{open: func(s *Slot) runner { return serverRunner{open(s.command(Call{}))} }})
}

// GiveUpServers makes every later run an ordinary process, and tells the user why.
func (p *Pool) GiveUpServers(why error) {
	for _, m := range p.methods {
		m.givenUp.Store(true)
	}
	p.Host.Notify("%s runs as ordinary processes, which is slower: %s", p.Name, OneLine(why.Error()))
}

// largeInput takes so long to read that a warm start gains little, and an audit costs much.
const largeInput = 8 << 20

// takes leaves out interactions, as one side of them cannot be run again.
func (m *method) takes(c Call) bool {
	return !m.givenUp.Load() && !m.pause.isOn() && !c.Plain && c.PipeIn == nil && len(c.Input) < largeInput
}

func (s *Slot) runnerOf(m *method) runner {
	if s.runners[m] == nil {
		s.runners[m] = m.open(s)
	}
	return s.runners[m]
}

// runQuickest makes a call on the first runner of the chain that can serve it.
func (s *Slot) runQuickest(ctx context.Context, c Call) (Ending, error) {
	for _, m := range s.pool.methods {
		if !m.takes(c) {
			continue
		}
		r := s.runnerOf(m)
		end, err := s.runOn(ctx, r, c)
		if err == nil && !c.Edit && s.pool.wantsAudit(end) {
			end, err = s.audit(ctx, r, c, end)
		}
		_, unfit := errors.AsType[unfitError](err)
		if unfit {
			s.giveUp(ctx, m, err)
		}
		if !unfit && !errors.Is(err, warm.ErrDeclined) || ctx.Err() != nil {
			return end, err
		}
		if err := s.Reset(); err != nil {
			return end, err
		}
	}
	return s.runOn(ctx, plainRunner{}, c)
}

// giveUp drops a method whose runner has failed, unless that was cancelled. The user hears only of the last to go.
func (s *Slot) giveUp(ctx context.Context, m *method, why error) {
	s.closeRunners()
	if ctx.Err() == nil && !m.givenUp.Swap(true) && m != s.pool.inPlace {
		s.pool.GiveUpServers(why)
	}
}
