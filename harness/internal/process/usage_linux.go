package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Fields of /proc/PID/stat, counted from the one after the command's name.
const (
	statState           = 0
	statParent          = 1
	statChildUserTime   = 13
	statChildSystemTime = 14
	statThreads         = 17
	statStartTime       = 19
)

const statTick = 10 * time.Millisecond // USER_HZ is 100 wherever Go runs

// ownPeak is our own ru_maxrss when last asked. It only grows.
var ownPeak atomic.Int64

// peak reads the rusage of a process that we started. Its ru_maxrss begins at
// our own, so up to that size there is only an estimate from its page faults.
func peak(usage *syscall.Rusage) (exact, estimate int64) {
	maxRSS, faults := int64(usage.Maxrss), int64(usage.Minflt) //nolint:unconvert // 32 bits on some systems
	if aboveOwnPeak(maxRSS) {
		var own syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own)
		ownPeak.Store(int64(own.Maxrss)) //nolint:unconvert // as above
	}
	if aboveOwnPeak(maxRSS) {
		return maxRSS << 10, 0
	}
	return 0, min(maxRSS<<10, faults*int64(os.Getpagesize()))
}

// aboveOwnPeak leaves a margin, as the kernel's counters are approximate.
func aboveOwnPeak(maxRSS int64) bool {
	own := ownPeak.Load()
	return maxRSS > own+own/8
}

func procPath(pid int, file string) string { return "/proc/" + strconv.Itoa(pid) + "/" + file }

// family lists a process and its descendants, parents first.
func family(root int) []int {
	pids := []int{root}
	for i := 0; i < len(pids); i++ {
		tasks := procPath(pids[i], "task/")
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

// usageOf measures one process, with the processor time of the children that it has collected.
func usageOf(pid int) Usage {
	usage := totalsOf(pid)
	stat := readStat(procPath(pid, "stat"))
	usage.Processor += time.Duration(stat.number(statChildUserTime)+stat.number(statChildSystemTime)) * statTick
	if stat.number(statThreads) <= 1 {
		if isReady(procPath(pid, ""), stat) {
			usage.Ready = 1
		}
		return usage
	}
	threads, _ := os.ReadDir(procPath(pid, "task"))
	for _, thread := range threads {
		folder := procPath(pid, "task/"+thread.Name()+"/")
		if isReady(folder, readStat(folder+"stat")) {
			usage.Ready++
		}
	}
	return usage
}

// totalsOf is the part of usageOf that is quick to learn.
func totalsOf(pid int) Usage {
	const schedulerClock = 2 // CPUCLOCK_SCHED; the id is made as clock_getcpuclockid makes it
	var spent unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|schedulerClock), &spent)
	status, _ := os.ReadFile(procPath(pid, "status"))
	return Usage{
		Processor: time.Duration(spent.Nano()),
		Resident:  kilobytes(status, "\nVmRSS:") << 10,
		Peak:      kilobytes(status, "\nVmHWM:") << 10,
	}
}

func kilobytes(status []byte, key string) int64 {
	_, rest, _ := bytes.Cut(status, []byte(key))
	number, _, _ := bytes.Cut(rest, []byte("kB"))
	n, _ := strconv.ParseInt(string(bytes.TrimSpace(number)), 10, 64)
	return n
}

// statFields is empty for a process that has gone.
type statFields []string

func readStat(path string) statFields {
	text, _ := os.ReadFile(path)
	return strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
}

// isReady counts a thread whose call we have held up, to see which files it opens. On a busy machine it waits for our core.
func isReady(folder string, stat statFields) bool {
	if len(stat) > statState && stat[statState] == "R" {
		return true
	}
	waitsIn, _ := os.ReadFile(folder + "wchan")
	return bytes.Contains(waitsIn, []byte("seccomp"))
}

func (s statFields) number(field int) int64 {
	if field >= len(s) {
		return 0
	}
	n, _ := strconv.ParseInt(s[field], 10, 64)
	return n
}
