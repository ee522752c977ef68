package document

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen/spec"
	"github.com/duipai/duipai/harness"
)

// hostile is what a program might print, and spelt is how it must read.
const (
	hostile = "</pre></svg>]]><img src=x>\"'&amp;\x00\x1b[31m\xff\u202e\uffff好"
	spelt   = `</pre></svg>]]><img src=x>"'&amp;\x00\x1b[31m\xff\u202e\uffff好`
)

func wrongAnswer(candidate, input, expected, got string) failure {
	return failure{
		Outcome:   harness.Outcome[string]{Output: got, Verdict: harness.WrongAnswer},
		Candidate: candidate, Input: input, Expected: expected, Answered: true, Path: "corpus/sol/1.in",
	}
}

// hostileCampaign has the hostile text, after a label, wherever a user's text can be.
func hostileCampaign(t *testing.T) (c report.Campaign, labels []string) {
	at := func(label string) string {
		labels = append(labels, label)
		return label + hostile
	}
	f := wrongAnswer(at("candidate"), "<b>\n", "1\n"+at("expected"), "2\n"+at("got"))
	f.Detail, f.Stderr, f.Path, f.Notes = at("detail"), at("stderr"), at("path"), []string{at("note")}
	f.ShrinkRuns, f.Steps = 9, []harness.Step{{Bytes: 900}, {Runs: 5, Bytes: 4}}
	c = report.Campaign{Name: at("name"), Candidates: []string{f.Candidate}, Err: errors.New(at("error")), Repeats: [][]string{{"duipai", hostile}}}
	c.Failures, c.Unjudged, c.Warnings = []failure{f}, &failure{Input: at("unjudged")}, []string{at("warning")}
	c.Sizes, c.Timings = []int{4, 900}, []harness.Timing{{Solver: f.Candidate, Samples: []time.Duration{time.Microsecond, time.Second}}}
	var err error
	if c.Spec, err = spec.Parse("in.spec", "repeat 1\n  g:[<>b]{3}"); err != nil {
		t.Fatal(err)
	}
	return c, labels
}

func render(t *testing.T, write func(io.Writer, []report.Campaign, error) error, campaigns ...report.Campaign) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text, campaigns, nil); err != nil || !utf8.ValidString(text.String()) {
		t.Fatalf("no valid document: %v", err)
	}
	return text.String()
}

func TestXMLKeepsTextAsText(t *testing.T) {
	c, labels := hostileCampaign(t)
	var text string
	for decoder := xml.NewDecoder(strings.NewReader(render(t, JUnit, c))); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		text += fmt.Sprintf("%s", token)
	}
	for _, label := range labels {
		if !strings.Contains(text, label+spelt) {
			t.Errorf("the %s is not there as text", label)
		}
	}
}

