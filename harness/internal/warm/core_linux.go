package warm

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Core is the processor on which the caller is running just now.
func Core() int {
	var core uint32
	_, _, _ = syscall.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0)
	return int(core)
}

// An affinity keeps a fork server on its caller's core. The caller, the server and the child
// take turns, and each turn taken on another core costs an interrupt and cold caches.
type affinity struct {
	server, core int
	allowed      unix.CPUSet // empty if unknown, and then nothing is set
}

func newAffinity(server int) affinity {
	a := affinity{server: server, core: -1}
	_ = unix.SchedGetaffinity(server, &a.allowed)
	return a
}

// follow pins the server to the caller's core, and frees its waiting child: the program itself may use every core.
func (a *affinity) follow(child int) error {
	if a.allowed.Count() < 2 {
		return nil
	}
	if core := Core(); core != a.core {
		var only unix.CPUSet
		only.Set(core)
		if unix.SchedSetaffinity(a.server, &only) == nil {
			a.core = core
		}
	}
	if a.core < 0 {
		return nil
	}
	return unix.SchedSetaffinity(child, &a.allowed)
}
