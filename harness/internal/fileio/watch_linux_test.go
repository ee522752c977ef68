package fileio

import (
	"os"
	"testing"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

func TestWaitingForTheWatcherIsNoSleep(t *testing.T) {
	if !CanWatch() {
		t.Skip("runs cannot be watched")
	}
	null := must(os.Open(os.DevNull))
	defer null.Close()
	var result process.Result
	run := func() {
		child := must(process.Start(process.Command{Args: []string{"/bin/sh", "-c", "true </dev/zero"}, Stdin: null, Stdout: null, Stderr: null}))
		result = must(process.Watch(t.Context(), child, process.Limits{Wall: 200 * time.Millisecond}))
	}
	err := watch(run, func(a access) bool {
		if a.path == "/dev/zero" {
			time.Sleep(400 * time.Millisecond)
		}
		return true
	})
	if err != nil || result.Exceeded != process.None || result.Elapsed < 400*time.Millisecond {
		t.Errorf("got %+v, %v", result, err)
	}
}
