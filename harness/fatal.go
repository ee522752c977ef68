package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"github.com/duipai/duipai/harness/internal/values"
)

// A stack overflow, os.Exit or a lack of memory ends a test's process on the spot, and nothing
// in it can then speak. So a small process waits beside it, to print a note if it is not dismissed.
const watcherScript = `read -r _ || cat "$1" >&2; rm -f "$1"`

// fatalNote is what is printed if the process dies during a check.
type fatalNote struct {
	text string

	mu      sync.Mutex
	file    *os.File // nil if there is no watcher, and all is printed at once instead
	dismiss func()
}

// leaveFatalNote says how to repeat a check.
func leaveFatalNote(test string, o Options) *fatalNote {
	o = o.withDefaults(false)
	budget := fmt.Sprintf("DUIPAI_CASES=%d", o.Cases)
	if o.Cases == 0 {
		const slowdown = 20 // tracing takes time
		budget = fmt.Sprintf("DUIPAI_DURATION=%v", slowdown*o.Duration)
	}
	command := fmt.Sprintf("DUIPAI_SEED=%d %s DUIPAI_TRACE=1 %s", o.Seed, budget, testCommand(test))
	n := &fatalNote{text: fmt.Sprintf("\nduipai: the process ended during a check in %s\nrepeat:   %s\n", test, command), dismiss: func() {}}
	if n.startWatcher() != nil {
		fmt.Fprintf(os.Stderr, "duipai: should %s end the process, repeat it with: %s\n", test, command)
	}
	return n
}

func (n *fatalNote) startWatcher() error {
	shell, err := exec.LookPath("/bin/sh")
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "duipai-note-")
	if err != nil {
		return err
	}
	watcher := exec.Command(shell, "-c", watcherScript, "sh", file.Name())
	watcher.Stderr, watcher.Env = os.Stderr, []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	pipe, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	n.file = file
	n.write("")
	n.dismiss = func() {
		_, _ = fmt.Fprintln(pipe) // a watcher that has gone needs no dismissing
		_ = errors.Join(watcher.Wait(), file.Close())
	}
	return nil
}

// write replaces what follows the note's text.
func (n *fatalNote) write(more string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.file == nil {
		fmt.Fprint(os.Stderr, more)
		return
	}
	size, _ := n.file.WriteAt([]byte(n.text+more), 0) // the check does not depend on its note
	_ = n.file.Truncate(int64(size))
}

// traced returns a solver that adds each input to the note before it runs.
func (s Solver[I, O]) traced(n *fatalNote) Solver[I, O] {
	if solve := s.Solve; solve != nil {
		s.Solve = func(ctx context.Context, input I) (O, error) {
			n.write(labelled("running", s.Name) + labelled("input", values.Show(input)))
			return solve(ctx, input)
		}
	}
	return s
}
