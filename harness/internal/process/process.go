// Package process runs a program that may be buggy, within limits, on Linux,
// macOS and Windows. It guards against mistakes, not malice.
//
// [Start] makes a [Child]; [Watch] holds any Child to its [Limits] and collects
// the [Result]. A [Stream] is a reusable file for a standard stream.
package process

import (
	"fmt"
	"os"
	"time"
)

// Command is what to start.
type Command struct {
	Args                  []string // Args[0] is the executable's absolute path
	Env                   []string // the whole environment
	Dir                   string
	Stdin, Stdout, Stderr *os.File
	Extra                 []*os.File // descriptors 3 and up; not on Windows
	// Stack is the stack size in bytes, as far as the system lets a parent set
	// it: up to the hard limit on Unix, and not at all on Windows. 0 keeps ours.
	Stack int64
	// FileSize, on Linux, caps any one file that the program writes. It is a
	// backstop for files that Limits.Written does not see. 0 is no cap.
	FileSize int64
}

// Child is one running program, with the processes that it starts.
type Child interface {
	// Wait blocks until the program ends, and kills what it left running.
	Wait() (Exit, error)
	// Kill ends the program and its descendants. It is safe during and after Wait.
	Kill()
	// Usage measures them all. It is safe during Wait.
	Usage() Usage
}

// Usage is a running program's use of the machine. What is not known is 0.
type Usage struct {
	Processor time.Duration // in user and system mode, so far
	Resident  int64         // bytes, now
	Peak      int64         // the most resident bytes that any one process has had
	Ready     int           // the most threads of any one process that have a core or are waiting for one
}

func (u *Usage) add(process Usage) {
	u.Processor += process.Processor
	u.Resident += process.Resident
	u.Peak = max(u.Peak, process.Peak)
	u.Ready = max(u.Ready, process.Ready)
}

// Exit is how a program ended.
type Exit struct {
	Status int    // the exit status, or -1 after a signal
	Signal string // the signal or Windows exception that ended it, by name
	Peak   int64  // the largest resident size in bytes, or 0 if not reliably known
	// PeakEstimate stands in for an unknown Peak. No limit is applied to it.
	PeakEstimate int64
	Processor    time.Duration // in user and system mode, with that of its children
}

// Failed reports whether the program ended other than with status 0.
func (e Exit) Failed() bool { return e.Status != 0 }

// Cause names the signal or the exit status.
func (e Exit) Cause() string {
	if e.Signal != "" {
		return e.Signal
	}
	return fmt.Sprintf("exit status %d", e.Status)
}

// await polls until done is true. It gives up after about two seconds, since a
// process that is stuck in the kernel cannot be hurried.
func await(done func() bool) {
	for pause := 100 * time.Microsecond; !done() && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
	}
}
