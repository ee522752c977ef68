//go:build unix

package harness_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

const failingPackage = "./testdata/failing"

// shell runs a command whose tests save their cases in scratch.
func shell(t *testing.T, scratch, command string) (string, error) {
	if testing.Short() {
		t.Skip("it builds a test binary")
	}
	sh := exec.CommandContext(t.Context(), "sh", "-c", command)
	sh.Env = append(os.Environ(), "SCRATCH="+scratch)
	output, err := sh.CombinedOutput()
	return string(output), err
}

// failingRun runs a shell command that must report the minimal input, with its
// saved cases in scratch. It returns the output and the command that it says repeats it.
func failingRun(t *testing.T, scratch, command string) (output, repeat string) {
	t.Helper()
	raw, err := shell(t, scratch, command)
	found := regexp.MustCompile(`(?s)input: +9900\n.*repeat: +([^\n]+)`).FindStringSubmatch(raw)
	if err == nil || found == nil {
		t.Fatalf("%s: error %v, output:\n%s", command, err, raw)
	}
	return raw, found[1]
}

func TestRepeatCommandWorks(t *testing.T) {
	output, repeat := failingRun(t, t.TempDir(), "go test -vet=off -run TestLarge "+failingPackage)
	wantText(t, output, "failing_test.go:")
	// With no saved case, the seed alone has to find it.
	if _, again := failingRun(t, t.TempDir(), repeat); again != repeat {
		t.Errorf("%s led to %s", repeat, again)
	}
}

func TestAFatalErrorLeavesACommandThatShowsTheInput(t *testing.T) {
	for _, death := range []string{"recursion", "exit"} {
		t.Setenv("DEATH", death)
		output, err := shell(t, t.TempDir(), "go test -vet=off -run TestFatal "+failingPackage)
		repeat := regexp.MustCompile(`repeat: +(DUIPAI_SEED=.+)`).FindStringSubmatch(output)
		if err == nil || repeat == nil {
			t.Fatalf("%s: error %v, output:\n%s", death, err, output)
		}
		output, _ = shell(t, t.TempDir(), repeat[1])
		wantText(t, output, repeat[1]+"\nrunning:  candidate\ninput:    9900\n")
	}
}

func TestFuzzEntriesOfASeedAndAnIndexStillReplay(t *testing.T) {
	scratch := t.TempDir()
	dir := filepath.Join(scratch, "testdata", "fuzz", "FuzzLarge")
	entry, err := os.ReadFile("testdata/release/fuzz-entry")
	if err = cmp.Or(err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "old"), entry, 0o600)); err != nil {
		t.Fatal(err)
	}
	command := "go test -vet=off -run FuzzLarge/old " + failingPackage
	failingRun(t, scratch, command)
	if now, _ := os.ReadFile(filepath.Join(dir, "old")); string(now) != string(entry) {
		t.Errorf("the entry was rewritten as %q", now)
	}
	if err := os.WriteFile(filepath.Join(dir, "new"), []byte("go test fuzz v1\n[]byte(\"\")\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	failingRun(t, scratch, command)
}
