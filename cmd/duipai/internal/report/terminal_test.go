package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duipai/duipai/harness"
)

func printed(t *testing.T, c Campaign) string {
	t.Helper()
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	terminal := NewTerminal(out)
	terminal.Status("a", "running")
	terminal.Campaign(c)
	text, err := os.ReadFile(out.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wrongAnswer(input, expected, got, stderr string) Campaign {
	c := Campaign{Name: "a", Repeats: [][]string{{"duipai", "replay"}}, Outputs: []string{"x.got"}}
	c.Failures = []failure{{
		Outcome:   harness.Outcome[string]{Verdict: harness.WrongAnswer, Output: got, Stderr: stderr, Detail: stderr},
		Candidate: "sol", Input: input, Original: input, Expected: expected, Answered: true, ValidBy: "spec", Path: "x.in",
	}}
	return c
}

func TestALongFailureFitsOneScreen(t *testing.T) {
	var long string
	for row := range 500 { // with no run that would fold
		long += strings.Repeat("12 34 ", 250) + strings.Repeat("5", row%7) + "\n"
	}
	text := printed(t, wrongAnswer(long, long+"7\n", long+"8\n", long+"the end"))
	shown := strings.Split(strings.TrimSpace(text), "\n")
	if len(shown) > 40 || slices.ContainsFunc(shown, func(line string) bool { return len(line) > 250 }) {
		t.Errorf("it does not fit:\n%s", text)
	}
	for _, want := range []string{"whole in x.in", "whole in x.got", "\n  7\n", "\n  8\n  ^\n", "  the end\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestTheGeneratorsOwnInputIsShown(t *testing.T) {
	c := wrongAnswer(")(\n", "1", "2", "")
	c.Failures[0].Generated = new("()()\n")
	if text := printed(t, c); !strings.Contains(text, "that the generator prints (5 bytes):\n  ()()\n") {
		t.Errorf("got %s", text)
	}
}

func TestOutputStaysText(t *testing.T) {
	const hostile = "\x1b[2J\a\r\u202e\u009b\xff"
	text := printed(t, wrongAnswer(hostile, "1", hostile, hostile))
	if strings.ContainsAny(text, "\x1b\a\r\u202e\u009b\ufffd") || !strings.Contains(text, `\x1b[2J`) {
		t.Errorf("got %q", text)
	}
}

func TestAPassSaysWhenAnswersAreAlike(t *testing.T) {
	c := Campaign{Name: "a", Command: "run"}
	c.Cases, c.Distinct, c.Elapsed, c.Sizes, c.SameAnswers = 50, 40, time.Second, make([]int, 50), 0.98
	if text := printed(t, c); !strings.Contains(text, "40 distinct") || !strings.Contains(text, "nearly all answers were the same (98%)") {
		t.Errorf("got %s", text)
	}
}

func TestTheCaretIsUnderTheDifference(t *testing.T) {
	for _, c := range []struct {
		text  string
		focus int
		want  string
	}{
		{"1 2 3\n", 2, "1 2 3|  ^"},
		{"对拍 x\n", 7, "对拍 x|     ^"},
		{"", 0, "|^"},
		{"1\n", 1, "1| ^"},
		{"a\nb\nc\nd\ne\nf\n", 8, "d|e|^|f"},
		{strings.Repeat("ab", 20) + "X" + strings.Repeat("cd", 20), 40, "…babababab" + "Xcdcdcdcd…|          ^"},
	} {
		shown, _, _ := window{rows: 3, columns: 20, focus: c.focus, caret: true}.show(c.text)
		if got := strings.Join(shown, "|"); got != c.want {
			t.Errorf("%q at %d: got %q, want %q", c.text, c.focus, got, c.want)
		}
	}
}

func TestAShellReadsACommandBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("commands are quoted for PowerShell here")
	}
	words := []string{"a b", "it's", "$(false)", "`false`", "#x", "~", "*", `\`, "", "对拍.cpp", "a;b", "!!", "{a,b}"}
	output, err := exec.Command("sh", "-c", Command(append([]string{"printf", `%s\n`}, words...))).Output()
	if want := strings.Join(words, "\n") + "\n"; err != nil || string(output) != want {
		t.Errorf("got %q, %v", output, err)
	}
}
