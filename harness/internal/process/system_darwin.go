package process

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const noCoreDump = 0

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// capFileSize does nothing: macOS cannot set another process's limits.
func capFileSize(int, int64) {}

// peak is known only above our own, which a forked child's figure may start from.
func peak(maxRSS int64) int64 {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil || maxRSS <= own.Maxrss {
		return 0
	}
	return maxRSS // in bytes here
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

// resident makes the system call behind proc_pidinfo, which Go cannot reach without cgo.
func resident(pids []int) (total int64) {
	const callPidInfo, pidTaskInfo = 2, 4 // PROC_INFO_CALL_PIDINFO, PROC_PIDTASKINFO
	for _, pid := range pids {
		var info struct { // struct proc_taskinfo
			_, resident uint64
			_           [80]byte
		}
		_, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, callPidInfo, uintptr(pid), pidTaskInfo, 0,
			uintptr(unsafe.Pointer(&info)), unsafe.Sizeof(info))
		if errno == 0 {
			total += int64(info.resident)
		}
	}
	return total
}
