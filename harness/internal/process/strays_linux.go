package process

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// KillStrays ends the processes that have left both their group and their parent, as daemons do.
// It knows them by an entry of the environment that they inherited, and reports whether there were any.
func KillStrays(marks func(entry string) bool) (found bool) {
	await(func() bool { // again and again, as one may fork just before it is killed
		pids := strays(marks)
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			found = true
		}
		return len(pids) == 0
	})
	return found
}

func strays(marks func(entry string) bool) (pids []int) {
	ourStart := readStat("/proc/self/stat").number(statStartTime)
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || readStat(procPath(pid, "stat")).number(statStartTime) < ourStart || descendsFromUs(pid) {
			continue
		}
		environment, _ := os.ReadFile(procPath(pid, "environ"))
		if slices.ContainsFunc(strings.Split(string(environment), "\x00"), marks) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func descendsFromUs(pid int) bool {
	for pid > 1 && pid != os.Getpid() {
		pid = int(readStat(procPath(pid, "stat")).number(statParent))
	}
	return pid == os.Getpid()
}
