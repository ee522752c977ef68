package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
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

// ownPeak is our own ru_maxrss when last asked. It only grows.
var ownPeak atomic.Int64

// peak is known only above our own, which a child's figure starts from.
func peak(maxRSS int64) int64 {
	// The kernel's counters are approximate, hence the margin.
	above := func() bool { own := ownPeak.Load(); return maxRSS > own+own/8 }
	var own syscall.Rusage
	if !above() || syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil {
		return 0
	}
	if ownPeak.Store(int64(own.Maxrss)); !above() { //nolint:unconvert // 32 bits on some systems
		return 0
	}
	return maxRSS << 10
}

// family lists a process and its descendants.
func family(root int) []int {
	pids := []int{root}
	for i := 0; i < len(pids); i++ {
		tasks := "/proc/" + strconv.Itoa(pids[i]) + "/task/"
		threads, _ := os.ReadDir(tasks)
		for _, thread := range threads {
			children, _ := os.ReadFile(tasks + thread.Name() + "/children")
			for child := range strings.FieldsSeq(string(children)) {
				if pid, err := strconv.Atoi(child); err == nil && !slices.Contains(pids, pid) {
					pids = append(pids, pid)
				}
			}
		}
	}
	return pids
}

// resident is the processes' size now, or the peak of any one if that is more.
func resident(pids []int) int64 {
	var total, highest int64
	for _, pid := range pids {
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
		total += kilobytes(status, "\nVmRSS:")
		highest = max(highest, kilobytes(status, "\nVmHWM:"))
	}
	return max(total, highest) << 10
}

func kilobytes(status []byte, key string) int64 {
	_, rest, _ := bytes.Cut(status, []byte(key))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	n, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
	return n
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
