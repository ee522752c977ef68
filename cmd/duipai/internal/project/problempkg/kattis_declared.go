package problempkg

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// BAPCtools declares tests and their settings in this file. A repository often lacks the data folder that it makes from them.
const generatorsFile = "generators/generators.yaml"

// declaration is a group of tests, or one test, in a generators.yaml.
type declaration struct {
	Data           members   `yaml:"data"`
	Settings       yaml.Node `yaml:"test_group.yaml"`
	LegacySettings yaml.Node `yaml:"testdata.yaml"`

	Input       yaml.Node `yaml:"in"`
	Answer      yaml.Node `yaml:"ans"`
	OwnSettings yaml.Node `yaml:"yaml"`
}

type member struct {
	name string
	declaration
}

// members are written as a mapping, or as a sequence of mappings.
type members []member

func (m *members) UnmarshalYAML(node *yaml.Node) error {
	mappings := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		mappings = node.Content
	}
	for _, mapping := range mappings {
		var byName map[string]yaml.Node
		if err := mapping.Decode(&byName); err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			each, value := member{name: name}, byName[name]
			if value.Kind != yaml.ScalarNode { // or else it is a command line
				if err := value.Decode(&each.declaration); err != nil {
					return err
				}
			}
			*m = append(*m, each)
		}
	}
	return nil
}

// readDeclarations returns nothing for a package whose tests have been made.
func (p *Package) readDeclarations() (root declaration) {
	if isFolder(filepath.Join(p.Dir, "data", "secret")) {
		return root
	}
	// Only a decoding in one piece refuses aliases that never end.
	err := p.readYAML(generatorsFile, new(any))
	if err == nil {
		err = p.readYAML(generatorsFile, &root)
	}
	if err != nil {
		p.unsupported("no declared test is used: %v", err)
		return declaration{}
	}
	return root
}

func (d *declaration) member(name string) *declaration {
	for _, each := range d.Data {
		if each.name == name {
			return &each.declaration
		}
	}
	return &declaration{}
}

// over returns the settings of a group or test, given those that it inherits.
func (d *declaration) over(inherited testSettings) (testSettings, error) {
	err := errors.Join(d.LegacySettings.Decode(&inherited), d.Settings.Decode(&inherited), d.OwnSettings.Decode(&inherited))
	if err != nil {
		err = fmt.Errorf("%s: %w", generatorsFile, err)
	}
	return inherited, err
}

// addDeclaredTests takes those whose input is written out.
func (p *Package) addDeclaredTests(group string, d *declaration, inherited testSettings, k *kattisProblem) error {
	for _, each := range d.Data {
		name := path.Join(group, each.name)
		settings, err := each.over(inherited)
		switch {
		case err != nil:
		case each.Data != nil:
			err = p.addDeclaredTests(name, &each.declaration, settings, k)
		case each.Input.Kind != yaml.ScalarNode:
			p.unsupported("tests that %s generates or copies are left out, until they are in data", generatorsFile)
		default:
			p.addTest(Test{Name: name + " in generators.yaml", Input: asFile(each.Input), Answer: asFile(each.Answer)}, settings, k)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// asFile ends a text with a line break, as BAPCtools does.
func asFile(text yaml.Node) string {
	if text.Value == "" || strings.HasSuffix(text.Value, "\n") {
		return text.Value
	}
	return text.Value + "\n"
}
