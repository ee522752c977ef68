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

func TestSavingASourceDoesNotChangeTheProgram(t *testing.T) {
	t.Parallel()
	need(t, "sh")
	python := []string{
		"src/sol.py", "import os, word\nprint(word.WORD + open(os.path.dirname(__file__) + '/../data/end.txt').read(), end='')\nassert input() != 'crash'",
		"src/word.py", "WORD = 'ol'", "data/end.txt", "d",
	}
	config := program.Config{Languages: map[string]program.Language{"shell": {Extensions: []string{".shell"}, Run: "sh {source}"}}}
	for text, files := range map[string][]string{
		"src/sol.py":         python,
		"python3 src/sol.py": python,
		"sol.js":             {"sol.js", "process.stdout.write(require('./word'))", "word.js", "module.exports = 'old'"},
		"sol.shell":          {"sol.shell", `. "${0%/*}/word.shell"`, "word.shell", "printf old"},
		"./sol":              {"sol", "#!/bin/sh\nprintf old"},
	} {
		t.Run(text, func(t *testing.T) {
			eachRunner(t, config, func(t *testing.T, w *program.Workspace) {
				dir := folderOf(t, files...)
				p := build(t, w, program.Source{Text: text, Dir: dir})
				wantOutput(t, solve(t, p, "x"), "old")
				if len(files) > 2 {
					overwrite(t, dir, files[2])
					wantOutput(t, solve(t, p, "x"), "old")
				}
				overwrite(t, dir, files[0])
				wantOutput(t, solve(t, p, "x"), "old")
				if !strings.HasSuffix(text, ".py") {
					return
				}
				if got := solve(t, p, "crash").Stderr; !strings.Contains(got, `File "`+filepath.Join(dir, files[0])+`", line 3`) {
					t.Errorf("the traceback does not name the user's file:\n%s", got)
				}
			})
		})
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
