package process

import (
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const noCoreDump = 0

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// capFileSize does nothing: macOS cannot set another process's limits.
func capFileSize(int, int64) {}

// peak is known only above our own, which a forked child's figure may start from.
func peak(usage *syscall.Rusage) (exact, estimate int64) {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || usage.Maxrss <= own.Maxrss {
		return 0, usage.Maxrss
	}
	return usage.Maxrss, 0 // in bytes here
}

// family lists the live members of a group.
func family(leader int) []int {
	const zombie = 5 // SZOMB in sys/proc.h
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", leader)
	var pids []int
	for i := range members {
		if member := &members[i].Proc; member.P_stat != zombie {
			pids = append(pids, int(member.P_pid))
		}
	}
	return pids
}

func groupRuns(leader int) bool { return len(family(leader)) > 0 }

// usageOf measures one process, with the processor time of the children that it has collected.
// It makes the system call behind proc_pidinfo and proc_pid_rusage, which Go cannot reach without cgo.
func usageOf(pid int) Usage {
	const callPidInfo, pidTaskInfo = 2, 4    // PROC_INFO_CALL_PIDINFO, PROC_PIDTASKINFO
	const callPidRusage, rusageInfoV1 = 9, 1 // PROC_INFO_CALL_PIDRUSAGE, RUSAGE_INFO_V1
	var task struct {                        // struct proc_taskinfo
		_, resident, user, system, _, _ uint64
		_                               [10]int32
		running, _                      int32
	}
	_, _, _ = syscall.Syscall6(syscall.SYS_PROC_INFO, callPidInfo, uintptr(pid), pidTaskInfo, 0,
		uintptr(unsafe.Pointer(&task)), unsafe.Sizeof(task))
	var rusage struct { // struct rusage_info_v1
		_                      [12]uint64
		childUser, childSystem uint64
		_                      [4]uint64
	}
	_, _, _ = syscall.Syscall6(syscall.SYS_PROC_INFO, callPidRusage, uintptr(pid), rusageInfoV1, 0,
		uintptr(unsafe.Pointer(&rusage)), 0)
	ticks := task.user + task.system + rusage.childUser + rusage.childSystem
	return Usage{
		Processor: time.Duration(float64(ticks) * nanosecondsPerTick()),
		Resident:  int64(task.resident),
		Ready:     int(task.running),
	}
}

func totalsOf(pid int) Usage { return usageOf(pid) }

// nanosecondsPerTick is the unit of Mach's absolute time: 1 on Intel, and about 42 on Apple silicon.
var nanosecondsPerTick = sync.OnceValue(func() float64 {
	frequency, err := unix.SysctlUint64("hw.tbfrequency")
	if err != nil {
		return 1
	}
	return 1e9 / float64(frequency)
})
