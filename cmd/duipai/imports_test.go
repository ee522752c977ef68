package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/duipai/duipai/"

// mayImport says which of our folders each may import, besides its own. The longest match applies.
var mayImport = map[string][]string{
	"reference":        nil,
	"optimized":        nil,
	"corpus":           nil,
	"gen/internal":     nil,
	"gen":              {"gen/internal"},
	"gen/input":        {"gen", "gen/internal"},
	"gen/spec":         {"gen", "gen/internal"},
	"harness":          {"gen", "corpus", "harness/internal"},
	"harness/internal": {"gen"},
	"harness/catalog":  {"reference", "optimized", "corpus", "gen", "gen/input", "gen/spec", "harness"},
	"harness/program":  {"harness", "gen", "harness/internal"},
	"cmd":              {"reference", "optimized", "corpus", "gen", "gen/input", "gen/spec", "harness", "harness/catalog", "harness/program"},
}

func folderOf(t *testing.T, pkg string) string {
	t.Helper()
	folder := ""
	for known := range mayImport {
		if strings.HasPrefix(pkg+"/", module+known+"/") && len(known) > len(folder) {
			folder = known
		}
	}
	if folder == "" {
		t.Fatalf("%s has no place in the layout", pkg)
	}
	return folder
}

func goList(t *testing.T, system string, args ...string) string {
	t.Helper()
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Env = append(command.Environ(), "GOOS="+system)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestImportsKeepToTheLayout(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		for line := range strings.Lines(goList(t, system, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...")) {
			packages := strings.Fields(line)
			from := folderOf(t, packages[0])
			for _, imported := range packages[1:] {
				if !strings.HasPrefix(imported, module) {
					continue
				}
				if to := folderOf(t, imported); to != from && !slices.Contains(mayImport[from], to) {
					t.Errorf("%s imports %s on %s", packages[0], imported, system)
				}
			}
		}
	}
}

func TestTheLibraryNeedsNoCommandLineLibrary(t *testing.T) {
	needed := goList(t, "linux", "-deps", module+"harness", module+"gen")
	for _, library := range []string{"cobra", "pflag", "go-toml", "x/term", "runewidth"} {
		if strings.Contains(needed, library) {
			t.Errorf("harness or gen needs %s", library)
		}
	}
}
