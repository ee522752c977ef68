// Package runner runs built programs within their limits, as quickly as each allows.
//
// A [Host] owns the folders and processes of many programs. A [Pool] runs one of them, and lends
// a [Slot] to each caller. A run goes down the pool's chain of runners until one of them takes it,
// and the last is an ordinary process. Some of the other runners' results are audited.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/duipai/duipai/harness/internal/fileio"
)

// Host is what the programs of one workspace share.
type Host struct {
	Root    string // holds every temporary file
	Machine Machine
	// Unaudited and Unwatched are set by tests that count runs.
	Unaudited, Unwatched bool

	closing  context.Context
	shutDown context.CancelFunc
	busy     sync.WaitGroup // runs in progress
	mu       sync.Mutex
	slots    []*Slot

	notify   func(message string)
	noticeMu sync.Mutex
	noticed  map[string]bool
}

// Open makes a host, which the caller must close. notify may be nil.
func Open(notify func(message string)) (*Host, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(temp, "duipai-")
	if err != nil {
		return nil, fmt.Errorf("making a folder for programs to run in: %w", err)
	}
	h := &Host{Root: root, Machine: readMachine(), notify: notify, noticed: map[string]bool{}}
	h.closing, h.shutDown = context.WithCancel(context.Background())
	return h, nil
}

// Close kills the programs that are running and removes every temporary file.
func (h *Host) Close() error {
	h.mu.Lock()
	h.shutDown()
	h.mu.Unlock()
	h.busy.Wait()

	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.slots {
		s.close()
	}
	if len(h.slots) > 0 {
		killStrays(h.Root)
	}
	h.slots = nil
	return fileio.RemoveAll(h.Root)
}

// Do does work that Close cancels and waits for.
func (h *Host) Do(ctx context.Context, work func(context.Context) error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	h.mu.Lock()
	if h.closing.Err() != nil {
		h.mu.Unlock()
		return errors.New("the workspace is closed")
	}
	h.busy.Add(1)
	h.mu.Unlock()
	defer h.busy.Done()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.closing, cancel)()
	return work(ctx)
}

// Notify tells the user something, unless it has been said before.
func (h *Host) Notify(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	h.noticeMu.Lock()
	defer h.noticeMu.Unlock()
	if h.notify != nil && !h.noticed[message] {
		h.noticed[message] = true
		h.notify(message)
	}
}
