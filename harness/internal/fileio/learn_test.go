package fileio

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/harness/internal/process"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A script is a shell script with a folder to run in.
type script struct {
	path          string
	files         *Files
	folder        *Folder
	stdin, stdout process.Stream
	output        string // of its last run
}

func newScript(t *testing.T, role Role, text string, watches bool) *script {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || watches && !CanWatch() {
		t.Skip("there is no shell, or it cannot be watched")
	}
	own := t.TempDir()
	s := &script{path: filepath.Join(own, "a.sh"), folder: must(NewFolder(t.TempDir()))}
	for name, text := range map[string]string{"a.sh": text, "primes.txt": "2 3 5\n", "a.in": "old\n"} {
		must(0, os.WriteFile(filepath.Join(own, name), []byte(text), 0o600))
	}
	s.files = must(newFiles(Config{Role: role, Beside: []string{own}, Sources: []string{s.path}, DataLimit: 1 << 20}, watches))
	s.stdin, s.stdout = must(process.NewStream(own)), must(process.NewStream(own))
	t.Cleanup(func() { _, _ = s.stdin.Close(), s.stdout.Close() })
	return s
}

func (s *script) run(plan *Plan, input string) (Result, error) {
	for _, err := range []error{s.folder.Clean(), s.stdin.Set(input), s.stdout.Set(""), plan.Provide(s.folder, input, false)} {
		if err != nil {
			return Result{}, err
		}
	}
	MarkUnread(s.stdin.File)
	command := exec.Command("sh", s.path)
	command.Dir, command.Stdin, command.Stdout = s.folder.Dir, s.stdin.File, s.stdout.File
	succeeded := command.Run() == nil
	s.output = must(s.stdout.Text(0, s.stdout.Size()))
	written, _ := s.folder.Written()
	name, _, err := plan.Output(written, s.output, succeeded)
	if name != "" {
		s.output = string(must(os.ReadFile(filepath.Join(s.folder.Dir, name))))
	}
	return Result{Succeeded: succeeded, Silent: s.output == ""}, err
}

func (s *script) learn(input string) error {
	run := func(plan *Plan, _ time.Duration) (Result, error) { return s.run(plan, input) }
	return s.files.Learn(Job{Folder: s.folder, Stdin: s.stdin.File, Input: input, Run: run})
}

func watchedAndNot(t *testing.T, test func(t *testing.T, watches bool)) {
	t.Run("watched", func(t *testing.T) { test(t, true) })
	t.Run("by its text", func(t *testing.T) { test(t, false) })
}

func TestAPlanServesLaterRuns(t *testing.T) {
	for name, text := range map[string]string{
		"streams":               `cat`,
		"both files":            `cat "a.in" >"a.out"`,
		"a joined name":         `task="cow"; cat $task".in" >$task".out"`,
		"folders":               `cat "../data/in.txt" >"results/out.txt"`,
		"a table":               `grep -q 5 "primes.txt" && cat`,
		"an old sample":         `cat "primes.txt"`,
		"a log":                 `echo noise >"debug.txt"; cat`,
		"debugging on stdout":   `echo noise; cat "input.txt" >"output.txt"`,
		"a file only at home":   `if test -f "a.in"; then echo home; cat "a.in"; else cat; fi`,
		"a name in a comment":   "# \"/home/me/in.txt\"\ncat",
		"a table it never uses": `false && cat "primes.txt"; cat "a.in"`,
	} {
		t.Run(name, func(t *testing.T) {
			watchedAndNot(t, func(t *testing.T, watches bool) {
				s := newScript(t, Solver, text, watches)
				if err := s.learn("first\n"); err != nil || s.output != "first\n" || !s.files.Plan().Learnt() {
					t.Fatalf("while learning it gave %q, %v", s.output, err)
				}
				if _, err := s.run(s.files.Plan(), "second\n"); err != nil || s.output != "second\n" || s.files.Unread(s.files.Plan(), s.stdin.File) {
					t.Errorf("afterwards it gave %q, %v", s.output, err)
				}
			})
		})
	}
}

func TestFilesThatCannotWork(t *testing.T) {
	for want, c := range map[string]struct {
		role Role
		text string
	}{
		"opens /no/such/in.txt, which all workers would share":  {Solver, `cat "/no/such/in.txt"`},
		"opens /no/such/out.txt, which all workers would share": {Solver, `cat | tee "/no/such/out.txt" >/dev/null; true`},
		"name one as its output file":                           {Generator, `echo 1 >x; echo 2 >y`},
	} {
		t.Run(want, func(t *testing.T) {
			watchedAndNot(t, func(t *testing.T, watches bool) {
				if err := newScript(t, c.role, c.text, watches).learn("input\n"); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}

func TestACheckerMayNotReadAFixedName(t *testing.T) {
	err := newScript(t, Checker, `cat "user.out"`, true).learn("")
	if err == nil || !strings.Contains(err.Error(), "a checker gets the output") {
		t.Errorf("got %v", err)
	}
}

func TestAGeneratorsFileIsItsOutput(t *testing.T) {
	watchedAndNot(t, func(t *testing.T, watches bool) {
		s := newScript(t, Generator, `echo 7 >"a.in"; echo 14 >"a.ans"; echo done`, watches)
		if err := s.learn(""); err != nil || s.output != "7\n" {
			t.Errorf("got %q, %v", s.output, err)
		}
	})
}

func TestADoubtIsLookedIntoEverMoreRarely(t *testing.T) {
	files, looks := must(New(Config{})), 0
	for range 1000 {
		if files.Doubt("silent", files.Plan()) {
			looks++
			files.Dismiss("silent", files.Plan())
		}
	}
	if looks != 4 || !files.Doubt("crashed", files.Plan()) {
		t.Errorf("it looked %d times, or not into another kind", looks)
	}
}
