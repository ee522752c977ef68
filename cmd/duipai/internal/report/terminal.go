package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
)

// Terminal tells a person what campaigns do and find.
type Terminal struct{ out *os.File }

// NewTerminal returns a Terminal that writes to out.
func NewTerminal(out *os.File) *Terminal { return &Terminal{out} }

func (t *Terminal) printf(format string, args ...any) {
	fmt.Fprintln(t.out, Line(fmt.Sprintf(format, args...)))
}

// Seed prints the seed, before anything else.
func (t *Terminal) Seed(seed uint64) { t.printf("seed %d", seed) }

// Picked tells of the flags that were taken from the usual file names.
func (t *Terminal) Picked(flags []string) {
	if len(flags) > 0 {
		t.printf("picked %s", strings.Join(flags, " "))
	}
}

// Remark tells how a campaign is set up. It may be called at any time, from any goroutine.
func (t *Terminal) Remark(campaign, remark string) { t.printf("%s: %s", campaign, remark) }

// Judged prints the line of one case.
func (t *Terminal) Judged(j harness.Judgement) {
	verdict := cmp.Or(string(j.Verdict), "ok")
	if j.Discarded {
		verdict = "discarded"
	}
	t.printf("%s: %s %v", cmp.Or(j.Path, fmt.Sprint("case ", j.Index)), verdict, j.Took)
}

// Campaign prints a campaign's result.
func (t *Terminal) Campaign(c Campaign) {
	for _, warning := range c.Warnings {
		t.printf("%s: warning: %s", c.Name, warning)
	}
	for i, f := range c.Failures {
		t.printf("FAIL %s: %s: %s: %s", c.Name, f.Candidate, f.Verdict, f.Detail)
		t.failure(f)
		t.printf("repeat: %s", shellquote.Join(c.Repeats[i]...))
	}
	switch {
	case errors.Is(c.Err, context.Canceled):
		t.printf("%s: interrupted after %d cases", c.Name, c.Cases)
	case c.Err != nil:
		if c.Unjudged != nil {
			t.failure(*c.Unjudged)
		}
		Error(os.Stderr, c.Err)
	case len(c.Failures) == 0:
		t.printf("ok   %s: %d cases, %d distinct, %d discarded, %d saved ones replayed, in %.2fs",
			c.Name, c.Cases, c.Distinct, c.Discarded, c.Replayed, c.Elapsed.Seconds())
	}
}

func (t *Terminal) failure(f failure) {
	t.block("input", f.Input)
	t.block("expected", f.Expected)
	t.block("got", f.Output)
	t.block("stderr", f.Stderr)
	for _, note := range f.Notes {
		t.printf("note: %s", note)
	}
	t.printf("valid by: %s", f.ValidBy)
	if f.Path != "" {
		t.printf("saved: %s", f.Path)
	}
}

// Saved prints a case from the corpus.
func (t *Terminal) Saved(path string, c corpus.Case) {
	t.printf("%s", strings.TrimSpace(strings.Join([]string{path, c.Notes.Candidate, c.Notes.Verdict, c.Notes.Detail}, "  ")))
	t.block("input", c.Input)
	t.block("answer", c.Answer)
}

func (t *Terminal) block(title, text string) {
	if text != "" {
		fmt.Fprintf(t.out, "%s:\n  %s\n", title, strings.Join(lines(text), "\n  "))
	}
}
