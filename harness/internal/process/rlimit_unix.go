//go:build linux || darwin

package process

import (
	"sync"
	"syscall"
)

// inherited holds this process's own limits at what a child should start with.
// The stack is laid out at exec, so setting a child's limit afterwards is too late.
var inherited = rlimits{free: sync.NewCond(new(sync.Mutex))}

// rlimits lets starts that want the same stack overlap, and makes others wait.
type rlimits struct {
	free                *sync.Cond
	holders             int
	stack               int64
	ownStack, ownCoring syscall.Rlimit
}

func (r *rlimits) hold(stack int64) {
	r.free.L.Lock()
	defer r.free.L.Unlock()
	for r.holders > 0 && r.stack != stack {
		r.free.Wait()
	}
	if r.holders++; r.holders > 1 {
		return
	}
	r.stack = stack
	r.ownCoring = setSoftLimit(syscall.RLIMIT_CORE, noCoreDump)
	if stack > 0 {
		r.ownStack = setSoftLimit(syscall.RLIMIT_STACK, uint64(stack))
	}
}

func (r *rlimits) release() {
	r.free.L.Lock()
	defer r.free.L.Unlock()
	if r.holders--; r.holders > 0 {
		return
	}
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &r.ownCoring)
	if r.stack > 0 {
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &r.ownStack)
	}
	r.free.Broadcast()
}

// setSoftLimit goes as near to value as the hard limit allows, and returns the
// old setting. If the system refuses, the program can still run.
func setSoftLimit(resource int, value uint64) (old syscall.Rlimit) {
	if syscall.Getrlimit(resource, &old) == nil {
		_ = syscall.Setrlimit(resource, &syscall.Rlimit{Cur: min(value, old.Max), Max: old.Max})
	}
	return old
}
