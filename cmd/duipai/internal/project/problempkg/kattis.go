package problempkg

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/duipai/duipai/cmd/duipai/internal/lazy"
	"github.com/duipai/duipai/harness/program"
)

// kattisProblem is problem.yaml, with the keys of the legacy format and of 2025-09.
type kattisProblem struct {
	Version        string               `yaml:"problem_format_version"`
	Type           words                `yaml:"type"`
	Validation     words                `yaml:"validation"`
	ValidatorFlags words                `yaml:"validator_flags"`
	Constants      map[string]yaml.Node `yaml:"constants"`
	Limits         struct {
		TimeLimit      float64 `yaml:"time_limit"`
		TimeResolution float64 `yaml:"time_resolution"`
		TimeMultiplier float64 `yaml:"time_multiplier"`
		Multipliers    struct {
			AcceptedToLimit float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory, Output int32 // in MiB
	} `yaml:"limits"`
}

func (k *kattisProblem) isLegacy() bool {
	return k.Version == "" || strings.HasPrefix(k.Version, "legacy")
}

func (k *kattisProblem) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

// words is a YAML sequence of strings, or one string of them with blanks between.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	*w = words{}
	return node.Decode((*[]string)(w))
}

// readYAML leaves the value as it is if there is no such file.
func (p *Package) readYAML(name string, value any) error {
	text, err := p.readDescription(name)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal([]byte(p.Substitute(text)), value); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (p *Package) readKattis() error {
	var k kattisProblem
	if err := p.readYAML(kattisFile, &k); err != nil {
		return err
	}
	if !k.isLegacy() && !strings.HasPrefix(k.Version, "2025-09") && !strings.HasPrefix(k.Version, "2023-07") {
		return fmt.Errorf("%s has the format version %q; duipai knows legacy and 2025-09", kattisFile, k.Version)
	}
	if k.is("submit-answer") {
		return errors.New("a submit-answer problem has no programs to test")
	}
	if k.is("scoring") || k.is("score") {
		p.unsupported("scores are not computed, by groups or otherwise: each test is passed or failed")
	}
	p.Protocol = program.Kattis
	p.takeConstants(k.Constants)
	for _, read := range []func(*kattisProblem) error{p.takeKattisLimits, p.readKattisJudges, p.readKattisTests, p.readKattisSubmissions} {
		if err := read(&k); err != nil {
			return err
		}
	}
	if exists(filepath.Join(p.Dir, "static_validator")) {
		p.unsupported("the static validator is not run")
	}
	return p.readKattisGenerators()
}

func (p *Package) takeKattisLimits(k *kattisProblem) (err error) {
	const typicalMemory, typicalOutput = 2048, 8
	limits := k.Limits
	p.MemoryLimit, p.OutputLimit = int64(cmp.Or(limits.Memory, typicalMemory))<<20, int64(cmp.Or(limits.Output, typicalOutput))<<20
	p.TimeMultiplier = cmp.Or(limits.Multipliers.AcceptedToLimit, 2)
	if k.isLegacy() {
		p.TimeMultiplier = cmp.Or(limits.TimeMultiplier, 5)
	}
	if p.MemoryLimit < 0 || p.OutputLimit < 0 || !(p.TimeMultiplier > 0 && p.TimeMultiplier <= 1000) {
		return fmt.Errorf("%s: a limit is negative, or the time multiplier is not from 0 to 1000", kattisFile)
	}
	p.TimeResolution, err = seconds("time_resolution", cmp.Or(limits.TimeResolution, 1))
	if err != nil {
		return err
	}
	if limits.TimeLimit == 0 { // where DOMjudge and the tools for legacy packages keep it
		text, err := p.readDescription(".timelimit")
		if err != nil {
			return err
		}
		_, _ = fmt.Sscan(text, &limits.TimeLimit) // without one, the limit is derived
	}
	p.TimeLimit, err = seconds("the time limit", limits.TimeLimit)
	return err
}

func (p *Package) takeConstants(constants map[string]yaml.Node) {
	p.constants = map[string]string{}
	for name, node := range constants {
		variants := map[string]string{"value": node.Value}
		_ = node.Decode(&variants) // a scalar has no other variant
		p.constants[name] = variants["value"]
		for variant, value := range variants {
			p.constants[name+"."+variant] = value
		}
	}
}

var constantPattern = lazy.Regexp(`\{\{[\w.]+\}\}`)

// Substitute fills in the package's constants, which are written as {{name}}.
func (p *Package) Substitute(text string) string {
	return constantPattern().ReplaceAllStringFunc(text, func(sequence string) string {
		if value, known := p.constants[strings.Trim(sequence, "{}")]; known {
			return value
		}
		return sequence
	})
}

func (p *Package) readKattisJudges(k *kattisProblem) (err error) {
	p.Validators, err = p.programsIn("input_validators", "input_format_validators")
	if err != nil {
		return err
	}
	judges, err := p.programsIn("output_validator", "output_validators")
	if err != nil {
		return err
	}
	// In 2025-09 the folder is itself the program. Its drafts had the program inside it.
	if len(judges) > 0 && path.Dir(judges[0].Name) == "output_validator" && (len(judges) > 1 || !isFolder(judges[0].Path)) {
		judges = []Program{{Name: "output_validator", Path: filepath.Dir(judges[0].Path)}}
	}
	switch needed := k.is("custom") || k.is("interactive") || k.is("multi-pass"); {
	case needed && judges == nil:
		return fmt.Errorf("%s asks for an output validator, and the package has none", kattisFile)
	case k.is("interactive") && len(judges) > 1:
		return errors.New("an interactive problem must have one output validator")
	case k.is("interactive"):
		p.Interactor = &judges[0]
	case needed || !k.isLegacy():
		p.Checkers = judges
	}
	return nil
}

// The format ignores files with other names, such as .gitignore.
var kattisName = lazy.Regexp(`^[a-zA-Z0-9_][a-zA-Z0-9_.+-]*$`)

// entries lists the names in a folder of the package, each as a path within the package.
func (p *Package) entries(folder string) (names []string, err error) {
	at, err := p.locate(folder)
	if !isFolder(at) {
		return nil, err
	}
	all, err := os.ReadDir(at)
	for _, entry := range all {
		if kattisName().MatchString(entry.Name()) && entry.Name() != "__pycache__" {
			names = append(names, path.Join(folder, entry.Name()))
		} else if entry.Name()[0] != '.' && entry.Type()&fs.ModeDir == 0 {
			p.unsupported("%s is ignored, as the format allows no such name", path.Join(folder, entry.Name()))
		}
	}
	return names, err
}

func (p *Package) programsIn(folders ...string) (programs []Program, err error) {
	for _, folder := range folders {
		names, err := p.entries(folder)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			// A header is no program, and is often a link to one that several packages share.
			if extension := path.Ext(name); slices.Contains([]string{".h", ".hpp", ".md", ".txt"}, extension) {
				continue
			}
			at, err := p.locate(name)
			if err != nil {
				return nil, err
			}
			programs = append(programs, Program{Name: name, Path: at})
		}
	}
	return programs, nil
}
