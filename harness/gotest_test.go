//go:build unix

package harness_test

import (
	"os"
	"os/exec"
	"regexp"
	"testing"
)

const failingPackage = "./testdata/failing"

// failingRun runs a shell command that must report the minimal input, with its
// saved cases in scratch. It returns the output and the command that it says repeats it.
func failingRun(t *testing.T, scratch, command string) (output, repeat string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds a test binary")
	}
	shell := exec.CommandContext(t.Context(), "sh", "-c", command)
	shell.Env = append(os.Environ(), "SCRATCH="+scratch)
	raw, err := shell.CombinedOutput()
	found := regexp.MustCompile(`(?s)input: +9900\n.*repeat: +([^\n]+)`).FindStringSubmatch(string(raw))
	if err == nil || found == nil {
		t.Fatalf("%s: error %v, output:\n%s", command, err, raw)
	}
	return string(raw), found[1]
}

func TestRepeatCommandWorks(t *testing.T) {
	output, repeat := failingRun(t, t.TempDir(), "go test -vet=off -run TestLarge "+failingPackage)
	wantText(t, output, "failing_test.go:")
	// With no saved case, the seed alone has to find it.
	if _, again := failingRun(t, t.TempDir(), repeat); again != repeat {
		t.Errorf("%s led to %s", repeat, again)
	}
}
