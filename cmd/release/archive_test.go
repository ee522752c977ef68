//go:build slow

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestSlowArchiveRunsOnItsOwn(t *testing.T) {
	host, out := runtime.GOOS+"/"+runtime.GOARCH, t.TempDir()
	if !slices.Contains(allTargets, host) {
		t.Skip("there is no archive for", host)
	}
	t.Chdir(filepath.Join("..", ".."))
	checkout := must(os.Getwd())
	if err := release("v1.2.3", []string{host}, out); err != nil {
		t.Fatal(err)
	}

	t.Chdir(out)
	folder := "duipai_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	archive := must(filepath.Glob(folder + ".*"))[0]
	want := fmt.Sprintf("%x  %s\n", sha256.Sum256(must(os.ReadFile(archive))), archive)
	if got := string(must(os.ReadFile("duipai_v1.2.3_checksums.txt"))); got != want {
		t.Errorf("the checksums are %q, want %q", got, want)
	}
	must(output(exec.Command("tar", "-xf", archive)))
	for _, name := range []string{"README.md", "docs/cli.md", "docs/examples/cpp/sol.cpp", "licences/github.com/spf13/cobra/LICENSE.txt"} {
		must(os.Stat(filepath.Join(folder, name)))
	}

	program := must(exec.LookPath(filepath.Join(out, folder, "duipai")))
	if bytes.Contains(must(os.ReadFile(program)), []byte(filepath.ToSlash(filepath.Join(checkout, "cmd", "duipai", "main.go")))) {
		t.Error("the program holds the path of the checkout")
	}
	if version := must(output(exec.Command(program, "version"))); !strings.HasPrefix(version, "duipai v1.2.3 ") {
		t.Errorf("the version is %q", version)
	}
	must(output(exec.Command(program, "run", "all", "-n", "50", "--seed", "1")))
}
