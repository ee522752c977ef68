package program_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

type (
	job     = harness.Job[string, string]
	outcome = harness.Outcome[string]
)

const (
	mib = 1 << 20
	// Only runs that are meant to time out get the short limit.
	patient, hasty = 20 * time.Second, 200 * time.Millisecond
)

func TestMain(m *testing.M) {
	_ = os.Setenv("DUIPAI_PRECOMPILE", "0") // its build would outlive the tests
	if os.Getenv("DOOMED_PIDS") != "" {     // a test has started us, and shares its builds
		m.Run()
		return
	}
	cache, err := os.MkdirTemp("", "cache")
	if err == nil {
		err = os.Setenv("DUIPAI_CACHE", cache)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	_ = flag.Set("test.parallel", "8") // many tests mostly wait for a limit
	m.Run()
}

func need(t testing.TB, tool string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the test programs use POSIX calls")
	}
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("%s is not installed", tool)
	}
}

func open(t testing.TB, config program.Config) *program.Workspace {
	t.Helper()
	w, err := program.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Close(); err != nil {
			t.Error(err)
		}
	})
	return w
}

// eachRunner repeats a test for every way of running programs.
func eachRunner(t *testing.T, config program.Config, test func(*testing.T, *program.Workspace)) {
	for _, name := range []string{"default", "plain"} {
		config.Plain = name == "plain"
		t.Run(name, func(t *testing.T) {
			w := open(t, config)
			w.SkipAudits() // they would put a warm runner's faults right
			test(t, w)
		})
	}
}

func build(t testing.TB, w *program.Workspace, source program.Source) *program.Program {
	t.Helper()
	for extension, tool := range map[string]string{".c": "gcc", ".cpp": "g++", ".py": "python3", ".java": "javac", ".go": "go", ".js": "node"} {
		if strings.Contains(source.Text+" ", extension+" ") {
			need(t, tool)
		}
	}
	programs, err := w.Build(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return programs[0]
}

func zoo(t testing.TB, w *program.Workspace, role program.Role, args string) *program.Program {
	t.Helper()
	return build(t, w, program.Source{Text: "zoo.c " + args, Dir: "testdata", Role: role})
}

// folderOf writes name, text, name, text... to a new folder.
func folderOf(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		mode := os.FileMode(0o600)
		if strings.HasPrefix(files[i+1], "#!") {
			mode = 0o700
		}
		if err := os.WriteFile(path, []byte(files[i+1]), mode); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func solve(t testing.TB, p *program.Program, input string) outcome {
	t.Helper()
	got, err := p.Solver().Launch(t.Context(), job{Input: input, TimeLimit: patient})
	if err != nil {
		t.Error(err)
	}
	return got
}

func wantOutput(t testing.TB, got outcome, want string) {
	t.Helper()
	if got.Verdict != "" || got.Output != want {
		t.Errorf("got %.200q (%s %s %s), want %.200q", got.Output, got.Verdict, got.Detail, got.Stderr, want)
	}
}

func wantVerdict(t testing.TB, got outcome, verdict harness.Verdict, detail string) {
	t.Helper()
	if got.Verdict != verdict || !strings.Contains(got.Detail, detail) || strings.Contains(got.Detail, "\n") {
		t.Errorf("got %q (%s), want %q (%s)\n%s", got.Verdict, got.Detail, verdict, detail, got.Stderr)
	}
}

// wantError takes "" to mean no error.
func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if (err == nil) != (part == "") || err != nil && !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want %q", err, part)
	}
}
