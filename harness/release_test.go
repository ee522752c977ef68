package harness_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// The program runs on a copy of its corpus, since a replay may save a case again.
func TestAProgramAndACorpusOfTheReleaseStillWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a test binary")
	}
	scratch := t.TempDir()
	if err := os.CopyFS(scratch, os.DirFS("testdata/release")); err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(scratch, "release.exe")
	program := exec.CommandContext(t.Context(), binary, "-test.v")
	program.Dir = scratch
	if output, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-c", "-o", binary, "./testdata/release").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	output, err := program.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	wantText(t, string(output), "PASS: TestSavedAsJSON", "PASS: TestSavedAsSeed", "PASS: TestCampaign", "PASS: FuzzRight")
}
