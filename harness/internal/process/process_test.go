package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const mib = 1 << 20

// The test binary is also the program under test, so no compiler is needed.
func TestMain(m *testing.M) {
	act := os.Getenv("PROCESS_TEST_ACT")
	if act == "" {
		os.Exit(m.Run())
	}
	switch act {
	case "copy":
		_, _ = io.Copy(os.Stdout, os.Stdin)
	case "fail":
		os.Exit(10)
	case "sleep":
		time.Sleep(20 * time.Second)
	case "spin":
		for began := time.Now(); time.Since(began) < 20*time.Second; {
			continue
		}
	case "flood":
		for block, i := make([]byte, 64<<10), 0; i < 4096; i++ {
			_, _ = os.Stdout.Write(block)
			time.Sleep(100 * time.Microsecond)
		}
	case "grow", "spike":
		block := make([]byte, 200*mib)
		for i := 0; i < len(block); i += 4096 {
			block[i] = 1
		}
		if act == "grow" {
			time.Sleep(20 * time.Second)
		}
		runtime.KeepAlive(block)
	case "beat":
		for range 4000 {
			fmt.Print(".")
			time.Sleep(5 * time.Millisecond)
		}
	case "leave beat", "await beat", "await grow", "await spin":
		child := exec.Command(os.Args[0])
		child.Env, child.Stdout = append(os.Environ(), "PROCESS_TEST_ACT="+act[6:]), os.Stdout
		if child.Start() != nil {
			os.Exit(3)
		}
		if strings.HasPrefix(act, "await") {
			_ = child.Wait()
		}
		for (Stream{os.Stdout}).Size() == 0 {
			time.Sleep(time.Millisecond)
		}
	}
}

func newStream(t testing.TB) Stream {
	t.Helper()
	dir := t.TempDir()
	stream, err := NewStream(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = stream.Close()
		// Wine cannot run the os.RemoveAll that would follow.
		_, _ = os.Remove(filepath.Join(dir, filepath.Base(stream.Name()))), os.Remove(dir)
	})
	return stream
}

func start(t *testing.T, act string, stdin, stdout Stream) Child {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	env := append(os.Environ(), "PROCESS_TEST_ACT="+act, "GORACE=atexit_sleep_ms=0")
	child, err := Start(Command{Args: []string{self}, Env: env, Stdin: stdin.File, Stdout: stdout.File, Stderr: os.Stderr})
	if err != nil {
		t.Fatal(err)
	}
	return child
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		act    string
		limits Limits
		want   Limit
		status int
	}{
		{act: "copy", limits: Limits{Time: time.Minute, Memory: 100 * mib, Output: mib}},
		{act: "fail", status: 10},
		{act: "sleep", limits: Limits{Time: time.Minute, Wall: 100 * time.Millisecond}, want: Wall},
		{act: "spin", limits: Limits{Time: 100 * time.Millisecond, Wall: 10 * time.Second}, want: Time},
		{act: "await spin", limits: Limits{Time: 100 * time.Millisecond, Wall: 10 * time.Second}, want: Time},
		{act: "flood", limits: Limits{Output: mib}, want: Output},
		{act: "grow", limits: Limits{Memory: 100 * mib}, want: Memory},
		{act: "await grow", limits: Limits{Memory: 100 * mib}, want: Memory},
	} {
		t.Run(c.act, func(t *testing.T) {
			stdout := newStream(t)
			c.limits.Written = stdout.Size
			result, err := Watch(t.Context(), start(t, c.act, newStream(t), stdout), c.limits)
			if err != nil || result.Exceeded != c.want || c.want == None && result.Status != c.status {
				t.Errorf("got %+v, %v; want limit %d, status %d", result, err, c.want, c.status)
			}
			if c.want != None && !result.Failed() {
				t.Error("it ran to its end instead of being killed")
			}
		})
	}
}

// unpolled is a child that is always too quick for a poll.
type unpolled struct{ Child }

func (unpolled) Usage() Usage { return Usage{} }

func TestAPeakBetweenPollsCounts(t *testing.T) {
	child := unpolled{start(t, "spike", newStream(t), newStream(t))}
	if result, err := Watch(t.Context(), child, Limits{Memory: 100 * mib}); err != nil || result.Exceeded != Memory {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestOurOwnPeakIsNotTheChilds(t *testing.T) {
	ballast := []byte(strings.Repeat("x", 50*mib))
	result, err := Watch(t.Context(), start(t, "copy", newStream(t), newStream(t)), Limits{Memory: 45 * mib})
	if err != nil || result.Exceeded != None {
		t.Errorf("got %+v, %v", result, err)
	}
	runtime.KeepAlive(ballast)
}

func TestGrandchildrenDie(t *testing.T) {
	for _, ending := range []string{"exit", "limit", "cancel"} {
		t.Run(ending, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			stdout, act := newStream(t), "await beat"
			limits := Limits{Output: 1, Written: stdout.Size}
			switch ending {
			case "exit":
				act, limits = "leave beat", Limits{}
			case "cancel":
				limits.Written = func() int64 {
					if stdout.Size() > 0 {
						cancel()
					}
					return 0
				}
			}
			_, err := Watch(ctx, start(t, act, newStream(t), stdout), limits)
			if !errors.Is(err, ctx.Err()) {
				t.Fatalf("got error %v, want %v", err, ctx.Err())
			}
			before := stdout.Size()
			time.Sleep(100 * time.Millisecond)
			if after := stdout.Size(); before == 0 || after != before || after >= 4000 {
				t.Errorf("the grandchild had written %d bytes, and later %d", before, after)
			}
		})
	}
}

func TestStreamsAreReusable(t *testing.T) {
	stdin, stdout := newStream(t), newStream(t)
	for _, text := range []string{"a long first input\n", "short", "", "\x00\xff\r\n"} {
		if err := errors.Join(stdin.Set(text), stdout.Set("")); err != nil {
			t.Fatal(err)
		}
		if _, err := Watch(t.Context(), start(t, "copy", stdin, stdout), Limits{}); err != nil {
			t.Fatal(err)
		}
		if got, err := stdout.Text(0, stdout.Size()); got != text || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, text)
		}
	}
}

func TestAMissingExecutableIsAnError(t *testing.T) {
	file := newStream(t).File
	_, err := Start(Command{Args: []string{os.Args[0] + ".absent"}, Stdin: file, Stdout: file, Stderr: file})
	if !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
