//go:build linux || darwin

package process

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Start starts a process in a group of its own. The same goroutine must then
// call Wait, directly or through [Watch]: it is locked to its thread until then,
// because Linux kills the child when the thread that started it exits.
func Start(c Command) (Child, error) {
	attributes := &syscall.ProcAttr{
		Dir:   c.Dir,
		Env:   c.Env,
		Files: []uintptr{c.Stdin.Fd(), c.Stdout.Fd(), c.Stderr.Fd()},
		Sys:   groupAttributes(),
	}
	for _, file := range c.Extra {
		attributes.Files = append(attributes.Files, file.Fd())
	}
	runtime.LockOSThread()
	pid, err := forkExec(c, attributes)
	// An executable that we have just written stays open in any other child that has yet to exec.
	for pause := time.Millisecond; errors.Is(err, syscall.ETXTBSY) && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		pid, err = forkExec(c, attributes)
	}
	runtime.KeepAlive(c)
	if err != nil {
		runtime.UnlockOSThread()
		return nil, &os.PathError{Op: "start", Path: c.Args[0], Err: err}
	}
	if c.FileSize > 0 {
		capFileSize(pid, c.FileSize)
	}
	return Adopt(pid, func() (Exit, error) { return collect(pid) }), nil
}

func forkExec(c Command, attributes *syscall.ProcAttr) (int, error) {
	inherited.hold(c.Stack)
	defer inherited.release()
	return syscall.ForkExec(c.Args[0], c.Args, attributes)
}

// Adopt makes a Child of a group's leader that another process has started.
// wait blocks until that process has collected it.
func Adopt(leader int, wait func() (Exit, error)) Child {
	return &group{leader: leader, wait: wait}
}

// ID is the process id of a child from [Start] or [Adopt].
func ID(child Child) int { return child.(*group).leader }

// Totals measures the first process alone of a child from [Start], and may leave out
// its ready threads. It is much quicker than Usage.
func Totals(child Child) Usage { return totalsOf(ID(child)) }

// ExitOf is the part of an Exit that a wait status tells.
func ExitOf(status syscall.WaitStatus) Exit {
	exit := Exit{Status: status.ExitStatus()}
	if status.Signaled() {
		exit.Signal = fmt.Sprintf("%s (%s)", unix.SignalName(status.Signal()), status.Signal())
	}
	return exit
}

func collect(pid int) (Exit, error) {
	defer runtime.UnlockOSThread()
	var status syscall.WaitStatus
	var usage syscall.Rusage
	_, err := syscall.Wait4(pid, &status, 0, &usage)
	for errors.Is(err, syscall.EINTR) {
		_, err = syscall.Wait4(pid, &status, 0, &usage)
	}
	if err != nil {
		return Exit{}, os.NewSyscallError("wait4", err)
	}
	exit := ExitOf(status)
	exit.Processor = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	exit.Peak, exit.PeakEstimate = peak(&usage)
	return exit, nil
}

// group is a process group.
type group struct {
	leader int
	wait   func() (Exit, error)
	reaped atomic.Bool // after which the number may be someone else's
}

func (g *group) Wait() (Exit, error) {
	exit, err := g.wait()
	g.reaped.Store(true)
	// A group's number is not given out again while the group has members.
	if syscall.Kill(-g.leader, syscall.SIGKILL) == nil {
		await(func() bool { return !groupRuns(g.leader) })
	}
	return exit, err
}

func (g *group) Kill() {
	if g.reaped.Load() {
		return
	}
	// Listed first, while those that have left the group can still be traced to it.
	members := family(g.leader)
	_ = syscall.Kill(-g.leader, syscall.SIGKILL)
	for _, pid := range members {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

func (g *group) Usage() (total Usage) {
	if g.reaped.Load() {
		return total
	}
	for _, pid := range family(g.leader) {
		total.add(usageOf(pid))
	}
	return total
}
