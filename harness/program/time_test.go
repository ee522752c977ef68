package program_test

import (
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// Each program holds 40 MiB. On the input "work" it uses 100 ms of processor time, and otherwise sleeps for 400 ms.
var measuredPrograms = []string{
	"a.c", `#include <stdio.h>
#include <time.h>
#include <unistd.h>
volatile char block[40 << 20];
int main(void) {
	for (int i = 0; i < 40 << 20; i += 4096) block[i] = 1;
	if (getchar() != 'w') return usleep(400000);
	while (clock() < CLOCKS_PER_SEC / 10) {}
}`,
	"a.py", `import time
block = b"x" * (40 << 20)
if input() != "work":
    time.sleep(0.4)
else:
    while time.process_time() < 0.1:
        pass`,
}

func TestRunsAreMeasured(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, measuredPrograms...)
	eachRunner(t, tight, func(t *testing.T, w *program.Workspace) {
		for _, name := range []string{"a.c", "a.py"} {
			p := build(t, w, program.Source{Text: name, Dir: dir})
			worked := solve(t, p, "work")
			if worked.Took < 90*time.Millisecond || worked.Memory < 40*mib || worked.Memory > 80*mib {
				t.Errorf("%s worked for %v in %d bytes", name, worked.Took, worked.Memory)
			}
			slept, err := p.Solver().Launch(t.Context(), job{Input: "sleep", TimeLimit: 350 * time.Millisecond})
			wantError(t, err, "")
			wantOutput(t, slept, "")
		}
		tiny := solve(t, zoo(t, w, program.Candidate, "copy"), "")
		if tiny.Took <= 0 || tiny.Memory <= 0 || tiny.Memory > 8*mib {
			t.Errorf("a tiny program took %v and %d bytes", tiny.Took, tiny.Memory)
		}
	})
}

func TestARunInASharedJVMIsMeasuredAlone(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "Main.java", `public class Main {
	public static void main(String[] args) throws Exception {
		if (System.in.read() == 'w') for (int i = 0; i < 30_000_000; i++) sink += i;
	}
	static volatile int sink;
}`)
	w := open(t, tight)
	w.SkipAudits()
	p := build(t, w, program.Source{Text: "Main.java", Dir: dir})
	busy, idle := solve(t, p, "w"), solve(t, p, "")
	if idle.Took > busy.Took/4 || busy.Took == 0 || idle.Memory < mib {
		t.Errorf("a busy run took %v, and the next %v and %d bytes", busy.Took, idle.Took, idle.Memory)
	}
}

func TestAProgramsOwnThreadsAreSummed(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.c", `#include <pthread.h>
#include <time.h>
static void *work(void *none) { while (clock() < CLOCKS_PER_SEC / 4) {} return none; }
int main(void) { pthread_t other; pthread_create(&other, 0, work, 0); work(0); }`)
	p := build(t, open(t, tight), program.Source{Text: "a.c", Dir: dir, Flags: []string{"-pthread"}})
	got, err := p.Solver().Launch(t.Context(), job{TimeLimit: hasty})
	wantError(t, err, "")
	wantVerdict(t, got, harness.TimeLimit, "took over 200ms")
}
