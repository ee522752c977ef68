package problempkg

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// testSettings are those of a group or of one test. A key that is missing is inherited.
type testSettings struct {
	Args           words         `yaml:"args"`
	JudgeArgs      words         `yaml:"output_validator_args"`
	JudgeFlags     validatorArgs `yaml:"output_validator_flags"`
	ValidatorArgs  validatorArgs `yaml:"input_validator_args"`
	ValidatorFlags validatorArgs `yaml:"input_validator_flags"`
}

// validatorArgs are by the name of the validator, or under "" for all of them.
type validatorArgs map[string][]string

func (v *validatorArgs) UnmarshalYAML(node *yaml.Node) error {
	var all words
	if node.Kind != yaml.MappingNode {
		err := node.Decode(&all)
		*v = validatorArgs{"": all}
		return err
	}
	var byName map[string]words
	err := node.Decode(&byName)
	*v = validatorArgs{}
	if name := byName["name"]; len(name) == 1 && byName["flags"] != nil { // the legacy form
		byName = map[string]words{name[0]: byName["flags"]}
	}
	for name, args := range byName {
		(*v)[name] = args
	}
	return err
}

// ArgsFor returns the arguments of one validator on this test.
func (t Test) ArgsFor(validator Program) []string {
	name := path.Base(validator.Name)
	for _, key := range []string{name, strings.TrimSuffix(name, path.Ext(name)), ""} {
		if args, given := t.ValidatorArgs[key]; given {
			return args
		}
	}
	return nil
}

func (p *Package) readKattisTests(k *kattisProblem) error {
	declared := p.readDeclarations()
	top, err := declared.over(testSettings{})
	if err := errors.Join(err, p.readGroupSettings("data", &top)); err != nil {
		return err
	}
	for _, name := range []string{"sample", "secret"} {
		group, before := declared.member(name), len(p.Tests)
		settings, err := group.over(top)
		if err := errors.Join(err, p.readGroup("data/"+name, settings, k)); err != nil {
			return err
		}
		if len(p.Tests) > before {
			continue
		}
		if err := p.addDeclaredTests(name, group, settings, k); err != nil {
			return err
		}
	}
	return nil
}

func (p *Package) readGroupSettings(group string, settings *testSettings) error {
	return errors.Join(p.readYAML(group+"/testdata.yaml", settings), p.readYAML(group+"/test_group.yaml", settings))
}

func (p *Package) readGroup(group string, settings testSettings, k *kattisProblem) error {
	const maxDepth = 16 // links can make a cycle
	if strings.Count(group, "/") > maxDepth {
		return errors.New("the test groups nest more than 16 deep")
	}
	names, err := p.entries(group)
	if err := errors.Join(err, p.readGroupSettings(group, &settings)); err != nil {
		return err
	}
	for _, name := range names {
		if stem, isInput := strings.CutSuffix(name, ".in"); isInput {
			err = p.readTest(stem, settings, k)
		} else if isFolder(filepath.Join(p.Dir, name)) && path.Ext(name) != ".files" {
			err = p.readGroup(name, settings, k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Package) readTest(stem string, settings testSettings, k *kattisProblem) error {
	input, inputErr := p.locate(stem + ".in")
	answer, answerErr := p.locate(stem + ".ans")
	if err := errors.Join(inputErr, answerErr, p.readYAML(stem+".yaml", &settings)); err != nil {
		return err
	}
	switch {
	case input == "":
		p.unsupported("%s.in is a link to nothing", stem)
	case isFolder(filepath.Join(p.Dir, stem+".files")):
		p.unsupported("tests that give the submission files are left out")
	default:
		p.addTest(Test{Name: stem + ".in", InputFile: input, AnswerFile: answer}, settings, k)
	}
	return nil
}

func (p *Package) addTest(t Test, settings testSettings, k *kattisProblem) {
	if len(settings.Args) > 0 {
		p.unsupported("tests that give the submission arguments are left out")
		return
	}
	t.ValidatorArgs = settings.ValidatorArgs
	if t.ValidatorArgs == nil {
		t.ValidatorArgs = settings.ValidatorFlags
	}
	t.JudgeArgs = slices.Concat(k.ValidatorFlags, settings.JudgeArgs)
	for _, name := range slices.Sorted(maps.Keys(settings.JudgeFlags)) {
		t.JudgeArgs = append(t.JudgeArgs, settings.JudgeFlags[name]...)
	}
	p.Tests = append(p.Tests, t)
}
