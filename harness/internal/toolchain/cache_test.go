package toolchain

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func TestEditsNeverLeaveAStaleBinary(t *testing.T) {
	need(t, "gcc")
	const show = "\nint puts(const char *); int main(void) { puts(WORD); }"
	for name, c := range map[string]struct {
		files  files
		flags  []string
		edited string
	}{
		"nested":        {files{"a.c": `#include "lib/x.h"` + show, "lib/x.h": "#pragma once\n#include \"../lib/x.h\"\n#include \"w.h\"", "lib/w.h": ""}, nil, "lib/w.h"},
		"angle":         {files{"a.c": "#include <testlib.h>" + show, "testlib.h": ""}, nil, "testlib.h"},
		"include path":  {files{"a.c": "#include <w.h>" + show, "inc/w.h": ""}, []string{"-I", "inc"}, "inc/w.h"},
		"newly hidden":  {files{"a.c": `#include "w.h"` + show, "inc/w.h": ""}, []string{"-Iinc"}, "w.h"},
		"macro":         {files{"a.c": "#define H \"w #1 $.h\"\n#include H" + show, "w #1 $.h": ""}, nil, "w #1 $.h"},
		"forced header": {files{"a.c": show, "x.h": `#include "w.h"`, "w.h": ""}, []string{"-include", "x.h"}, "w.h"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for name, text := range c.files {
				if text == "" {
					c.files[name] = `#define WORD "old"`
				}
			}
			r := c.files.request(t, "a.c")
			r.Flags = c.flags
			old := wantOutput(t, r, "old")
			files{c.edited: `#define WORD "new"`}.in(t, r.Dir)
			wantOutput(t, r, "new")
			if got, _ := execute(t, old); got != "old" {
				t.Errorf("the build in use now prints %q", got)
			}
		})
	}
}

func TestRustModuleEdit(t *testing.T) {
	need(t, "rustc")
	t.Parallel()
	r := files{"a.rs": withBOM(`mod x { pub mod w; } fn main() { print!("{}", x::w::WORD); }`)}.request(t, "a.rs")
	for _, word := range []string{"old", "new"} {
		files{"x/w.rs": fmt.Sprintf("pub const WORD: &str = %q;", word)}.in(t, r.Dir)
		wantOutput(t, r, word)
	}
}

func TestIDFollowsTextAndImportsAlone(t *testing.T) {
	id := func(f files, name string) string {
		j := &job{Request: f.request(t, name)}
		j.language, _ = chooseLanguage(j.Request)
		j.files, _ = j.readSources()
		return j.id()
	}
	for extension, c := range map[string][2]string{
		".c": {"#include <w.h>\n", "w.h"}, ".py": {"import os, p.w as w\n", "p/w.py"}, ".rs": {"mod w;\n", "w/mod.rs"},
		".js": {"require('./w')\n", "w.js"}, ".java": {"import p.*;\nclass A { W w; }", "p/W.java"},
	} {
		a, b, text, module := "a"+extension, "b"+extension, c[0], c[1]
		first := id(files{a: text, module: "1"}, a)
		if id(files{b: asUTF16(text), module: "1", "unused" + extension: ""}, b) != first || id(files{a: text, module: "2"}, a) == first {
			t.Errorf("%s: the ID must change with %s, and with nothing else", extension, module)
		}
	}
}

func TestHitLaunchesNothingUntilTheCompilerChanges(t *testing.T) {
	need(t, "gcc")
	needShell(t)
	t.Parallel()
	const wrapper = "#!/bin/sh\nprintf x >>launches\ncase \"$*\" in *gnu17*) exit 1;; esac\nexec gcc \"$@\" "
	r := files{"a.c": "#include <stdio.h>\nint main(void) { printf(\"%ld\", __STDC_VERSION__ + N); }", "cc": wrapper + "-DN=0"}.request(t, "a.c")
	r.Languages = map[string]Language{"c": {Compiler: "./cc"}}
	wantOutput(t, r, "201112")
	before := launches(r)
	if wantOutput(t, r, "201112"); launches(r) != before {
		t.Error("a cache hit launched the compiler")
	}
	files{"cc": wrapper + "-DN=100"}.in(t, r.Dir)
	wantOutput(t, r, "201212")
}

