package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("DUIPAI_PRECOMPILE", "0") // its build would outlive the tests
	testscript.Main(m, map[string]func(){"duipai": main})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func runScripts(t *testing.T, folder string) {
	t.Helper()
	absolute, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonField, "needs": needs, "paste": paste, "windows": saveAsOnWindows,
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", absolute)
			// Toolchain managers live under the real home, and the build cache saves each script its compiles.
			for _, name := range []string{"HOME", "DUIPAI_CACHE", "DUIPAI_PRECOMPILE", "XDG_CACHE_HOME", "GOCACHE", "LocalAppData", "PYENV_ROOT"} {
				if value := os.Getenv(name); value != "" {
					env.Setenv(name, value)
				}
			}
			env.Values["t"] = env.T()
			return nil
		},
	})
}

// needs PROGRAM... skips a script if a program is missing, except in CI.
func needs(ts *testscript.TestScript, _ bool, programs []string) {
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil && os.Getenv("CI") == "true" {
			ts.Fatalf("%v", err)
		} else if err != nil {
			ts.Value("t").(testscript.T).Skip(err)
		}
	}
}

// paste STATUS gives a shell the command that the last report printed.
func paste(ts *testscript.TestScript, _ bool, args []string) {
	command := regexp.MustCompile(`(?m)^\s*repeat:? +(duipai .*)$`).FindStringSubmatch(ts.ReadFile("stdout"))
	if command == nil {
		ts.Fatalf("the report has no command that repeats it")
	}
	exits(ts, false, []string{args[0], "sh", "-c", command[1]})
}

// exits STATUS COMMAND... runs a command and wants that exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// json PATH VALUE wants stdout to be one document with that value, such as: json campaigns.0.seed 7.
func jsonField(ts *testscript.TestScript, negated bool, args []string) {
	var value any
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout")))
	decoder.UseNumber()
	if ts.Check(decoder.Decode(&value)); decoder.More() {
		ts.Fatalf("stdout goes on after the document")
	}
	for key := range strings.SplitSeq(args[0], ".") {
		if i, err := strconv.Atoi(key); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[key]
		}
	}
	if got := strings.ReplaceAll(fmt.Sprint(value), "\n", "/"); (got == args[1]) == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

// windows FILE saves a file again as Windows PowerShell would: UTF-16, with a BOM and CRLF.
func saveAsOnWindows(ts *testscript.TestScript, _ bool, args []string) {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n"))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
