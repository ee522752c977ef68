package document

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
)

// maxTold is how many failures of a campaign come with their texts; CI systems refuse large files.
const maxTold = 20

type junitRoot struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Skipped    int             `xml:"skipped,attr"`
	Time       string          `xml:"time,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
	Warnings   string          `xml:"system-out,omitempty"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value any    `xml:"value,attr"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	Time    string      `xml:"time,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Skipped *junitFault `xml:"skipped"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",cdata"`
}

// JUnit writes the document of --junit. Trouble, if not nil, belongs to no one campaign.
func JUnit(w io.Writer, campaigns []report.Campaign, trouble error) error {
	if trouble != nil {
		campaigns = append(slices.Clip(campaigns), report.Campaign{Name: "duipai", Err: trouble})
	}
	root := junitRoot{Name: "duipai"}
	for i := range campaigns {
		suite := newSuite(&campaigns[i])
		root.Tests, root.Failures, root.Errors = root.Tests+suite.Tests, root.Failures+suite.Failures, root.Errors+suite.Errors
		root.Suites = append(root.Suites, suite)
	}
	text, err := xml.MarshalIndent(root, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

func newSuite(c *report.Campaign) junitSuite {
	s := junitSuite{Name: oneLine(c.Name), Time: fmt.Sprintf("%.3f", c.Elapsed.Seconds()), Properties: []junitProperty{
		{"cases", c.Cases}, {"distinct", c.Distinct}, {"discarded", c.Discarded}, {"replayed", c.Replayed},
	}}
	if c.Command == "run" {
		s.Properties = append(s.Properties, junitProperty{"seed", c.Seed})
	}
	for _, warning := range slices.Concat(c.Remarks, c.Warnings) {
		s.Warnings += oneLine(warning) + "\n"
	}
	for i := range c.Leads {
		lead := &c.Leads[i]
		s.Warnings += "lead: " + oneLine(lead.Candidate+": no verdict, since "+lead.Doubt) + "\n" + tell(c, &lead.Failure)
	}
	seen := map[string]int{}
	add := func(name string, test junitCase) {
		// CI systems merge cases that share a name.
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		test.Name, test.Class = oneLine(name), s.Name
		s.Cases = append(s.Cases, test)
	}
	for i := range c.Failures {
		f := &c.Failures[i]
		fault := &junitFault{Message: string(f.Verdict) + ": " + oneLine(f.Detail), Type: string(f.Verdict)}
		if i < maxTold {
			fault.Text = fault.Message + "\n" + tell(c, f)
		}
		fault.Text += "repeat: " + repeatCommand(c, i) + "\n"
		add(f.Candidate, junitCase{Failure: fault})
		s.Failures++
	}
	s.addSubmissions(c, add)
	for _, name := range c.Candidates {
		switch standing := candidateStanding(c, name); {
		case standing == failed:
		case standing == passed:
			add(name, junitCase{})
		case c.Err != nil:
			add(name, junitCase{Error: couldNotTest(c)})
			s.Errors++
		default:
			add(name, junitCase{Skipped: &junitFault{Message: "not tested to the end: another candidate failed"}})
			s.Skipped++
		}
	}
	if c.Err != nil && s.Errors == 0 {
		add("campaign", junitCase{Error: couldNotTest(c)})
		s.Errors++
	}
	s.Tests = len(s.Cases)
	for i := range s.Cases { // candidates take turns on each input, so they share the time
		s.Cases[i].Time = fmt.Sprintf("%.3f", c.Elapsed.Seconds()/float64(s.Tests))
	}
	return s
}

func couldNotTest(c *report.Campaign) *junitFault {
	first, _, _ := strings.Cut(cause(c.Err), "\n")
	fault := &junitFault{Message: oneLine(first), Type: "could-not-test", Text: head(cause(c.Err)).String()}
	if c.Unjudged != nil {
		fault.Text += tell(c, c.Unjudged)
	}
	return fault
}

// tell is a failure as plain text.
func tell(c *report.Campaign, f *failure) string {
	var text strings.Builder
	input, answers, stderr := sections(c, f)
	for _, s := range slices.Concat([]section{input}, answers, stderr) {
		fmt.Fprintf(&text, "%s:\n%s", s.Title, cmp.Or(s.String(), "  (empty)\n"))
	}
	for _, known := range facts(f) {
		fmt.Fprintf(&text, "%s: %s\n", known.Name, known.Value)
	}
	return text.String()
}
