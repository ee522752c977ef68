package fileio

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A seccomp filter holds up a few system calls until we have looked at them: see seccomp_unotify(2).
// Unlike ptrace, it follows threads and children by itself, and sanitizers do not mind it.

// notification is struct seccomp_notif.
type notification struct {
	id            uint64
	thread, flags uint32
	call          int32
	architecture  uint32
	address       uint64
	args          [6]uint64
}

// response is struct seccomp_notif_resp.
type response struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

// CanWatch reports whether this system shows which files a program opens. That takes
// Linux 5.5 and the right to read a child's memory, so it is tried out.
func CanWatch() bool { return canWatch() }

var canWatch = sync.OnceValue(func() bool {
	const path = "/dev/zero"
	seen := false
	run := func() { _ = exec.Command("/bin/sh", "-c", "true <"+path).Run() }
	err := watch(run, func(a access) bool {
		seen = seen || a.path == path
		return true
	})
	return err == nil && seen
})

// watch calls run, and asks handle before each access by a process that run starts. Calls of handle do not overlap.
func watch(run func(), handle func(access) bool) error {
	finished, finish, err := os.Pipe()
	if err != nil {
		return err
	}
	defer finished.Close()
	w := watcher{calls: watchedCalls(), handle: handle}
	installed, ended := make(chan error), make(chan struct{})
	go func() {
		defer close(ended)
		defer finish.Close()
		runtime.LockOSThread() // for good: a filter cannot be removed, so the thread must end with this goroutine
		err := w.install()
		installed <- err
		if err == nil {
			run()
		}
	}()
	err = <-installed
	if err == nil {
		err = w.serve(finished)
		_ = unix.Close(w.listener) // which fails any call that still waits
	}
	<-ended
	return err
}

type watcher struct {
	calls    map[int32]systemCall
	handle   func(access) bool
	listener int
	thread   int // ours, whose own calls are filtered too
}

// install filters this thread, and so the processes that it starts.
func (w *watcher) install() error {
	const (
		load                   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		ifEqual                = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		callAt, architectureAt = 0, 4 // in struct seccomp_data
	)
	remaining := uint8(len(w.calls))
	filter := []unix.SockFilter{
		{Code: load, K: architectureAt},
		{Code: ifEqual, K: architecture, Jf: remaining + 1},
		{Code: load, K: callAt},
	}
	for call := range w.calls {
		filter = append(filter, unix.SockFilter{Code: ifEqual, K: uint32(call), Jt: remaining})
		remaining--
	}
	filter = append(filter,
		unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_USER_NOTIF})
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return os.NewSyscallError("prctl", err)
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	listener, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER,
		unix.SECCOMP_FILTER_FLAG_NEW_LISTENER|unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return os.NewSyscallError("seccomp", errno)
	}
	w.listener, w.thread = int(listener), unix.Gettid()
	return nil
}

// serve answers calls until the other end of a pipe is closed.
func (w *watcher) serve(finished *os.File) error {
	waits := []unix.PollFd{{Fd: int32(finished.Fd()), Events: unix.POLLIN}, {Fd: int32(w.listener), Events: unix.POLLIN}}
	for {
		_, err := unix.Poll(waits, -1)
		if err == nil && waits[0].Revents != 0 {
			return nil
		}
		if err == nil && waits[1].Revents&unix.POLLIN != 0 {
			err = w.answer()
		}
		// ENOENT means that the caller has been killed or interrupted.
		if err != nil && !errors.Is(err, unix.EINTR) && !errors.Is(err, unix.ENOENT) {
			return err
		}
	}
}

func (w *watcher) answer() error {
	var n notification
	if err := w.control(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&n)); err != nil {
		return err
	}
	reply := response{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
	if int(n.thread) != w.thread {
		for _, a := range w.calls[n.call].decode(int(n.thread), n.args) {
			if filepath.IsAbs(a.path) && !w.handle(a) {
				reply = response{id: n.id, errno: -int32(syscall.EACCES)}
			}
		}
	}
	for {
		err := w.control(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&reply))
		if !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func (w *watcher) control(request uintptr, argument unsafe.Pointer) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(w.listener), request, uintptr(argument)); errno != 0 {
		return os.NewSyscallError("ioctl", errno)
	}
	return nil
}
