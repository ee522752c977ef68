//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestASignalLeavesNothingBehind(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		work, temporary := t.TempDir(), t.TempDir()
		// The candidate waits on a child of its own, which ends in a minute at the latest.
		script := "sleep 60 & echo $! >" + work + "/pid.tmp; mv " + work + "/pid.tmp " + work + "/pid; wait"
		if err := os.WriteFile(filepath.Join(work, "waits.sh"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
		var stdout bytes.Buffer
		command := exec.Command("duipai", "run", "knight", "-c", "sh waits.sh", "-j", "1", "--time-limit", "1m", "--json")
		command.Dir, command.Env, command.Stdout = work, append(os.Environ(), "TMPDIR="+temporary), &stdout
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		var pid int
		started := eventually(func() bool {
			text, _ := os.ReadFile(filepath.Join(work, "pid"))
			pid, _ = strconv.Atoi(strings.TrimSpace(string(text)))
			return pid > 0
		})
		_ = command.Process.Signal(signal)
		_ = command.Wait()
		if status := command.ProcessState.ExitCode(); !started || status != 130 || !json.Valid(stdout.Bytes()) {
			t.Fatalf("%v: started %v, exit status %d, and %s", signal, started, status, &stdout)
		}
		if !eventually(func() bool { return ended(pid) }) {
			t.Errorf("%v: process %d lives on", signal, pid)
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%v: %v is left", signal, left)
		}
	}
}

func eventually(holds func() bool) bool {
	for range 2000 {
		if holds() {
			return true
		}
		time.Sleep(10 * time.Millisecond)
	}
	return false
}

// ended counts a zombie too, since a container may have no init to reap it.
func ended(pid int) bool {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
}
