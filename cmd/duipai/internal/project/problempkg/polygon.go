package problempkg

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
	"github.com/duipai/duipai/harness"
)

type polygonProblem struct {
	XMLName xml.Name `xml:"problem"`
	Judging struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   int              `xml:"run-count,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		ForTypes string `xml:"for-types,attr"`
	} `xml:"files>resources>file"`
	Executables []polygonProgram `xml:"files>executables>executable"`
	Checker     polygonProgram   `xml:"assets>checker"`
	Interactor  *polygonProgram  `xml:"assets>interactor"`
	Validators  []polygonProgram `xml:"assets>validators>validator"`
	Validator   []polygonProgram `xml:"assets>validator"` // in older packages
	Solutions   []polygonProgram `xml:"assets>solutions>solution"`
}

type polygonProgram struct {
	Name   string `xml:"name,attr"`
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path string `xml:"path,attr"`
		Type string `xml:"type,attr"`
	} `xml:"source"`
}

type polygonTestset struct {
	Name          string  `xml:"name,attr"`
	TimeLimit     float64 `xml:"time-limit"` // in milliseconds
	MemoryLimit   int64   `xml:"memory-limit"`
	InputPattern  string  `xml:"input-path-pattern"`
	AnswerPattern string  `xml:"answer-path-pattern"`
	Tests         []struct {
		Command  string `xml:"cmd,attr"`
		FromFile string `xml:"from-file,attr"`
		Points   string `xml:"points,attr"`
	} `xml:"tests>test"`
}

var polygonTags = map[string]Expectation{
	"main": Accepted(), "accepted": Accepted(), "rejected": failsWith(anyFailure), "failed": failsWith(anyFailure),
	"wrong-answer": failsWith(wrong), "presentation-error": failsWith(wrong), "time-limit-exceeded": failsWith(slow),
	"memory-limit-exceeded":                        failsWith([]harness.Verdict{harness.MemoryLimit}),
	"time-limit-exceeded-or-memory-limit-exceeded": failsWith(slow, []harness.Verdict{harness.MemoryLimit}),
	"time-limit-exceeded-or-accepted":              {slices.Concat(passed, slow), anything},
}

func (p *Package) readPolygon() error {
	text, err := p.readDescription(polygonFile)
	if err != nil {
		return err
	}
	var x polygonProblem
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is decoded already
	if err := decoder.Decode(&x); err != nil {
		return fmt.Errorf("%s: %w", polygonFile, err)
	}
	if x.Judging.RunCount > 1 {
		return errors.New("a Polygon problem whose solutions run twice is not supported")
	}
	for _, resource := range x.Resources {
		if resource.ForTypes != "" {
			return errors.New("a Polygon problem with graders is not supported")
		}
	}
	for _, name := range []string{x.Judging.InputFile, x.Judging.OutputFile} {
		if name != "" && (!filepath.IsLocal(name) || strings.ContainsAny(name, `/\`)) {
			return fmt.Errorf("%s: the solutions' file %s must be a plain name", polygonFile, name)
		}
	}
	p.InputFile, p.OutputFile = unlessStream(x.Judging.InputFile), unlessStream(x.Judging.OutputFile)
	if err := p.readPolygonPrograms(&x); err != nil {
		return err
	}
	return p.readPolygonTests(&x)
}

func unlessStream(name string) string {
	if name == "stdin" || name == "stdout" {
		return ""
	}
	return name
}

func (p *Package) readPolygonPrograms(x *polygonProblem) (err error) {
	locate := func(each polygonProgram) Program {
		at, failed := p.locate(each.Source.Path)
		err = errors.Join(err, failed)
		language := map[string]string{"python.2": "python2", "python.pypy2": "python2", "python.3": "cpython"}[each.Source.Type]
		return Program{Name: each.Source.Path, Path: at, Language: language}
	}
	for _, each := range x.Solutions {
		expected, known := polygonTags[each.Tag]
		if !known {
			p.unsupported("%s is left out, as its tag is %s", each.Source.Path, each.Tag)
			continue
		}
		p.Submissions = append(p.Submissions, Submission{locate(each), expected, each.Tag == "main", expected.MustPass()})
	}
	for _, each := range slices.Concat(x.Validators, x.Validator) {
		p.Validators = append(p.Validators, locate(each))
	}
	if x.Interactor != nil {
		p.Interactor = new(locate(*x.Interactor))
	}
	if standard, known := standardCheckers[strings.TrimSuffix(x.Checker.Name, ".cpp")]; known {
		p.Comparison = &standard
	}
	if x.Checker.Source.Path != "" {
		p.Checkers = []Program{locate(x.Checker)}
	} else if p.Comparison == nil && err == nil {
		return fmt.Errorf("%s gives no source for the checker, and %q is no standard one that duipai knows", polygonFile, x.Checker.Name)
	}
	return err
}

var numberPattern = lazy.Regexp(`^[^%]*%0?\d?d[^%]*$`)

func (p *Package) readPolygonTests(x *polygonProblem) (err error) {
	sets := x.Judging.Testsets
	if len(sets) == 0 {
		return fmt.Errorf("%s has no testset", polygonFile)
	}
	set := sets[max(slices.IndexFunc(sets, func(s polygonTestset) bool { return s.Name == "tests" }), 0)]
	if len(sets) > 1 {
		p.unsupported("only the testset %s is used", set.Name)
	}
	p.TimeLimit, err = seconds("the time limit", set.TimeLimit/1000)
	p.MemoryLimit, p.TimeMultiplier, p.TimeResolution = set.MemoryLimit, 2, time.Second
	if err != nil {
		return err
	}
	if !numberPattern().MatchString(set.InputPattern) || set.AnswerPattern != "" && !numberPattern().MatchString(set.AnswerPattern) {
		return fmt.Errorf("%s: the paths of tests must be patterns such as tests/%%02d", polygonFile)
	}
	for i, each := range set.Tests {
		t := Test{Name: fmt.Sprintf(set.InputPattern, i+1)}
		t.InputFile, err = p.locate(t.Name)
		if err == nil && set.AnswerPattern != "" {
			t.AnswerFile, err = p.locate(fmt.Sprintf(set.AnswerPattern, i+1))
		}
		if err == nil && each.FromFile == "" {
			t.Generator, err = p.polygonGenerator(x, strings.Fields(each.Command))
		}
		if err != nil {
			return err
		}
		if each.Points != "" {
			p.unsupported("points and groups are not computed: each test is passed or failed")
		}
		if t.InputFile == "" && t.Generator == nil {
			p.unsupported("tests are left out that have no file, and no generator that prints them; the full package has them")
			continue
		}
		p.Tests = append(p.Tests, t)
	}
	return nil
}

// polygonGenerator returns nil if there is no command, or no source for it.
func (p *Package) polygonGenerator(x *polygonProblem, command []string) (*Program, error) {
	for _, each := range x.Executables {
		name := each.Source.Path
		if len(command) == 0 || command[0] != strings.TrimSuffix(path.Base(name), path.Ext(name)) {
			continue
		}
		at, err := p.locate(name)
		if at == "" {
			return nil, err
		}
		return &Program{Name: name, Path: at, Args: command[1:]}, p.addGenerator(name, command[1:])
	}
	return nil, nil
}
