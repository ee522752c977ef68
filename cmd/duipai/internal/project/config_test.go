package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func load(args ...string) (Project, error) {
	flags := Defaults()
	projects, _, err := Load(Request{Purpose: ToRun, Args: args, Flags: flags, Keys: slices.Collect(maps.Keys(fieldIndices()))})
	if err != nil {
		return Project{}, err
	}
	return projects[0], nil
}

func TestValuesMayHaveQuotesOrNone(t *testing.T) {
	write(t, ConfigName+`=
candidate = "cat"
name = 1234
seed = "7"
cases = 1e6
size = 1_000
time-limit = 1.5
duration = "3"
sanitize = "true"
full = true
float-tolerance = "1e-6"
memory-limit = 268435456
`)
	p, err := load()
	o := p.Options
	if err != nil || p.Name != "1234" || o.Seed != 7 || o.Cases != 1e6 || o.MaxSize != 1000 || o.TimeLimit != 1500*time.Millisecond ||
		o.Duration != 3*time.Second || !o.Full || !p.Workspace.Sanitize || p.Comparison.Tolerance != 1e-6 || p.Workspace.MemoryLimit != 256<<20 {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestMistakesInTheConfigAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`cases = -1`:                         "cases = -1: it must be a whole number",
		`time-limit = "soon"`:                "time-limit = soon: it must be a number of seconds",
		`reference = ["a", "b"]`:             "reference takes one value",
		"[lang.cpp]\nflags = []":             `unknown key "lang"; did you mean language?`,
		"[language.cpp]\nflag = []":          `unknown key "flag" in [language.cpp]; did you mean flags?`,
		"[program.sol.cpp]\nflags = []":      "a name with a dot needs quotes",
		"[language.cpp]\nflags = \"'a\"":     "language.cpp.flags must be a list of strings",
		"[language.cpp]\ncompiler = [\"a\"]": "only flags and extensions are lists",
		`language = "cpp"`:                   "language must be tables",
	} {
		t.Run(text, func(t *testing.T) {
			write(t, ConfigName+"="+text)
			if _, err := load(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		})
	}
}

func TestOuterConfigsSayHowToBuild(t *testing.T) {
	write(t,
		"contest/"+ConfigName+"=candidate = 'x'\ninclude = 'lib'\n[language.cpp]\nflags = ['-Iacl']",
		"contest/A/"+ConfigName+"=define = ['LOCAL']\ninclude = ['own']",
	)
	here, _ := os.Getwd()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, here)
	}
	user, _ := os.UserConfigDir()
	_ = os.MkdirAll(filepath.Join(user, "duipai"), 0o777)
	if err := os.WriteFile(filepath.Join(user, "duipai", ConfigName), []byte("[language.cpp]\ncompiler = 'clang++'\nflags = '-O0'"), 0o666); err != nil {
		t.Fatal(err)
	}
	p, err := load("contest/A")
	include := func(dir string) string { return "-I" + filepath.Join(here, "contest", dir) }
	cpp := p.Workspace.Languages["cpp"]
	if err != nil || len(p.Programs) > 0 || cpp.Compiler != "clang++" || !slices.Equal(cpp.Flags, []string{include("acl")}) ||
		!slices.Equal(p.Workspace.CFlags, []string{include("A/own"), include("lib"), "-DLOCAL"}) {
		t.Errorf("got %+v, %v", p, err)
	}
}
