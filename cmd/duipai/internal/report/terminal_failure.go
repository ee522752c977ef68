package report

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
	"github.com/duipai/duipai/harness"
)

const (
	outputRows    = 3
	generatedRows = 8
	stderrRows    = 4
	exchangeRows  = 10
	largeInput    = 200 // bytes
	leastInput    = 4   // rows, however small the terminal
	unmarked      = -1
	blockIndent   = "  "
	detailScreens = 2 // widths of the screen that a cause may take
)

var vouchers = map[string]string{
	"problem": "valid by the problem's rules", "spec": "valid by the spec",
	"validator": "accepted by the validator", "generator": "made by the generator", "sample": "a sample", "": "not known to be valid",
}

func (t *Terminal) failure(c *Campaign, i int) []string {
	f := &c.Failures[i]
	headline := fmt.Sprintf(" %s: %s from %s", c.Name, f.Verdict, f.Candidate)
	if f.Origin != nil {
		headline += fmt.Sprint(", on case ", f.Origin.Index)
	}
	if f.Flaky {
		headline += " (flaky)"
	}
	columns, _ := t.size()
	head := []string{t.paint(red, "FAIL") + t.paint(bold, Line(headline)), "     " + runewidth.Truncate(Line(f.Detail), detailScreens*columns-6, "…")}

	if f.Finding != "" && f.Finding != f.Detail {
		head = append(head, "     "+runewidth.Truncate(Line(f.Finding), detailScreens*columns-6, "…"))
	}

	inExpected, inGot := unmarked, unmarked
	if f.Verdict == harness.WrongAnswer && f.Answered && !c.Checked {
		if e, g, differ := c.Comparison.FirstDifference(f.Expected, f.Output); differ {
			inExpected, inGot = e, g
		}
	}
	var rest []string
	if f.Answered {
		rest = t.excerpt("expected", f.Expected, savedAnswer(f), window{rows: outputRows, focus: inExpected})
	}
	if f.Exchange != "" {
		rest = t.excerpt("exchange (> solver, < interactor)", f.Exchange, c.Outputs[i], window{rows: exchangeRows, focus: unmarked, tail: true})
	} else if f.Verdict == harness.WrongAnswer {
		rest = append(rest, t.excerpt("got", f.Output, c.Outputs[i], window{rows: outputRows, focus: inGot, caret: true})...)
	}
	rest = slices.Concat(rest, t.generated(f), t.sizes(c, f), t.closing(f), []string{t.label("repeat") + Command(c.Repeats[i])})
	return t.aroundInput(head, f, rest)
}

// sizes says of a large failure how large it is, and what smaller inputs did.
func (t *Terminal) sizes(c *Campaign, f *failure) (report []string) {
	if f.Growth != nil {
		var safe []string
		for _, line := range Growth(f) {
			safe = append(safe, Line(line))
		}
		return t.block("time on inputs of this shape", safe)
	}
	if f.Sizes == nil || len(f.Input) < largeInput {
		return nil
	}
	report = []string{t.label("size") + Line(Sizes(f.Sizes))}
	for _, line := range c.reached() {
		report = append(report, t.label("passed")+"other inputs, "+Line(line))
	}
	return report
}

// generated shows an input that is legal even if the spec allows too much.
func (t *Terminal) generated(f *failure) []string {
	if f.Generated == nil {
		return nil
	}
	title := fmt.Sprintf("smallest failing input that the generator prints (%s)", count(len(*f.Generated), "byte"))
	return t.excerpt(title, *f.Generated, "", window{rows: generatedRows, focus: unmarked})
}

func (t *Terminal) unjudged(c *Campaign) []string {
	head := []string{t.paint(yellow, "ERROR") + safef(" %s: this input could not be judged", c.Name)}
	return t.aroundInput(head, c.Unjudged, t.closing(c.Unjudged))
}

// aroundInput gives the input the rows that the rest leaves on the screen.
func (t *Terminal) aroundInput(head []string, f *failure, rest []string) []string {
	const spare = 4 // the input's title, the next prompt, and lines that wrap
	_, rows := t.size()
	title := fmt.Sprintf("input (%s", count(len(f.Input), "byte"))
	if len(f.Input) < len(f.Original) {
		title += fmt.Sprintf(", down from %d in %s", len(f.Original), count(f.ShrinkRuns, "run"))
	} else if f.Input != f.Original {
		title += ", simplified in " + count(f.ShrinkRuns, "run")
	}
	if voucher := vouchers[f.ValidBy]; f.Origin != nil || f.ValidBy != "generator" {
		title += "; " + voucher
	} else {
		title += "; from the corpus, where only its generator vouched for it"
	}
	input := t.excerpt(title+")", Fold(f.Input), f.Path, window{rows: max(leastInput, rows-len(head)-len(rest)-spare), focus: unmarked})
	return slices.Concat(head, input, rest)
}

func (t *Terminal) closing(f *failure) (report []string) {
	if f.Sanitized {
		report = append(report, t.label("note")+"the sanitizers found this, on an input with no answer to compare")
	}
	if stderr := ownStderr(f); stderr != "" {
		report = append(report, t.excerpt("stderr", stderr, "", window{rows: stderrRows, focus: unmarked, tail: true})...)
	}
	for _, note := range f.Notes {
		report = append(report, t.label("note")+Line(note))
	}
	if f.Path != "" {
		report = append(report, t.label("saved")+Line(f.Path))
	}
	return report
}

var sanitizerReport = lazy.Regexp(`(?m)^(?:.*: runtime error: |AddressSanitizer:|={20}|==\d+==| +#\d+ 0x)`)

// ownStderr leaves out a sanitizer's trace, once the user's line has been taken from it.
func ownStderr(f *failure) string {
	stderr := f.Stderr
	if at := sanitizerReport().FindStringIndex(stderr); at != nil && (f.Finding != "" || f.Sanitized) {
		stderr = strings.TrimSuffix(stderr[:at[0]], "...\n")
	}
	return strings.TrimRight(stderr, " \r\n")
}

func savedAnswer(f *failure) string {
	for _, extension := range []string{".ans", ".out"} {
		path := strings.TrimSuffix(f.Path, ".in") + extension
		// An answer saved earlier may not be that of today's reference.
		if saved, err := os.ReadFile(path); f.Path != "" && err == nil && string(saved) == f.Expected {
			return path
		}
	}
	return ""
}

func (t *Terminal) label(name string) string {
	return t.paint(faint, fmt.Sprintf("%-8s", name+":"))
}

// excerpt shows as much of a text as fits, and where the whole is if that is not all.
func (t *Terminal) excerpt(title, text, path string, w window) []string {
	w.columns, _ = t.size()
	w.columns -= len(blockIndent)
	shown, caretRow, cut := w.show(text)
	if caretRow != unmarked {
		shown[caretRow] = t.paint(red, shown[caretRow])
	}
	switch {
	case cut && path != "":
		title += ", cut; whole in " + path
	case cut:
		title += ", cut; see --json"
	case text == "":
		title += " nothing"
	}
	return t.block(title, shown)
}

func (t *Terminal) block(title string, safe []string) []string {
	block := []string{t.paint(faint, Line(title)+":")}
	for _, line := range safe {
		block = append(block, blockIndent+line)
	}
	return block
}