func TestEditDuringABuild(t *testing.T) {
	r := echoing(t, "old")
	r.Languages = standIn(`[ -e edited ] || { touch edited; printf "#!/bin/sh\necho new" >"$1"; }; cp "$1" "$2"`)
	wantOutput(t, r, "new")
	files{"a.fake": "#!/bin/sh\necho old"}.in(t, r.Dir)
	wantOutput(t, r, "old")
}

func TestDamagedEntryIsRebuilt(t *testing.T) {
	r := echoing(t, "hi")
	for _, name := range []string{"program", manifestName} {
		if err := os.Truncate(filepath.Join(filepath.Dir(build(t, r).Args[0]), name), 3); err != nil {
			t.Fatal(err)
		}
		wantOutput(t, r, "hi")
	}
}

func TestUnusableCache(t *testing.T) {
	r := echoing(t, "hi")
	t.Setenv("DUIPAI_CACHE_SIZE", "lots")
	wantError(t, r, false, "DUIPAI_CACHE_SIZE")
	t.Setenv("DUIPAI_CACHE", r.Source)
	wantError(t, r, false, "set DUIPAI_CACHE")
}

// holdBuild is another campaign: it builds, prints the binary's path and waits for its input to end.
func holdBuild(source string) {
	artifact, err := Build(context.Background(), Request{Source: source, Dir: filepath.Dir(source), Languages: counting})
	if err != nil {
		panic(err)
	}
	fmt.Println(artifact.Args[0])
	_, _ = io.ReadAll(os.Stdin)
}

// campaign starts another process that builds and holds a program.
func campaign(t *testing.T, r Request) (binary func() string, end func()) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "TOOLCHAIN_TEST_BUILD="+r.Source)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	end = func() { stdin.Close(); _ = cmd.Wait() }
	t.Cleanup(end)
	return func() string {
		line, err := bufio.NewReader(stdout).ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(line)
	}, end
}

func TestConcurrentBuildsCompileOnce(t *testing.T) {
	r := echoing(t, "hi")
	first, _ := campaign(t, r)
	second, _ := campaign(t, r)
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			artifact, err := Build(t.Context(), r)
			if err == nil {
				_, err = execute(t, artifact)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil || first() != second() || launches(r) != 1 {
		t.Errorf("got %v after %d launches, want one shared build", err, launches(r))
	}
}

func TestEvictionTakesTheLeastRecentlyUsedThatNobodyHolds(t *testing.T) {
	t.Setenv("DUIPAI_CACHE", t.TempDir())
	finished := func(r Request) string {
		binary, end := campaign(t, r)
		defer end()
		return binary()
	}
	binary, _ := campaign(t, echoing(t, "running"))
	running := binary()
	again := echoing(t, "again")
	reused := finished(again)
	old := finished(echoing(t, "old"))
	finished(again)
	dir, _ := cacheDir()
	killed := strings.Repeat("0", 32)
	files{killed + lockSuffix: "", killed + "/tmp/half": "", "notes.lock": ""}.in(t, dir)
	// Remains take no room from whole entries, even when they are the more recent.
	if err := os.Chtimes(filepath.Join(dir, killed+lockSuffix), time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}

	t.Setenv("DUIPAI_CACHE_SIZE", fmt.Sprint(entryOverhead*5/2))
	newest := build(t, echoing(t, "newest")).Args[0]
	for path, kept := range map[string]bool{
		running: true, reused: true, newest: true, filepath.Join(dir, "notes.lock"): true,
		old: false, filepath.Dir(old) + lockSuffix: false, filepath.Join(dir, killed): false,
	} {
		if (stamp(path) != "") != kept {
			t.Errorf("%s: want it kept: %v", path, kept)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	need(b, "g++")
	r := files{"a.cpp": "#include <bits/stdc++.h>\nint main() { std::cout << 1; }"}.request(b, "a.cpp")
	build(b, r)
	b.Run("hit", func(b *testing.B) {
		for b.Loop() {
			build(b, r)
		}
	})
	b.Run("miss", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			r.Flags = []string{fmt.Sprint("-DMISS=", i)}
			build(b, r)
		}
	})
}
