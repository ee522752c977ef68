package problempkg

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/duipai/duipai/harness"
)

// submissionRule is an entry of submissions.yaml.
type submissionRule struct {
	Language, Entrypoint string
	Model                bool `yaml:"model_solution"`
	Permitted, Required  words
	UseForTimeLimit      string `yaml:"use_for_time_limit"`
	Authors              any
	// Others are scores, messages, and rules for some of the tests.
	Others map[string]any `yaml:",inline"`
}

func folderExpectation(folder string, legacy bool) Expectation {
	e, known := map[string]Expectation{
		"accepted": Accepted(), "wrong_answer": failsWith(wrong), "time_limit_exceeded": failsWith(slow),
		"run_time_error": failsWith(crashed), "rejected": failsWith(anyFailure), "brute_force": failsWith(slow, crashed),
	}[folder]
	switch {
	case !known:
		return Expectation{anything, anything}
	case legacy && folder == "time_limit_exceeded":
		e.Permitted = slices.Concat(e.Permitted, wrong)
	case legacy && folder == "run_time_error":
		e.Permitted = anything
	}
	return e
}

func (p *Package) readKattisSubmissions(k *kattisProblem) error {
	var rules map[string]submissionRule
	if err := p.readYAML("submissions/submissions.yaml", &rules); err != nil {
		return err
	}
	folders, err := p.entries("submissions")
	if err != nil {
		return err
	}
	programs, err := p.programsIn(folders...)
	if err != nil {
		return err
	}
	included, err := p.programsIn("include")
	if err != nil {
		return err
	}
	p.Included = map[string]string{}
	for _, folder := range included {
		p.Included[path.Base(folder.Name)] = folder.Path
	}
	for _, each := range programs {
		each.Included = p.Included
		s, err := p.describe(each, rules, k.isLegacy())
		if err != nil {
			return fmt.Errorf("submissions.yaml: %w", err)
		}
		p.Submissions = append(p.Submissions, s)
	}
	return nil
}

// describe applies the rules that match a submission. The rule of its folder replaces the default, and the others add to it.
func (p *Package) describe(each Program, rules map[string]submissionRule, legacy bool) (Submission, error) {
	name := strings.TrimPrefix(each.Name, "submissions/")
	folder := path.Dir(name)
	s := Submission{Program: each, Expected: folderExpectation(folder, legacy)}
	if rules[folder].Permitted != nil {
		s.Expected.Permitted = anything
	}
	if rules[folder].Required != nil {
		s.Expected.Required = anything
	}
	useForTimeLimit := ""
	for _, pattern := range slices.Sorted(maps.Keys(rules)) {
		if !matchesGlob(pattern, name) && !matchesGlob(pattern, folder) {
			continue
		}
		rule := rules[pattern]
		permitted, err := kattisVerdicts(rule.Permitted)
		if err != nil {
			return s, err
		}
		required, err := kattisVerdicts(rule.Required)
		if err != nil {
			return s, err
		}
		s.Expected.Permitted = intersect(s.Expected.Permitted, permitted)
		if !slices.Contains(required, pass) {
			s.Expected.Required = required
		}
		s.Language, s.Entry, s.Trusted = cmp.Or(rule.Language, s.Language), cmp.Or(rule.Entrypoint, s.Entry), s.Trusted || rule.Model
		useForTimeLimit = cmp.Or(rule.UseForTimeLimit, useForTimeLimit)
		if len(rule.Others) > 0 {
			p.unsupported("in submissions.yaml, scores, messages and rules for some of the tests are not checked")
		}
	}
	neverSlow := s.Expected.MustPass() || !legacy && !s.Expected.Permits(harness.TimeLimit)
	s.BoundsTime = useForTimeLimit == "lower" || neverSlow && useForTimeLimit != "false"
	return s, nil
}

// kattisVerdicts gives every verdict for a list that is missing.
func kattisVerdicts(names []string) (verdicts []harness.Verdict, err error) {
	if names == nil {
		return anything, nil
	}
	for _, name := range names {
		meant := map[string][]harness.Verdict{"AC": passed, "WA": wrong, "TLE": slow, "RTE": crashed}[name]
		if meant == nil {
			return nil, fmt.Errorf("a verdict is AC, WA, TLE or RTE, not %q", name)
		}
		verdicts = append(verdicts, meant...)
	}
	return verdicts, nil
}

// matchesGlob knows * and braces, as the format does. A pattern with unpaired braces matches nothing.
func matchesGlob(pattern, name string) bool {
	expression := strings.NewReplacer(`\*`, `[^/]*`, `\{`, "(?:", `\}`, ")", ", ", "|", ",", "|").Replace(regexp.QuoteMeta(strings.TrimSuffix(pattern, "/")))
	matched, _ := regexp.MatchString("^(?:"+expression+")$", name)
	return matched
}
