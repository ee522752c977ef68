package project

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/catalog"
	"github.com/duipai/duipai/harness/program"
)

// Request is a command line.
type Request struct {
	Purpose Purpose
	Args    []string
	Flags   Settings
	// Keys are the settings that the command has. The rest of a duipai.toml is for other commands.
	Keys []string
}

// roleKeys are the settings that name programs.
var roleKeys = []string{
	program.Candidate: "candidate", program.Reference: "reference", program.Generator: "gen",
	program.Checker: "checker", program.Validator: "validator", program.Interactor: "interactor",
}

// loader fills in one project, from the flags, then duipai.toml, then the folder.
type loader struct {
	Project
	why      Purpose
	settings Settings
	config   config
}

// Load returns a project for each problem that a request names. It also returns the
// flags with what duipai.toml adds to them, and those as far as they are known beside an error.
func Load(r Request) ([]Project, Settings, error) {
	l := loader{why: r.Purpose, settings: r.Flags}
	projects, err := l.load(r)
	return projects, l.settings, err
}

func (l *loader) load(r Request) ([]Project, error) {
	dir, problems, err := findTargets(r.Args)
	if err != nil {
		return nil, err
	}
	if len(problems) > 1 && r.Purpose != ToRun && r.Purpose != ToReplay {
		return nil, errors.New("name one problem")
	}
	l.Dir = dir
	l.config, err = readConfig(dir, len(problems) > 0)
	if err != nil {
		return nil, err
	}
	l.takeConfig(r.Keys)
	if err := cmp.Or(l.settings.check(), l.takeSettings()); err != nil {
		return nil, err
	}
	if len(problems) == 0 {
		if err := l.discover(); err != nil {
			return nil, err
		}
		return []Project{l.finish(nil)}, nil
	}
	var projects []Project
	for _, problem := range problems {
		projects = append(projects, l.finish(&problem))
	}
	return projects, nil
}

// takeConfig gives the settings that no flag gave their values from duipai.toml.
func (l *loader) takeConfig(keys []string) {
	s := &l.settings
	s.dir, s.origins = l.Dir, maps.Collect(maps.All(s.origins))
	l.config.Candidates = list(l.config.Candidate)
	for _, key := range l.config.keys {
		if slices.Contains(keys, key) && !s.Given(key) {
			s.fields()[key].Set(l.config.fields()[key])
			s.origins[key] = l.Dir
		}
	}
	if !s.Given("seed") {
		s.Seed = Count(rand.Uint64N(1 << 53)) // exact as a JSON number
	}
}

func (l *loader) takeSettings() error {
	s := &l.settings
	languages, err := l.config.languages()
	if err != nil {
		return err
	}
	l.Solver, l.Protocol = string(s.Solver), program.Protocol(s.Protocol)
	l.Comparison = harness.Comparison{Tolerance: float64(s.Tolerance), Tokens: s.Compare == "tokens", Exact: s.Compare == "exact"}
	l.Workspace = program.Config{
		Languages: languages, TimeLimit: time.Duration(s.TimeLimit), MemoryLimit: int64(s.MemoryLimit), OutputLimit: int64(s.OutputLimit),
		Sanitize: bool(s.Sanitize), Plain: bool(s.Plain),
	}
	l.Options = harness.Options{
		Seed: uint64(s.Seed), Cases: uint64(s.Cases), Duration: time.Duration(s.Duration),
		Shard: uint64(s.Shard.Index), Shards: uint64(s.Shard.Count), Jobs: int(s.Jobs),
		MaxSize: int(min(s.Size, math.MaxInt32)), Full: bool(s.Full),
		TimeLimit: time.Duration(s.TimeLimit), ShrinkTime: time.Duration(s.ShrinkTime),
		NoShrink: bool(s.NoShrink), NoReplay: bool(s.NoReplay), KeepGoing: bool(s.KeepGoing),
	}
	if s.Given("case") {
		l.Options.Case = new(uint64(s.Case))
	}
	if s.Given("spec") {
		l.Spec = s.Path("spec", string(s.Spec))
	}
	for role, key := range roleKeys {
		for _, text := range s.Values(key) {
			if err := l.addProgram(program.Role(role), s.origins[key], text); err != nil {
				return err
			}
		}
	}
	return nil
}

// addProgram adds a program whose paths start from dir, with what its [program] table says.
func (l *loader) addProgram(role program.Role, dir, text string) error {
	own := l.tableOf(dir, text)
	flags, err := words("program."+text+".flags", own.Flags)
	source := program.Source{
		Text: text, Dir: dir, Role: role, Language: string(own.Language), Flags: flags,
		InputFile: string(own.InputFile), OutputFile: string(own.OutputFile),
	}
	if role == program.Candidate || role == program.Reference {
		source.InputFile = l.fileName("input-file", l.settings.InputFile, own.InputFile)
		source.OutputFile = l.fileName("output-file", l.settings.OutputFile, own.OutputFile)
	}
	l.Programs = append(l.Programs, Program{Source: source})
	return err
}

func (l *loader) tableOf(dir, text string) programTable {
	relative, _ := filepath.Rel(l.Dir, within(dir, text))
	for _, wanted := range []string{relative, filepath.Clean(text)} {
		for name, table := range l.config.Program {
			if filepath.Clean(name) == wanted {
				return table
			}
		}
	}
	return programTable{}
}

// fileName chooses the name of a solver's file: a flag wins, and then the program's own table.
func (l *loader) fileName(key string, ofAll, ofProgram Text) string {
	if l.settings.Typed(key) {
		return string(ofAll)
	}
	return string(cmp.Or(ofProgram, ofAll))
}

// finish returns the project of a built-in problem, or for nil, of the folder.
func (l *loader) finish(problem *catalog.Problem) Project {
	p, s := l.Project, &l.settings
	p.Problem, p.Name = problem, "duipai"
	if problem != nil {
		p.Name = problem.Name
		p.Comparison.Tokens = p.Comparison.Tokens || s.Compare == ""
	} else if p.Has(program.Candidate) {
		p.Name = campaignName(p.InRole(program.Candidate)[0].Source)
	}
	p.Name = cmp.Or(string(s.Name), p.Name)
	p.Options.Corpus = filepath.Join(s.Path("corpus", string(s.Corpus)), p.Name)
	return p
}

// campaignName is the stem of a candidate's file.
func campaignName(candidate program.Source) string {
	words := append([]string{candidate.Text}, strings.Fields(candidate.Text)...)
	for _, word := range slices.Concat(words[:1], words[min(2, len(words)):]) { // a script before its interpreter
		word = strings.Trim(word, `"'`)
		_, err := os.Stat(within(candidate.Dir, word))
		if err == nil && filepath.Ext(word) != "" && strings.Trim(stem(word), ".") != "" {
			return stem(word)
		}
	}
	return cmp.Or(strings.Trim(stem(words[min(1, len(words)-1)]), `"'.`), "sol")
}

// within completes a path that starts from dir.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
