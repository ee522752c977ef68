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

// A tether keeps a fork server on its caller's core. The caller, the server and the child
// take turns, and each turn taken on another core costs an interrupt and cold caches.
type tether struct {
	server, core int
	allowed      unix.CPUSet // empty if unknown, and then nothing is tied
}

func newTether(server int) tether {
	t := tether{server: server, core: -1}
	_ = unix.SchedGetaffinity(server, &t.allowed)
	return t
}

// follow ties the server to the caller's core, and frees its waiting child: the program itself may use every core.
func (t *tether) follow(child int) error {
	if t.allowed.Count() < 2 {
		return nil
	}
	if core := Core(); core != t.core {
		var only unix.CPUSet
		only.Set(core)
		if unix.SchedSetaffinity(t.server, &only) == nil {
			t.core = core
		}
	}
	if t.core < 0 {
		return nil
	}
	return unix.SchedSetaffinity(child, &t.allowed)
}
