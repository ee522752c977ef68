package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAZipHoldsItsMembers(t *testing.T) {
	archive := must(zipFile("top", []member{{"main.go", "docs/a.txt", 0o644}}))
	got := must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))), "top/docs/a.txt"))
	if !bytes.Equal(got, must(os.ReadFile("main.go"))) {
		t.Errorf("got %q", got)
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	refused := func(version, target, cause string) {
		t.Helper()
		if err := release(version, []string{target}, t.TempDir()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	refused("v1", "linux/amd64", "top of the repository")
	t.Chdir(filepath.Join("..", ".."))
	refused("../v 1", "linux/amd64", "only letters")
	refused("v1", "linux", "not one of")
}
