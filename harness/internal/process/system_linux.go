package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// noCoreDump is too small for a core file. Unlike 0, it also stops a dump that
// is piped to a crash reporter.
const noCoreDump = 1

func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// capFileSize races with the program, which is harmless: a runaway takes far longer to reach the cap.
func capFileSize(pid int, size int64) {
	_ = unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(size), Max: uint64(size)}, nil)
}

func memoryFile() *os.File {
	fd, err := unix.MemfdCreate("duipai", unix.MFD_CLOEXEC)
	if err != nil {
		return nil
	}
	return os.NewFile(uintptr(fd), "stream")
}

// groupRuns ignores zombies, which in a container nobody may ever reap.
func groupRuns(leader int) bool {
	if syscall.Kill(-leader, 0) != nil {
		return false
	}
	entries, _ := os.ReadDir("/proc")
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			return false
		}
		if pgid, err := syscall.Getpgid(pid); err != nil || pgid != leader {
			return false
		}
		status, err := os.ReadFile("/proc/" + entry.Name() + "/status")
		return err == nil && !bytes.Contains(status, []byte("\nState:\tZ"))
	})
}
