package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
)

var root = filepath.Join("..", "..")

// readerFiles are what the docs take the reader to have, besides docs/examples/cpp.
const readerFiles = `
-- brute.py --
input()
a = list(map(int, input().split()))
longest = []
for x in a:
    longest.append(1 + max([k for y, k in zip(a, longest) if y < x], default=0))
print(max(longest))
-- my.cpp --
extern "C" int puts(const char*);
int main() { puts("1"); }
-- in.spec --
n:1..2e5
a[n]:-1e9..1e9
-- big.in --
4
5 7 7 1
-- shards/0/sol/a.in --
1
-- contest/data/b.in --
2
-- ../laptop/corpus/sol/c.in --
3
`

// manual returns the text of each page, by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

func fenced(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func readerFolder(t *testing.T) string {
	t.Helper()
	for _, tool := range []string{"g++", "python3"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "true" {
			t.Skip(err)
		}
	}
	dir := filepath.Join(t.TempDir(), "work")
	err := errors.Join(
		os.CopyFS(dir, os.DirFS(filepath.Join(root, "docs", "examples", "cpp"))), os.Remove(filepath.Join(dir, "brute.cpp")),
		os.CopyFS(filepath.Join(dir, "docs", "examples"), os.DirFS(filepath.Join(root, "docs", "examples"))),
	)
	for _, file := range txtar.Parse([]byte(readerFiles)).Files {
		path := filepath.Join(dir, file.Name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.Data, 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func runIn(dir string, words []string) (output string, status int) {
	command := exec.Command("duipai", words...)
	command.Dir = dir
	printed, _ := command.CombinedOutput()
	return string(printed), command.ProcessState.ExitCode()
}

// The recipes for schedulers are whole scripts, and have a test of their own.
func TestTheManualsCommandsRun(t *testing.T) {
	simpleCommand := regexp.MustCompile(`(?m)^(?:duipai|go run \./cmd/duipai) ([^#&|$\n]*)(?:#.*)?$`)
	commands := map[string]bool{}
	for _, page := range manual(t) {
		for _, match := range simpleCommand.FindAllStringSubmatch(strings.Join(fenced(page, "sh"), ""), -1) {
			commands[strings.TrimSpace(match[1])] = true
		}
	}
	if len(commands) < 10 {
		t.Fatalf("found only %v", commands)
	}
	for command := range commands {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			words, err := shellquote.Split(command)
			if err != nil {
				t.Fatal(err)
			}
			if words[0] == "run" {
				words = append(words, "-n", "30", "--seed", "1")
			}
			dir := readerFolder(t)
			if !strings.Contains(command, "my.cpp") { // it would be a second candidate
				_ = os.Remove(filepath.Join(dir, "my.cpp"))
			}
			output, status := runIn(dir, words)
			if status != 0 && (status != 1 || !strings.Contains(output, "wrong-answer")) {
				t.Errorf("exit status %d:\n%s", status, output)
			}
		})
	}
}

func TestTheReadmeShowsRealOutput(t *testing.T) {
	session := fenced(manual(t)[filepath.Join(root, "README.md")], "console")[0]
	command, want, _ := strings.Cut(strings.TrimPrefix(session, "$ duipai "), "\n")
	got, _ := runIn(readerFolder(t), strings.Fields(command))
	// Which case fails first, and so the work done on it, depends on the C library.
	varies := regexp.MustCompile(`on case \d+|down from \d+ in \d+ runs`)
	if varies.ReplaceAllString(filepath.ToSlash(got), "") != varies.ReplaceAllString(want, "") {
		t.Errorf("the README has\n%s\nbut it prints\n%s", want, got)
	}
}

func TestTheManualsConfigurationsAreRead(t *testing.T) {
	for path, page := range manual(t) {
		for _, config := range fenced(page, "toml") {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, project.ConfigName), []byte(config), 0o666); err != nil {
				t.Fatal(err)
			}
			request := project.Request{Purpose: project.ToRun, Args: []string{dir}, Flags: project.Defaults(), Keys: flagNames(runCommand().Flags(), "")}
			if _, _, err := project.Load(request); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestTheManualsLinksLead(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	for path, page := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
