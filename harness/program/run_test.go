package program_test

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

var tight = program.Config{MemoryLimit: 192 * mib, OutputLimit: mib}

func TestBuggyPrograms(t *testing.T) {
	t.Parallel()
	cases := []struct {
		act, input string
		verdict    harness.Verdict
		want       string // the output, or part of the detail
	}{
		{"recurse", "", "", "1000001"},
		{"untouched", "", "", "1"},
		{"core", "", "", "0"},
		{"copy", "no final newline", "", "no final newline"},
		{"copy", strings.Repeat("x", mib), "", strings.Repeat("x", mib)},
		{"mmap", "1 2\n", "", "1 2\n"},
		{"print unread", strings.Repeat("x", 4*mib), "", "unread"},
		{"exit 0 MemoryError", "", "", ""},
		{`exit 0 "thread 'a' panicked at a.rs:1:1"`, "", harness.RuntimeError, "a thread crashed"},
		{`exit 134 "libc++abi: terminating due to uncaught exception of type std::bad_alloc: std::bad_alloc"`, "", harness.MemoryLimit, "bad_alloc"},
		{`exit 134 "libc++abi.dylib: terminating with uncaught exception of type std::out_of_range: vector"`, "", harness.RuntimeError, "out_of_range"},
		{"spin", "", harness.TimeLimit, "took over 200ms"},
		{"sleep", "", harness.TimeLimit, "took over 1.4s by the wall clock"},
		{"copy", strings.Repeat("x", mib+1), harness.OutputLimit, "1.0 MiB to standard output"},
		{"flood", "", harness.OutputLimit, "standard output"},
		{"flood-stderr", "", harness.OutputLimit, "standard error"},
		{"flood-file a.out", "", harness.OutputLimit, "files"},
		{"allocate", "", harness.MemoryLimit, "192 MiB"},
		{"bottomless", "", harness.MemoryLimit, "192 MiB"},
		{"assert", "", harness.RuntimeError, "argc == 99"},
		{"segfault", "", harness.RuntimeError, "SIGSEGV"},
		{"exit 10", "", harness.RuntimeError, "exit status 10"},
	}
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		for _, c := range cases {
			t.Run(c.act, func(t *testing.T) {
				limit := patient
				if c.verdict == harness.TimeLimit {
					limit = hasty
				}
				got, err := zoo(t, w, program.Candidate, c.act).Solver().Launch(t.Context(), job{Input: c.input, TimeLimit: limit})
				wantError(t, err, "")
				if c.verdict == "" {
					wantOutput(t, got, c.want)
				} else {
					wantVerdict(t, got, c.verdict, c.want)
				}
				if len(got.Output) > mib || len(got.Stderr) > 5000 {
					t.Errorf("kept %d bytes of output and %d of standard error", len(got.Output), len(got.Stderr))
				}
			})
		}
	})
}

func TestSanitizedPrograms(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.c", `#include <stdio.h>
#include <stdlib.h>
int main(void) {
	int n, *volatile a = calloc(4, sizeof(int));
	if (scanf("%d", &n) == 1) printf("%d", n < 9 ? a[n] : n * n);
}`)
	eachRunner(t, program.Config{Sanitize: true, MemoryLimit: 64 * mib}, func(t *testing.T, w *program.Workspace) {
		p := build(t, w, program.Source{Text: "a.c", Dir: dir})
		wantOutput(t, solve(t, p, "3"), "0")
		wantVerdict(t, solve(t, p, "4"), harness.RuntimeError, "heap-buffer-overflow")
		wantVerdict(t, solve(t, p, "100000"), harness.RuntimeError, "signed integer overflow")
	})
}

func TestTheEndOfStandardErrorIsKept(t *testing.T) {
	t.Parallel()
	got := solve(t, zoo(t, open(t, tight), program.Candidate, "chatter"), "")
	if !strings.HasPrefix(got.Stderr, "...\nline ") || !strings.HasSuffix(got.Stderr, "line 9999\n") {
		t.Errorf("got %q", got.Stderr)
	}
}

func TestAReferenceHasMoreRoom(t *testing.T) {
	t.Parallel()
	input := strings.Repeat("x", 2*mib)
	wantOutput(t, solve(t, zoo(t, open(t, tight), program.Reference, "copy"), input), input)
}

func TestAHundredMegabytesAreCopiedOnce(t *testing.T) {
	p := zoo(t, open(t, program.Config{MemoryLimit: tight.MemoryLimit, OutputLimit: 128 * mib}), program.Candidate, "copy")
	input := strings.Repeat("123456789\n", 10_000_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := solve(t, p, input)
	runtime.ReadMemStats(&after)
	wantOutput(t, got, input)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 120e6 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func BenchmarkRun(b *testing.B) {
	need(b, "cat")
	const text = "1 2\n"
	p := build(b, open(b, program.Config{Plain: true}), program.Source{Text: "cat"})
	b.Run("runner", func(b *testing.B) {
		for b.Loop() {
			wantOutput(b, solve(b, p, text), text)
		}
	})
	b.Run("os-exec", func(b *testing.B) {
		path, _ := exec.LookPath("cat")
		for b.Loop() {
			cat := exec.Command(path)
			cat.Stdin = strings.NewReader(text)
			if got, err := cat.Output(); string(got) != text || err != nil {
				b.Fatalf("got %q, %v", got, err)
			}
		}
	})
}
