package program_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/harness/program"
)

func TestNothingOutlivesARun(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("looks in /proc")
	}
	for _, ending := range []string{"exit", "time-limit", "cancel", "close"} {
		t.Run(ending, func(t *testing.T) {
			pidFile, temp := filepath.Join(t.TempDir(), "pids"), t.TempDir()
			pids := func() []string { text, _ := os.ReadFile(pidFile); return strings.Fields(string(text)) }
			t.Setenv("TMPDIR", temp)
			w := open(t, tight)
			w.SkipAudits()
			w.SkipLearning()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			parent, limit, wantErr := "stay", patient, error(nil)
			switch ending {
			case "exit":
				parent = "leave"
			case "time-limit":
				limit = 3 * hasty
			default:
				wantErr = context.Canceled
			}
			solver := zoo(t, w, program.Candidate, "family '"+pidFile+"' "+parent).Solver()
			ended := make(chan error, 1)
			go func() { _, err := solver.Launch(ctx, job{TimeLimit: limit}); ended <- err }()
			for len(pids()) < 2 && len(ended) == 0 {
				time.Sleep(time.Millisecond)
			}
			switch ending {
			case "cancel":
				cancel()
			case "close":
				wantError(t, w.Close(), "")
			}
			if err := <-ended; !errors.Is(err, wantErr) || len(pids()) != 2 {
				t.Errorf("got error %v, and processes %v", err, pids())
			}
			for _, pid := range pids() {
				if status, err := os.ReadFile("/proc/" + pid + "/status"); err == nil && !strings.Contains(string(status), "zombie") {
					t.Errorf("process %s lives", pid)
				}
			}
			wantError(t, w.Close(), "")
			if left, err := os.ReadDir(temp); len(left) > 0 || err != nil {
				t.Errorf("left %v, %v", left, err)
			}
			_, err := solver.Launch(t.Context(), job{})
			wantError(t, err, "closed")
		})
	}
}
