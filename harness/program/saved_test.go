package program_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/harness/program"
)

func overwrite(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("half typed ("), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSourceSavedDuringARunIsRunAgain(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, "sol.py", "open(input(), 'w').write('WORD = \"newer\"')\nimport word\nprint(word.WORD)", "word.py", "WORD = 'old'")
	p := build(t, open(t, program.Config{}), program.Source{Text: "sol.py", Dir: dir})
	wantOutput(t, solve(t, p, filepath.Join(dir, "word.py")), "old\n")
}

func TestTwinIsBuiltFromTheFilesAsTheyWere(t *testing.T) {
	t.Parallel()
	library := folderOf(t, "size.h", "#define SIZE 2")
	dir := folderOf(t, "index.h", "#define INDEX 2", "unused.h", "",
		"sol.c", "#include <size.h>\n#include \"index.h\"\nint a[SIZE];\nint main(int argc, char **argv) { return a[INDEX * argc]; }")
	p := build(t, open(t, program.Config{Plain: true}), program.Source{Text: "sol.c", Dir: dir, Flags: []string{"-I" + library}})
	want := []string{filepath.Join(dir, "sol.c"), filepath.Join(library, "size.h"), filepath.Join(dir, "index.h")}
	if !slices.Equal(p.Files(), want) {
		t.Errorf("its files are %q, want %q", p.Files(), want)
	}
	overwrite(t, dir, "sol.c", "index.h")
	overwrite(t, library, "size.h")
	twin, err := p.SanitizedTwinForTest(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	got := solve(t, twin, "").Stderr
	if !strings.Contains(got, "index 2 out of bounds") || !strings.Contains(got, " "+want[0]+":4") || twin.ID() != p.ID() {
		t.Errorf("the report does not name %s:4:\n%s", want[0], got)
	}
}
