//go:build unix

package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchFollowsSaves(t *testing.T) {
	dir := readerFolder(t)
	save := func(name, text string) { // as editors do, by replacing the file
		t.Helper()
		temporary := filepath.Join(dir, ".saving")
		if err := os.WriteFile(temporary, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(temporary, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	save("x.py", "import helper\nprint(helper.f(int(input())))\n")
	save("helper.py", "def f(n): return min(n, 3)\n")
	save("y.py", "print(int(input()))\n")
	save("x.spec", "n:1..100\n")

	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	command := exec.CommandContext(ctx, "duipai", "run", "x.py", "y.py", "x.spec", "--watch", "-n", "40", "--seed", "1")
	command.Dir = dir
	out, _ := command.StdoutPipe()
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	expect := func(want string) {
		t.Helper()
		var screen string
		for lines.Scan() && !strings.Contains(lines.Text(), "waiting for a save") {
			screen += lines.Text() + "\n"
		}
		if !strings.Contains(screen, want) {
			t.Errorf("no %q in:\n%s", want, screen)
		}
	}
	expect("wrong-answer")
	save("x.spec", "n:1..")
	expect("x.spec:1:")
	save("x.spec", "n:1..100\n")
	expect("wrong-answer")
	save("helper.py", "def f(n): return n\n")
	expect("the last failure passes now")
	_ = command.Process.Signal(os.Interrupt)
	_ = command.Wait()
	if status := command.ProcessState.ExitCode(); status != int(interrupted) {
		t.Errorf("exit status %d", status)
	}
}
