package process

import (
	"os"
	"strconv"
	"strings"
	"syscall"
)

// MachineBounds reads the bounds that our children inherit.
func MachineBounds() Bounds {
	bounds := unixBounds()
	bounds.AddressSpace, _ = resourceLimit(syscall.RLIMIT_AS)
	_, bounds.Stack = resourceLimit(syscall.RLIMIT_STACK)
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) == nil {
		bounds.Memory = (int64(info.Totalram) + int64(info.Totalswap)) * int64(info.Unit)
	}
	return bounds
}

// OutOfMemoryKills counts the processes that the kernel has killed to free memory, since it started.
func OutOfMemoryKills() int {
	counters, _ := os.ReadFile("/proc/vmstat")
	_, rest, _ := strings.Cut(string(counters), "\noom_kill ")
	number, _, _ := strings.Cut(rest, "\n")
	kills, _ := strconv.Atoi(number)
	return kills
}
