package runner

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/duipai/duipai/harness/internal/lazy"
	"github.com/duipai/duipai/harness/internal/process"
)

// spareRoom is what a disk must have left for us to believe that no write to it failed.
const spareRoom = 256 << 10

var (
	diskFull = lazy.Regexp(`No space left on device|ENOSPC|not enough space on the disk`)
	// What runtimes and loaders say when they are refused a mapping or a thread's stack.
	mappingRefused = lazy.Regexp(`(?i)cannot allocate memory|(?:could not|failed to) (?:reserve|allocate|map)|insufficient memory|` +
		`can't start new thread|resource temporarily unavailable`)
)

// Machine is what a host knows of the computer that it runs on.
type Machine struct {
	process.Bounds
	EarlierKills int // by the kernel, for memory
}

func readMachine() Machine {
	return Machine{Bounds: process.MachineBounds(), EarlierKills: process.OutOfMemoryKills()}
}

// stackFor caps a stack at what can be mapped, as glibc maps a stack of this size for every thread.
func (m Machine) stackFor(memoryLimit int64) int64 {
	return min(memoryLimit+slack, m.Memory/4*3, m.AddressSpace/8)
}

// machineFault is an error if the machine, and not the program, may have decided how a run went.
func (s *Slot) machineFault(result process.Result, written usage, stderr string, crashed bool) error {
	err := s.diskFault(written, stderr, crashed)
	if err != nil || !crashed {
		return err
	}
	m := s.pool.Host.Machine
	signal, _, _ := strings.Cut(result.Signal, " ")
	refused := outOfMemory().MatchString(Headline(stderr)) || mappingRefused().MatchString(stderr)
	switch {
	case signal == "SIGKILL" && process.OutOfMemoryKills() > m.EarlierKills:
		return errors.New("the machine ran out of memory and killed it; free some, or lower --jobs or --memory-limit")
	case refused && m.AddressSpace != process.Unlimited:
		return fmt.Errorf("it was refused memory, and ulimit -v allows only %s; lift that limit", formatBytes(m.AddressSpace))
	case refused && m.Memory < s.pool.Limits.Memory:
		return fmt.Errorf("it was refused memory, and this machine has only %s, which is less than its limit; lower --memory-limit", formatBytes(m.Memory))
	case signal == "SIGSEGV" && m.Stack < s.pool.Limits.Memory && result.Peak > m.Stack/8*7:
		return fmt.Errorf("it may have run out of stack, as ulimit -Hs allows only %s; lift that limit", formatBytes(m.Stack))
	case signal == "SIGXCPU":
		return errors.New("it was stopped by ulimit -t; lift that limit")
	case m.FileSize < s.pool.Limits.Output && written.most() >= m.FileSize:
		return fmt.Errorf("ulimit -f lets it write only %s; lift that limit", formatBytes(m.FileSize))
	}
	return nil
}

// diskFault looks at runs that did not crash too, as few programs notice that a write has failed.
func (s *Slot) diskFault(written usage, stderr string, crashed bool) error {
	// Another worker may just have removed files as large as these.
	needed := spareRoom + written.inFiles
	switch {
	case crashed && diskFull().MatchString(stderr): // what it wrote may be gone by now
		needed = s.pool.Limits.Output
	case runtime.GOOS != "linux": // the streams are files too
		needed += written.stdout
	case len(written.files) == 0 && written.stdout > 0:
		return nil
	}
	free := process.FreeSpace(s.Home)
	if free >= needed {
		return nil
	}
	return fmt.Errorf("the temporary folder %s is too full, with %s free; make room, or set TMPDIR (TMP on Windows) to another folder",
		filepath.Dir(s.pool.Host.Root), formatBytes(free))
}

func formatBytes(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
