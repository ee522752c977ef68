package program_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/duipai/duipai/gen"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

func TestWarmCPPIsLikePlain(t *testing.T) {
	t.Parallel()
	var table []likeness
	for act, want := range map[string]string{
		"globals": "7 107", "unsynced": "7", "destructor": "bye 7", "exit": "7", "_exit": "7exit status 3", "atexit": "at exit 7",
		"throw": "thrown", "catch": "7", "signal": "SIGTERM", "kill-group": "SIGKILL", "fclose": "7", "freopen": "7",
		"litter": "0 0", "rand": "7 ", "arguments 'a b' ''": "4 [a b] [] 1", "environment": "1 1", "descriptors": "0,1,2,",
		"threads": "107", "mmap": "3 4\n", "fork": "7 -1", "limits": "1 0 1", "again": "7", "leftovers": "found 0",
	} {
		table = append(table, likeness{text: "habits.cpp " + act, want: want})
	}
	wantAlike(t, program.Config{}, "testdata", table)
}

func TestWarmSanitizedCIsLikePlain(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.c", `#include <stdio.h>
#include <stdlib.h>
int total;
int main(void) {
	int a, b, *volatile table = calloc(10, sizeof(int));
	if (scanf("%d%d", &a, &b) == 2) printf("%d", total += table[a] + a + b);
}`)
	wantAlike(t, program.Config{Sanitize: true}, dir, []likeness{{text: "a.c", want: "7"}})
}

func TestWarmSanitizedCPPThrowsAndChecks(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.cpp", `#include <cstdio>
#include <cstring>
int fail(int n) { char guarded[8]; sprintf(guarded, "%d", n); throw n; }
int main() {
	char *volatile text = new char[4];
	int a, b;
	if (scanf("%d%d", &a, &b) != 2) return 1;
	try { fail(a + b); } catch (int sum) { printf("%d", sum); }
	memset(text, 0, a);
	fputs(text, stdout);
}`)
	w, notices := noticed(t, program.Config{Sanitize: true})
	w.SkipAudits()
	p := build(t, w, program.Source{Text: "a.cpp", Dir: dir})
	wantOutput(t, solve(t, p, "3 4"), "7")
	wantVerdict(t, solve(t, p, "5 4"), harness.RuntimeError, "heap-buffer-overflow")
	if len(*notices) > 0 {
		t.Error(*notices)
	}
}

func TestWarmCIsLikePlainOrFallsBack(t *testing.T) {
	t.Parallel()
	const sum = "\n#include <stdio.h>\nint main(void) { int a, b; if (scanf(\"%d%d\", &a, &b) == 2) printf(\"%d\", a + b); }"
	const early = "\n__attribute__((section(\".preinit_array\"), used)) static void (*hook)(void) = early;"
	dir := folderOf(t,
		"names.c", "int read(void) { return 1; } int wait, send, chdir, close;"+sum,
		"cores.c", "#define _GNU_SOURCE\n#include <sched.h>\n#include <stdio.h>\n"+
			`int main(void) { cpu_set_t s; sched_getaffinity(0, sizeof s, &s); printf("%d cores", CPU_COUNT(&s)); }`,
		"thread.c", "#include <pthread.h>\n#include <unistd.h>\nstatic void *rest(void *p) { sleep(20); return p; }\n"+
			"static void early(void) { pthread_t t; pthread_create(&t, 0, rest, 0); }"+early+sum,
		"reads.c", "#include <stdio.h>\nstatic void early(void) { ungetc(getchar(), stdin); }"+early+sum,
		"dlopen.c", "#include <dlfcn.h>\nvoid *(*volatile load)(const char *, int); __attribute__((constructor)) void keep(void) { load = dlopen; }"+sum)
	wantAlike(t, program.Config{}, dir, []likeness{
		{"names.c", "7", ""},
		{"cores.c", fmt.Sprint(runtime.NumCPU(), " cores"), ""},
		{"thread.c", "7", "starts threads"},
		{"reads.c", "7", "reads or prints"},
		{"dlopen.c", "7", "loads libraries"},
	})
}

// noticed opens a workspace that counts the notices of falling back.
func noticed(t *testing.T, config program.Config) (*program.Workspace, *[]string) {
	var notices []string
	config.Notify = func(message string) {
		if strings.Contains(message, "ordinary processes") {
			notices = append(notices, message)
		}
	}
	return open(t, config), &notices
}

func wantOneNotice(t *testing.T, notices []string, part string) {
	t.Helper()
	if len(notices) != 1 || !strings.Contains(notices[0], part) {
		t.Errorf("got the notices %q, want one with %q", notices, part)
	}
}

func TestALibraryThatIsOnlySharedFallsBack(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	dir := folderOf(t, "seven.c", "int seven(void) { return 7; }", "a.c", "int seven(void); int main(void) { return seven(); }")
	library := filepath.Join(dir, "seven.so")
	if output, err := exec.Command("gcc", "-shared", "-o", library, filepath.Join(dir, "seven.c")).CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	w, notices := noticed(t, program.Config{})
	wantVerdict(t, solve(t, build(t, w, program.Source{Text: "a.c", Dir: dir, Flags: []string{library}}), ""), harness.RuntimeError, "status 7")
	wantOneNotice(t, *notices, "cannot be linked")
}

// The program stands for one with undefined behaviour: only its parent tells it how it runs.
const twoFaced = `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv) {
	int plain = getppid() == atoi(argv[argc - 2]), n = getchar();
	switch (argv[argc - 1][0]) {
	case 'p': printf(plain ? "wrong" : "right"); break;
	case 'c': if (!plain && n == 'x') abort(); printf("right"); break;
	case 'j': return !plain;
	case 'r': printf("%d", getpid());
	}
}`

func TestAuditsLetTheOrdinaryProcessDecide(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "a.c", twoFaced)
	for name, test := range map[string]func(*testing.T, *program.Program){
		"passes only warm": func(t *testing.T, p *program.Program) {
			wantOutput(t, solve(t, p, ""), "wrong")
			wantOutput(t, solve(t, p, ""), "wrong")
		},
		"crashes only warm, after the first audits": func(t *testing.T, p *program.Program) {
			for range 100 {
				wantOutput(t, solve(t, p, "a"), "right")
			}
			wantOutput(t, solve(t, p, "x"), "right")
		},
		"judges harshly only warm": func(t *testing.T, p *program.Program) {
			if complaint, err := p.Checker(program.Testlib)(t.Context(), "", "", ""); complaint != "" || err != nil {
				t.Errorf("got %q, %v", complaint, err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, notices := noticed(t, program.Config{})
			w.SkipLearning()
			role := map[byte]program.Role{'p': program.Candidate, 'c': program.Reference, 'j': program.Checker}[name[0]]
			test(t, build(t, w, program.Source{Text: fmt.Sprintf("a.c %d %c", os.Getpid(), name[0]), Dir: dir, Role: role}))
			wantOneNotice(t, *notices, "undefined behaviour")
		})
	}
	t.Run("prints an address", func(t *testing.T) {
		w, notices := noticed(t, program.Config{})
		w.SkipLearning()
		solve(t, build(t, w, program.Source{Text: "habits.cpp address", Dir: "testdata"}), "1 2")
		wantOneNotice(t, *notices, "addresses")
	})
	t.Run("goes by chance and stays warm", func(t *testing.T) {
		w, notices := noticed(t, program.Config{})
		if got := solve(t, build(t, w, program.Source{Text: "a.c 0 r", Dir: dir}), ""); got.Output == "" || len(*notices) > 0 {
			t.Errorf("got %+v, and the notices %q", got, *notices)
		}
	})
}

func lives(pid int) bool {
	status, err := os.ReadFile(fmt.Sprint("/proc/", pid, "/status"))
	return err == nil && !strings.Contains(string(status), "zombie")
}

func TestAServerLastsUntilClose(t *testing.T) {
	t.Parallel()
	for _, role := range []program.Role{program.Candidate, program.Reference, program.Validator} {
		w, notices := noticed(t, program.Config{})
		w.SkipAudits()
		p := build(t, w, program.Source{Text: "habits.cpp parent", Dir: "testdata", Role: role})
		server := solve(t, p, "1 2").Output
		pid, _ := strconv.Atoi(server)
		if pid == os.Getpid() || !lives(pid) {
			t.Fatalf("the %s's parent is %q", role, server)
		}
		got, _ := p.Solver().Launch(t.Context(), job{Input: "1 2", Confirming: true})
		wantOutput(t, got, strconv.Itoa(os.Getpid()))

		got, _ = p.Solver().Launch(t.Context(), job{Input: "0 0", TimeLimit: time.Millisecond})
		wantVerdict(t, got, harness.TimeLimit, "took over")
		// Some of these kill a child that has yet to read its request.
		for i := range 30 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*10*time.Microsecond)
			_, err := p.Solver().Launch(ctx, job{Input: "0 0", TimeLimit: patient})
			if cancel(); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
			wantOutput(t, solve(t, p, "1 2"), server)
		}
		if wantError(t, w.Close(), ""); lives(pid) || len(*notices) > 0 {
			t.Errorf("the server lives on, or was given up: %q", *notices)
		}
	}
}

func TestACancelledLaunchKeepsAProgramWarm(t *testing.T) {
	t.Parallel()
	for i := range 20 {
		w, notices := noticed(t, program.Config{})
		w.SkipAudits()
		p := zoo(t, w, program.Candidate, "copy")
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*100*time.Microsecond)
		_, _ = p.Solver().Launch(ctx, job{})
		cancel()
		if wantOutput(t, solve(t, p, "7"), "7"); len(*notices) > 0 {
			t.Fatal(*notices)
		}
	}
}

func TestADeadServerIsNoVerdict(t *testing.T) {
	t.Parallel()
	w, notices := noticed(t, program.Config{})
	w.SkipAudits()
	p := build(t, w, program.Source{Text: "habits.cpp parent", Dir: "testdata"})
	pid, err := strconv.Atoi(solve(t, p, "1 2").Output)
	if err != nil || pid == os.Getpid() {
		t.Fatal("there is no server")
	}
	wantError(t, syscall.Kill(pid, syscall.SIGKILL), "")
	for range 2 {
		wantOutput(t, solve(t, p, "1 2"), strconv.Itoa(os.Getpid()))
	}
	wantOneNotice(t, *notices, "SIGKILL")
}

func TestNoServerOutlivesAKilledHarness(t *testing.T) {
	t.Parallel()
	if pidFile := os.Getenv("DOOMED_PIDS"); pidFile != "" {
		w := open(t, program.Config{})
		w.SkipLearning()
		solve(t, zoo(t, w, program.Candidate, "record '"+pidFile+"'"), "")
		return
	}
	zoo(t, open(t, program.Config{}), program.Candidate, "")
	pidFile := filepath.Join(t.TempDir(), "pids")
	doomed := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	doomed.Env = append(os.Environ(), "DOOMED_PIDS="+pidFile, "TMPDIR="+t.TempDir())
	wantError(t, doomed.Start(), "")
	var child, server int
	eventually := func(done func() bool) bool {
		for deadline := time.Now().Add(patient / 2); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
			if done() {
				return true
			}
		}
		return false
	}
	started := eventually(func() bool {
		text, _ := os.ReadFile(pidFile)
		n, _ := fmt.Sscan(string(text), &child, &server)
		return n == 2
	})
	wantError(t, doomed.Process.Kill(), "")
	_ = doomed.Wait()
	if !started || server == doomed.Process.Pid || !eventually(func() bool { return !lives(child) && !lives(server) }) {
		t.Errorf("the run %d or its server %d never started, or lives on", child, server)
	}
}

func TestAWarmGeneratorDrawsAsAPlainOneDoes(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "gen.c", `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(int argc, char **argv) { srand(time(0)); printf("%d %s %d", argc, argv[1], rand()); }`)
	var drawn [2][]string
	for i := range drawn {
		w, notices := noticed(t, program.Config{Plain: i == 1})
		g := build(t, w, program.Source{Text: "gen.c", Dir: dir, Role: program.Generator}).Generator()
		for index := range 20 {
			text, err := gen.NewDrawer[string](g).Draw(t.Context(), gen.Case{Seed: 1, Index: uint64(index)})
			wantError(t, err, "")
			drawn[i] = append(drawn[i], text)
		}
		if len(*notices) > 0 {
			t.Error(*notices)
		}
	}
	if fmt.Sprint(drawn[0]) != fmt.Sprint(drawn[1]) || drawn[0][0] == drawn[0][1] {
		t.Errorf("warm drew %q, and plain %q", drawn[0], drawn[1])
	}
}
