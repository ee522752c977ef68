package program_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func TestALimitAboveTheMachinesMemory(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "thread.py", "import threading\nthreading.Thread(target=lambda: print(input())).start()")
	eachRunner(t, program.Config{MemoryLimit: 1 << 50}, func(t *testing.T, w *program.Workspace) {
		wantOutput(t, solve(t, build(t, w, program.Source{Text: "thread.py", Dir: dir}), "7\n"), "7\n")
	})
}

func TestAShortageOfMemoryAccusesNobody(t *testing.T) {
	t.Parallel()
	w := open(t, tight)
	refused := zoo(t, w, program.Candidate, "exit 1 MemoryError")
	killed := build(t, w, program.Source{Text: "a.sh", Dir: folderOf(t, "a.sh", "#!/bin/sh\nkill -KILL $$")})
	wantVerdict(t, solve(t, refused, ""), harness.MemoryLimit, "MemoryError")
	wantVerdict(t, solve(t, killed, ""), harness.RuntimeError, "SIGKILL")

	w.PretendMemory(100 * mib)
	_, err := refused.Solver().Launch(t.Context(), job{})
	wantError(t, err, "this machine has only 100 MiB")
	w.PretendOutOfMemoryKill()
	_, err = killed.Solver().Launch(t.Context(), job{})
	wantError(t, err, "the machine ran out of memory")
}

func TestAFullTemporaryFolderAccusesNobody(t *testing.T) {
	temp := t.TempDir()
	dir := folderOf(t,
		"quiet.sh", "#!/bin/sh\nhead -c 2000000 /dev/zero >out.txt 2>/dev/null\nexit 0",
		"tidy.sh", "#!/bin/sh\nLC_ALL=C head -c 2000000 /dev/zero >scratch || { rm scratch; exit 1; }",
		"small.sh", "#!/bin/sh\necho 1 >out.txt")
	if err := syscall.Mount("tmpfs", temp, "tmpfs", 0, "size=1m"); err != nil {
		t.Skip("cannot mount a small file system:", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(temp, syscall.MNT_DETACH) })
	t.Setenv("TMPDIR", temp)
	w := open(t, program.Config{})
	for name, want := range map[string]string{"quiet.sh": "too full", "tidy.sh": "too full", "small.sh": ""} {
		_, err := build(t, w, program.Source{Text: name, Dir: dir, OutputFile: "out.txt"}).Solver().Launch(t.Context(), job{})
		wantError(t, err, want)
	}
}

func TestPersonalSettingsDoNotReachPrograms(t *testing.T) {
	for name, value := range map[string]string{"FORCE_COLOR": "1", "CLICOLOR_FORCE": "1", "LC_ALL": "C.UTF-8", "MY_OWN": "kept"} {
		t.Setenv(name, value)
	}
	dir := folderOf(t, "a.sh", "#!/bin/sh\necho \"$FORCE_COLOR$CLICOLOR_FORCE$LC_ALL $LANG $LC_NUMERIC $MY_OWN\"")
	wantOutput(t, solve(t, build(t, open(t, tight), program.Source{Text: "a.sh", Dir: dir}), ""), " C.UTF-8 C kept\n")
}

func TestDaemonsEnd(t *testing.T) {
	t.Parallel()
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		pidFile := filepath.Join(t.TempDir(), "pids")
		living := func() (count int) {
			pids, _ := os.ReadFile(pidFile)
			for pid := range strings.FieldsSeq(string(pids)) {
				if environment, _ := os.ReadFile("/proc/" + pid + "/environ"); len(environment) > 0 {
					count++
				}
			}
			return count
		}
		p := zoo(t, w, program.Candidate, "daemon '"+pidFile+"'")
		for range 3 {
			wantOutput(t, solve(t, p, ""), "")
			time.Sleep(150 * time.Millisecond)
		}
		if n := living(); n != 0 {
			t.Errorf("%d daemons have piled up", n)
		}

		other := open(t, tight)
		other.SkipAudits()
		other.SkipLearning()
		wantOutput(t, solve(t, zoo(t, other, program.Candidate, "daemon '"+pidFile+"'"), ""), "")
		wantError(t, w.Close(), "")
		if n := living(); n != 1 {
			t.Errorf("another workspace has %d daemons, want 1", n)
		}
		wantError(t, other.Close(), "")
		if n := living(); n != 0 {
			t.Errorf("%d daemons outlive their workspace", n)
		}
	})
}
