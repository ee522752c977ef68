package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/warm"
)

// Pool runs one program, from many goroutines at once. Its fields are set before its first run.
type Pool struct {
	Host   *Host
	Name   string // of the program, in notices
	Title  string // in errors
	Role   fileio.Role
	Args   []string // the command, without the program's own arguments
	Env    []string // the whole environment
	Limits Limits
	// HelperThreads says that a runtime may have threads beside the program's own.
	HelperThreads bool
	Files         *fileio.Files
	Saved         *Saved

	methods []*method // quickest first, without the ordinary process
	inPlace *method   // among them, or nil
	audits  audits

	runsInPlace atomic.Int64

	mu   sync.Mutex
	idle []*Slot
}

// Limits bound each run of a program.
type Limits struct {
	Time     time.Duration // unless a Call has one
	Memory   int64
	Resident int64 // Memory, plus what the language's runtime needs beside it
	Output   int64
}

// WithSlot calls use with a clean slot. The host's Close cancels use's context.
func (p *Pool) WithSlot(ctx context.Context, use func(context.Context, *Slot) error) error {
	return p.Host.Do(ctx, func(ctx context.Context) error {
		s, err := p.takeSlot()
		if err != nil {
			return fmt.Errorf("making a folder for %s: %w", p.Title, err)
		}
		err = use(ctx, s)
		p.releaseSlot(s)
		return err
	})
}

// takeSlot prefers the slot whose servers are on the caller's core.
func (p *Pool) takeSlot() (*Slot, error) {
	core := warm.Core()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return newSlot(p, core)
	}
	at := slices.IndexFunc(p.idle, func(s *Slot) bool { return s.core == core })
	if at < 0 {
		at = len(p.idle) - 1
	}
	s := p.idle[at]
	p.idle, s.core = slices.Delete(p.idle, at, at+1), core
	return s, nil
}

func (p *Pool) releaseSlot(s *Slot) {
	s.strays.afterRun(s.Home)
	if s.clean() != nil { // so it is never used again; Close has another try at its files
		s.close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, s)
}
