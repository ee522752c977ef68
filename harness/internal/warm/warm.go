// Package warm runs a program many times while paying for its start-up once.
//
// A [Server] belongs to one slot, whose folder, environment, limits and stream
// files never change. Between runs the caller refills, empties and rewinds those
// files, so a server that inherits them need only be told each run's arguments.
//
// # The fork server's protocol
//
// A fork server starts like the program itself, but with a SOCK_SEQPACKET socket as
// descriptor 3 and with DUIPAI_SERVE set, which it removes from its environment.
// It must have one thread, and leave the standard streams alone. Words are native
// 64-bit integers. For ever, it:
//
//  1. forks, puts the child in a process group of its own, and sends one word: the child's id;
//  2. waits for the child, and sends three words: the wait status, ru_maxrss, and
//     the sum of ru_utime and ru_stime in microseconds.
//
// It exits when a send fails. The child asks for SIGKILL on its parent's death, and
// receives a request of at most 65,536 bytes: a word, and then the working folder and
// each argument, all ending in NUL. If the word is not the child's id, the request was
// for a child that was killed before reading it, and is skipped. At the end of the
// stream the child exits. Otherwise it closes the socket, enters the folder, and
// becomes the program. The caller kills it at a limit, and kills what it leaves running.
//
// # The in-place server's protocol
//
// An in-place server starts in the same way, with DUIPAI_SERVE=in-place and a memory file
// as descriptor 4. That holds a batch of runs and their results; see batch in inplace/state.c.
// The server sends the word 0 when it is ready. The caller then fills in a batch and sends its
// sequence number, and the server sends that back when it stops. By then "done" runs have their
// results, and if "begun" is greater, the next was declined. Hanging up ends the server at once.
package warm

import (
	"context"

	"github.com/duipai/duipai/harness/internal/process"
)

// Server starts runs of one program in one slot, one at a time.
type Server interface {
	// Start begins a run with the program's own arguments, first launching the
	// server's process if there is none. An error, here or from the child's Wait,
	// means that the run is void and that the program cannot be served.
	Start(ctx context.Context, args []string) (process.Child, error)
	// Close ends the server's processes. No run is in progress.
	Close()
}

// Opener makes a slot's Server from the command that would start the program there
// in the ordinary way. The command's Args lack the program's own arguments.
type Opener func(plain process.Command) Server

// Launcher turns such a command into one that starts a fork server or an in-place server.
type Launcher func(plain process.Command) process.Command

// Fork is an [Opener] of fork servers.
func (l Launcher) Fork(plain process.Command) Server { return newForkServer(l(plain)) }

// Daemon is a process that outlasts the call that starts it, but not this process.
type Daemon struct {
	process.Child
	ended chan struct{}
	exit  process.Exit
	err   error
}

// StartDaemon starts a process from a thread that lasts as long as it does.
func StartDaemon(c process.Command) (*Daemon, error) {
	d := &Daemon{ended: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(d.ended)
		var err error
		d.Child, err = process.Start(c)
		if started <- err; err == nil {
			d.exit, d.err = d.Child.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return d, nil
}

// Ended is closed once the process and its group are dead.
func (d *Daemon) Ended() <-chan struct{} { return d.ended }

// Wait blocks until the process has ended. Any goroutine may call it, any number of times.
func (d *Daemon) Wait() (process.Exit, error) {
	<-d.ended
	return d.exit, d.err
}