func TestOnlyWhatWasTestedToTheEndPasses(t *testing.T) {
	bad := []failure{wrongAnswer("a", "1", "1", "2")}
	for want, change := range map[string]func(*report.Campaign){
		"a=pass b=pass":                      func(*report.Campaign) {},
		"a=failure b=skipped":                func(c *report.Campaign) { c.Failures = bad },
		"a=failure a (2)=failure b=pass":     func(c *report.Campaign) { c.Failures, c.KeepGoing = slices.Repeat(bad, 2), true },
		"a=failure b=pass":                   func(c *report.Campaign) { c.Failures, c.Command = bad, "replay" },
		"a=failure b=skipped #some left out": func(c *report.Campaign) { c.Failures, c.Command, c.Warnings = bad, "replay", []string{"skipped"} },
		"a=failure b=skipped #discarded":     func(c *report.Campaign) { c.Failures, c.KeepGoing, c.Discarded = bad, true, 9 },
		"a=error b=error":                    func(c *report.Campaign) { c.Err = context.Canceled },
		"a=failure b=error":                  func(c *report.Campaign) { c.Failures, c.KeepGoing, c.Err = bad, true, io.EOF },
		"campaign=error":                     func(c *report.Campaign) { c.Candidates, c.Err = nil, io.EOF },
	} {
		c := report.Campaign{Command: "run", Candidates: []string{"a", "b"}}
		c.Cases = 10
		change(&c)
		var root struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
			Errors   int `xml:"errors,attr"`
			Cases    []struct {
				Name  string                     `xml:"name,attr"`
				Fault struct{ XMLName xml.Name } `xml:",any"`
			} `xml:"testsuite>testcase"`
		}
		if err := xml.Unmarshal([]byte(render(t, JUnit, c)), &root); err != nil {
			t.Fatal(err)
		}
		var cases []string
		for _, test := range root.Cases {
			cases = append(cases, test.Name+"="+cmp.Or(test.Fault.XMLName.Local, "pass"))
		}
		want, _, _ = strings.Cut(want, " #")
		if got := strings.Join(cases, " "); got != want ||
			root.Tests != len(cases) || root.Failures != strings.Count(want, "failure") || root.Errors != strings.Count(want, "error") {
			t.Errorf("got %s in %+v, want %s", got, root, want)
		}
	}
}

func TestTheFirstDifferenceIsMarked(t *testing.T) {
	long := strings.Repeat("好 ", 5000)
	for _, c := range []struct {
		expected, got string
		exact         bool
		want          string
	}{
		{"1 22 3\r\n", "1 23 3\r\n", false, "1: 1 [23] 3"},
		{"1\n2\n", "1\n", false, "1: 1[end of output]"},
		{"1", "", false, "1: [end of output]"},
		{"1 2\n3", "1\n3", false, "1: 1[end of line]"},
		{"aé", "aè", true, "1: a[è]"},
		{"a\n", "a\r\n", true, `1: a[\r]`},
		{"a\nb", "a\n", true, "2: [end of output]"},
		{strings.Repeat("0\n", 9999) + "1", strings.Repeat("0\n", 9999) + "2", false, "10000: [2]"},
		{long + "1", long + "2", false, "1: …" + strings.Repeat("好 ", 15) + "[2]"},
	} {
		_, answers, _ := sections(&report.Campaign{Comparison: harness.Comparison{Exact: c.exact}}, new(wrongAnswer("", "", c.expected, c.got)))
		var marked []string
		for _, l := range answers[1].Lines {
			if l.Mark+l.Missing != "" {
				marked = append(marked, fmt.Sprintf("%d: %s[%s%s]%s", l.Number, l.Before, l.Mark, l.Missing, l.After))
			}
		}
		if !slices.Equal(marked, []string{c.want}) {
			t.Errorf("%.20q against %.20q: got %q, want %q", c.got, c.expected, marked, c.want)
		}
	}
}

func TestDocumentsStaySmall(t *testing.T) {
	var c report.Campaign
	oneLine, manyLines := strings.Repeat("7", 100<<20), strings.Repeat("1\n2\n3\n4\n5\n", 1<<19) // too varied to fold
	huge := wrongAnswer("sol", manyLines, manyLines, oneLine)
	huge.Stderr, huge.Detail = manyLines+"last words\n", oneLine
	c.Failures = append([]failure{huge}, slices.Repeat([]failure{wrongAnswer("sol", "1", "1", "2")}, 500)...)
	c.Outputs = []string{"corpus/sol/1.got"}
	for _, text := range []string{render(t, HTML, c), render(t, JUnit, c)} {
		if len(text) > 150<<10 {
			t.Errorf("%d bytes", len(text))
		}
		for _, want := range []string{"last words", "the whole is in corpus/sol/1.in", "104,857,600 bytes in 1 line; the whole is in corpus/sol/1.got"} {
			if !strings.Contains(text, want) {
				t.Errorf("%.20q lacks %q", text, want)
			}
		}
	}
}
