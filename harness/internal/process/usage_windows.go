package process

import (
	"errors"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	timeUnit = 100 * time.Nanosecond
	// Listing the system's threads takes a millisecond or more, so all runs share one list for this long.
	threadListAge = 100 * time.Millisecond
)

var getMemoryInfo = windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo")

// totalsOf measures one process, apart from its ready threads.
func totalsOf(process windows.Handle) Usage {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, _   uint32
		peak, now uintptr
		_         [6]uintptr
	}
	counters.size = uint32(unsafe.Sizeof(counters))
	_, _, _ = getMemoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(process, &created, &exited, &kernel, &user)
	return Usage{Processor: span(kernel) + span(user), Resident: int64(counters.now), Peak: int64(counters.peak)}
}

// span reads a FILETIME that is a length of time and not a date.
func span(t windows.Filetime) time.Duration {
	return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * timeUnit
}

var threadList struct {
	sync.Mutex
	taken  time.Time
	buffer []uint64        // of words, so that it is aligned
	ready  map[uintptr]int // by process id
}

// readyThreads counts a process's threads that have a core or are waiting for one.
func readyThreads(pid uintptr) int {
	threadList.Lock()
	defer threadList.Unlock()
	if time.Since(threadList.taken) > threadListAge {
		threadList.ready, threadList.taken = listReadyThreads(), time.Now()
	}
	return threadList.ready[pid]
}

type threadInformation struct { // SYSTEM_THREAD_INFORMATION
	_     [3]int64
	_     uint32
	_     [3]uintptr
	_     [3]uint32
	state uint32
	_     [2]uint32
}

func listReadyThreads() map[uintptr]int {
	const ready, running, standby, deferredReady = 1, 2, 3, 7 // KTHREAD_STATE
	const word = 8
	var err error = windows.STATUS_INFO_LENGTH_MISMATCH
	for needed := uint32(256 << 10); errors.Is(err, windows.STATUS_INFO_LENGTH_MISMATCH); {
		if len(threadList.buffer)*word < int(needed) {
			threadList.buffer = make([]uint64, 2*needed/word)
		}
		err = windows.NtQuerySystemInformation(windows.SystemProcessInformation,
			unsafe.Pointer(&threadList.buffer[0]), uint32(len(threadList.buffer)*word), &needed)
	}
	if err != nil {
		return nil
	}
	counts := map[uintptr]int{}
	for entry := unsafe.Pointer(&threadList.buffer[0]); ; {
		process := (*windows.SYSTEM_PROCESS_INFORMATION)(entry)
		threads := (*threadInformation)(unsafe.Add(entry, unsafe.Sizeof(*process)))
		for _, thread := range unsafe.Slice(threads, process.NumberOfThreads) {
			switch thread.state {
			case ready, running, standby, deferredReady:
				counts[process.UniqueProcessID]++
			}
		}
		if process.NextEntryOffset == 0 {
			return counts
		}
		entry = unsafe.Add(entry, process.NextEntryOffset)
	}
}
