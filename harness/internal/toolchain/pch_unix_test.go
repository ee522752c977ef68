//go:build unix

package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOnlyCommentsMayPrecedeTheHeader(t *testing.T) {
	for before, want := range map[string]bool{
		"": true, "\r\n  ": true, "// \xc4\xe3 a\\b \r\n//\n/* x\n * y **/ ": true,
		"#define _GLIBCXX_DEBUG\n": false, "#define int long long\n": false, "#pragma GCC optimize(3)\n": false, "#include \"a.h\"\n": false,
		"/* a */ #define A /* b */\n": false, "// joined \\ \n": false, "// a\r#define A\n": false, "/* *\\\n/ #define A /* */\n": false, "//": false,
	} {
		if got := startsWithHeader([]byte(before + "#include <bits/stdc++.h>\n")); got != want {
			t.Errorf("after %q: got %v", before, got)
		}
	}
}

func TestFlagsThatMatterToTheHeader(t *testing.T) {
	o, understood := sortFlags(strings.Fields("-O2 -static -D A -l m -Wl,-z,now b.cpp -I lib -fsanitize=address"))
	if !understood || !slices.Equal(o.flags, []string{"-O2", "-DA", "-fsanitize=address"}) || !slices.Contains(o.dirs, "lib") {
		t.Errorf("got %+v, %v", o, understood)
	}
	for _, flag := range []string{"-include", "-imacros", "@more", "-Wp,-DA", "-nostdinc++", "--sysroot=x", "-B."} {
		if _, understood := sortFlags([]string{flag}); understood {
			t.Errorf("%s may change the header", flag)
		}
	}
}

// precompiling returns a fresh cache, and a request whose compiler is g++ behind a script.
// That notes which headers are opened, and has a bits/stdc++.h that is quick to compile.
func precompiling(t *testing.T, beforeHeaderBuild string) (cache string, r Request) {
	need(t, "g++")
	cache = filepath.Join(t.TempDir(), awkward, "builds")
	t.Setenv("DUIPAI_CACHE", filepath.Dir(cache))
	t.Setenv("DUIPAI_PRECOMPILE", "")
	system := files{
		"bits/stdc++.h": "#include <cstdio>\n#include <word>\n",
		"word":          "#undef WORD\n#ifdef _GLIBCXX_DEBUG\n#define WORD \"debug\"\n#else\n#define WORD \"system\"\n#endif\n",
	}.in(t, t.TempDir())
	t.Setenv("SYSTEM", system)
	r = files{"cxx": `#!/bin/sh
case "$*" in *c++-header*) printf x >>launches; ` + beforeHeaderBuild + `;; *-MD*) exec 2>opened; set -- -H "$@";; esac
exec g++ "$@" -isystem "$SYSTEM"`}.request(t, "a.cpp")
	r.Languages = map[string]Language{"cpp": {Compiler: filepath.Join(r.Dir, "cxx")}}
	t.Cleanup(func() { awaitHeader(t, cache) })
	return cache, r
}

func awaitHeader(t *testing.T, cache string) {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(lockPoll) {
		if lock, err := heritableLock(filepath.Join(cache, headerBuildLock)); err == nil {
			lock.Close()
			return
		}
	}
	t.Fatal("the header's build did not end")
}

var edits int

// edit writes a new program, checks what it prints and reports whether GCC used a precompiled header.
func edit(t *testing.T, r Request, before, want string) bool {
	t.Helper()
	edits++
	include := "#include <bits/stdc++.h>\n"
	files{"a.cpp": fmt.Sprint(before, include, include, "int main() { std::puts(WORD); } // ", edits)}.in(t, r.Dir)
	wantOutput(t, r, want)
	opened, _ := os.ReadFile(filepath.Join(r.Dir, "opened"))
	return strings.HasPrefix(string(opened), "! ")
}

func inCache(cache, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(cache, "*", pattern))
	return paths
}

func TestPrecompiledHeaderIsUsedAndChangesNoMeaning(t *testing.T) {
	cache, r := precompiling(t, ":")
	r.Flags = []string{"-Ilib"}
	edit(t, r, "", "system")
	awaitHeader(t, cache)
	if !edit(t, r, "// comment\n", "system") {
		t.Fatal("the header was not used")
	}
	edit(t, r, "#define _GLIBCXX_DEBUG\n", "debug")
	for _, name := range []string{"word", "bits/stdc++.h"} {
		files{"lib/" + name: "#include <cstdio>\n#define WORD \"local\"\n"}.in(t, r.Dir)
		edit(t, r, "", "local")
		os.RemoveAll(filepath.Join(r.Dir, "lib"))
	}
	if !edit(t, r, "", "system") || launches(r) != 1 {
		t.Fatalf("the header was lost, or built %d times", launches(r))
	}
	files{"word": "#define WORD \"upgraded\"\n"}.in(t, os.Getenv("SYSTEM"))
	wantOutput(t, r, "upgraded")
	awaitHeader(t, cache)
	if !edit(t, r, "", "upgraded") {
		t.Fatal("the header was not rebuilt")
	}
	if err := os.Truncate(inCache(cache, precompiled)[0], 100_000); err != nil {
		t.Fatal(err)
	}
	edit(t, r, "", "upgraded")
}

func TestSanitizedBuildsHaveTheirOwnHeader(t *testing.T) {
	cache, r := precompiling(t, ":")
	for _, r.Sanitize = range []bool{false, true} {
		edit(t, r, "", "system")
		awaitHeader(t, cache)
	}
	if !edit(t, r, "", "system") || len(inCache(cache, precompiled)) != 2 {
		t.Fatalf("the header was not used; the cache has %q", inCache(cache, precompiled))
	}
}

func TestStuckHeaderBuildHoldsUpNothingAndLeavesNothing(t *testing.T) {
	defer func(limit time.Duration) { headerTimeLimit = limit }(headerTimeLimit)
	headerTimeLimit = time.Second
	cache, r := precompiling(t, `echo half >"$TMPDIR/header"; sleep 100`)
	edit(t, r, "", "system")
	awaitHeader(t, cache)
	edit(t, r, "", "system")
	awaitHeader(t, cache)
	if left := append(inCache(cache, "tmp"), inCache(cache, precompiled)...); len(left) > 0 || launches(r) != 1 {
		t.Fatalf("%d builds left %q", launches(r), left)
	}
}

func TestNoHeaderBuildBesideAnotherOrInASmallCache(t *testing.T) {
	cache, r := precompiling(t, ":")
	t.Setenv("DUIPAI_CACHE_SIZE", "100MB")
	edit(t, r, "", "system")
	t.Setenv("DUIPAI_CACHE_SIZE", "")
	other, err := heritableLock(filepath.Join(cache, headerBuildLock))
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	edit(t, r, "", "system")
	if started := inCache(cache, "source.h"); len(started) > 0 {
		t.Fatalf("a build was started: %q", started)
	}
}
