package toolchain

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/duipai/duipai/harness/internal/snapshot"
)

const printStandard = "#include <stdio.h>\n#define SHOW printf(\"%ld\", __cplusplus / 100)\n"

func wantNotes(t *testing.T, a Artifact, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(a.Notes, parts, strings.Contains) {
		t.Errorf("the notes are %q, want one for each of %q", a.Notes, parts)
	}
}

func TestTheNewestStandardThatCompilesIsUsed(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	for _, test := range []struct{ source, year, name string }{
		{"int concept; int main() { SHOW; }", "2017", "C++17"},
		{"void f() throw(int) {} int main() { SHOW; }", "2014", "C++14"},
		{"char line[9]; int main(int count, char **) { if (count > 1) gets(line); SHOW; }", "2011", "C++11"},
		{"int constexpr; int main() { SHOW; }", "1997", "C++98"},
	} {
		r := files{"a.cpp": printStandard + test.source}.request(t, "a.cpp")
		wantNotes(t, wantOutput(t, r, test.year), test.name)
		wantNotes(t, build(t, r), test.name) // from the cache
		r.Flags = []string{"-std=gnu++20"}
		wantError(t, r, true)
	}
}

func TestAnErrorSaysNothingOfOurOwnFlags(t *testing.T) {
	need(t, "g++")
	r := files{"a.cpp": "int main() { int a }"}.request(t, "a.cpp")
	r.Server = "int unused;"
	_, err := Build(t.Context(), r)
	if err == nil || strings.Contains(err.Error(), quietFlags[0]) || strings.Contains(err.Error(), "global scope") {
		t.Errorf("got %v", err)
	}
}

func TestCompanionsAreLinkedAndWatched(t *testing.T) {
	need(t, "g++")
	t.Parallel()
	const grader = "#include <stdio.h>\n#include \"task.h\"\nint main() { printf(\"%d\", answer()); }"
	r := files{
		"task.h": "int answer();", "grader.cpp": grader,
		"task.cpp":  "#include \"task.h\"\nint answer() { return 1; }",
		"sol.cpp":   "#include \"task.h\"\n#include \"lib/a.h\"\nint answer() { return a(); }",
		"wrong.cpp": "#include \"task.h\"\nint anwser() { return 2; }",
		"lib/a.h":   "int a();", "lib/a.cpp": "#include \"b.h\"\nint a() { return b() + 1; }",
		"lib/b.h": "int b();\n#define B 4", "lib/b.cc": "#include \"b.h\"\nint b() { return B; }",
	}.request(t, "sol.cpp")
	built := wantOutput(t, r, "5")
	wantNotes(t, built, "b.cc and grader.cpp")
	if !slices.ContainsFunc(built.Files, func(f snapshot.File) bool { return filepath.Base(f.Path) == "b.h" }) {
		t.Error("a companion's header is not among the build's files")
	}
	files{"lib/b.h": "int b();\n#define B 6"}.in(t, r.Dir)
	wantOutput(t, r, "7")

	// Another solution must not stand in for a function that this one lacks.
	r.Source = filepath.Join(r.Dir, "wrong.cpp")
	wantError(t, r, true, "Nor does it build with grader.cpp", "answer")
}

func TestWhichGeneratorsOverflowWithALongRand(t *testing.T) {
	for text, want := range map[string]bool{
		"return rand() * rand() % n;":                       true,
		"return (int)rand() * rand() % n;":                  true,
		"x = (rand() << 15 | rand()) % n;":                  true,
		"x = rand()*32768 + rand();":                        true,
		"return (long long)rand() * rand() % n;":            false,
		"return 1LL * rand() * rand() % n;":                 false,
		"return 1LL * (rand() << 15);":                      false,
		"return abs(rand() * rand()) % n;":                  false,
		"x = rand() * 32768LL + rand();":                    false,
		"x = rand() % 1000000000; // rand() * rand()":       false,
		"#ifdef _WIN32\nx = rand() << 15 | rand();\n#endif": false,
	} {
		j := job{Request: Request{Generator: true}, files: []source{{text: []byte(text)}}}
		if got := j.overflowsWithLongRand(); got != (want && runtime.GOOS != "windows") {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
