package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"
)

const (
	memoryLimitMB = 100
	memoryTime    = "15s"
)

// peakMemory takes the larger peak of a campaign of programs, and of one in process,
// which gets through enough cases to fill the table of distinct inputs.
func peakMemory(b *bench) (result, error) {
	if runtime.GOOS != "linux" {
		return result{}, skip("it needs Linux's /proc")
	}
	if err := need("g++"); err != nil {
		return result{}, err
	}
	programs, err := b.peak(campaignArgs(specFlags, "--duration", memoryTime))
	if err != nil {
		return result{}, err
	}
	inProcess, err := b.peak(campaignArgs([]string{"bloxorz"}, "--duration", memoryTime))
	return result{memoryLimitMB, max(programs, inProcess), megabytes}, err
}

// peak polls the process's own high-water mark. The one that Wait gives covers its compilers too.
func (b *bench) peak(args []string) (float64, error) {
	cmd := b.command(b.duipai, args...)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for kibibytes := 0; ; {
		select {
		case err := <-done:
			if err == nil && kibibytes == 0 {
				err = errors.New("/proc gave no peak")
			}
			return float64(kibibytes) * 1024 / 1e6, err
		case <-time.After(20 * time.Millisecond):
		}
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)) // the process may have just ended
		if _, figure, found := strings.Cut(string(status), "VmHWM:"); found {
			_, _ = fmt.Sscan(figure, &kibibytes)
		}
	}
}
