package toolchain

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
)

const awkward = `a 'b' 题é $c #d`

func TestMain(m *testing.M) {
	if source := os.Getenv("TOOLCHAIN_TEST_BUILD"); source != "" {
		holdBuild(source)
		return
	}
	cache, err := os.MkdirTemp("", awkward)
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	os.Setenv("DUIPAI_CACHE", cache)
	os.Setenv("DUIPAI_PRECOMPILE", "0")
	m.Run()
}

func need(t testing.TB, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			if os.Getenv("CI") == "true" {
				t.Fatalf("%s is not installed", tool)
			}
			t.Skipf("%s is not installed", tool)
		}
	}
}

func needShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in compiler is a shell script")
	}
}

type files map[string]string

func (f files) in(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		if err := writeFile(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// request writes the files to a folder with an awkward name, and asks for one of them.
func (f files) request(t testing.TB, name string) Request {
	t.Helper()
	dir := f.in(t, filepath.Join(t.TempDir(), awkward))
	return Request{Source: filepath.Join(dir, name), Dir: dir}
}

func build(t testing.TB, r Request) Artifact {
	t.Helper()
	artifact, err := Build(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return artifact
}

func execute(t *testing.T, a Artifact) (string, error) {
	cmd := exec.CommandContext(t.Context(), a.Args[0], a.Args[1:]...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), a.Env...)
	output, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

func wantOutput(t *testing.T, r Request, want string) Artifact {
	t.Helper()
	artifact := build(t, r)
	if got, err := execute(t, artifact); got != want || err != nil {
		t.Fatalf("%s printed %q (%v), want %q", r.Source, got, err, want)
	}
	return artifact
}

func wantError(t *testing.T, r Request, compileError bool, parts ...string) {
	t.Helper()
	_, err := Build(t.Context(), r)
	if _, is := errors.AsType[*CompileError](err); err == nil || is != compileError {
		t.Fatalf("got the error %v; want a CompileError: %v", err, compileError)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error does not mention %q: %v", part, err)
		}
	}
}

func crlf(text string) string    { return strings.ReplaceAll(text, "\n", "\r\n") }
func withBOM(text string) string { return "\ufeff" + crlf(text) }

func asUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(withBOM(text))) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

// standIn is a language whose compiler is a script that gets the source and the binary.
func standIn(script string) map[string]Language {
	return map[string]Language{"fake": {Extensions: []string{".fake"}, Compile: fmt.Sprintf("sh -c '%s' sh {source} {binary}", script)}}
}

// counting copies the source, and adds a byte to the file "launches" each time.
var counting = standIn(`printf x >>launches; cp "$1" "$2"`)

func launches(r Request) int {
	marks, _ := os.ReadFile(filepath.Join(r.Dir, "launches"))
	return len(marks)
}

func echoing(t *testing.T, word string) Request {
	t.Helper()
	needShell(t)
	r := files{"a.fake": "#!/bin/sh\necho " + word}.request(t, "a.fake")
	r.Languages = counting
	return r
}
