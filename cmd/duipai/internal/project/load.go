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
	Keys  []string
	Input string // the file or folder that is to be judged, if any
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
	input    string
}

// Load returns a project for each problem that a request names. It also returns the
// flags with what duipai.toml adds to them, and those as far as they are known beside an error.
func Load(r Request) ([]Project, Settings, error) {
	l := loader{why: r.Purpose, settings: r.Flags, input: r.Input}
	projects, err := l.load(r)
	return projects, l.settings, err
}

func (l *loader) load(r Request) ([]Project, error) {
	t, err := findTarget(r.Args)
	if err != nil {
		return nil, err
	}
	if len(t.problems) > 1 && r.Purpose != ToRun && r.Purpose != ToReplay {
		return nil, errors.New("name one problem")
	}
	l.Dir, l.settings.dir = t.dir, t.dir
	l.Args = slices.DeleteFunc([]string{t.dir, t.name}, func(arg string) bool { return arg == "." || arg == "" })
	l.settings.origins = maps.Collect(maps.All(l.settings.origins))
	if err := l.takeFiles(t.files); err != nil {
		return nil, err
	}
	l.config, err = readConfig(t.dir, len(t.problems) > 0)
	if err != nil {
		return nil, err
	}
	l.takeConfig(r.Keys, t.name != "")
	if err := cmp.Or(l.settings.check(), l.takeBuildSettings(), l.takeSettings()); err != nil {
		return nil, err
	}
	if len(t.problems) == 0 && t.name == "" && l.isPackage() {
		p, err := l.loadPackage()
		return []Project{p}, err
	}
	if len(t.problems) == 0 {
		if err := l.discover(t); err != nil {
			return nil, err
		}
		l.findSamples()
		return []Project{l.finish(nil)}, nil
	}
	var projects []Project
	for _, problem := range t.problems {
		projects = append(projects, l.finish(&problem))
	}
	return projects, nil
}

// takeConfig gives the settings that no flag gave their values from duipai.toml.
// A problem that was asked for by name has its own files, and not those that are named there.
func (l *loader) takeConfig(keys []string, named bool) {
	s := &l.settings
	l.config.Candidates = list(l.config.Candidate)
	for _, key := range l.config.keys {
		isAnothers := named && (slices.Contains(SourceKeys, key) || key == "name")
		if slices.Contains(keys, key) && !s.Given(key) && !isAnothers {
			s.field(key).Set(l.config.field(key))
			s.origins[key] = l.Dir
		}
	}
	if !s.Given("seed") {
		s.Seed = Count(rand.Uint64N(1 << 53)) // exact as a JSON number
	}
}

func (l *loader) takeSettings() error {
	s := &l.settings
	l.Solver, l.Protocol = s.Solver, program.Protocol(s.Protocol)
	l.Comparison = harness.Comparison{
		Tokens: s.Compare == "tokens", Unordered: s.Compare == "unordered", Exact: s.Compare == "exact",
		IgnoreCase: bool(s.IgnoreCase), Tolerance: float64(s.Tolerance),
	}
	l.Workspace = program.Config{
		Languages: l.Workspace.Languages, CFlags: l.Workspace.CFlags,
		TimeLimit: time.Duration(s.TimeLimit), MemoryLimit: int64(s.MemoryLimit), OutputLimit: int64(s.OutputLimit),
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
		l.Spec = s.Path("spec", s.Spec)
	}
	for role, key := range roleKeys {
		for _, text := range s.Values(key) {
			if key == "reference" && text == "-" { // none, whatever the folder has
				continue
			}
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
		Text: text, Dir: dir, Role: role, Language: own.Language, Flags: flags,
		InputFile: own.InputFile, OutputFile: own.OutputFile,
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
func (l *loader) fileName(key string, ofAll, ofProgram string) string {
	if l.settings.Typed(key) {
		return ofAll
	}
	return cmp.Or(ofProgram, ofAll)
}

// finish returns the project of a built-in problem, or for nil, of the folder.
func (l *loader) finish(problem *catalog.Problem) Project {
	p, s := l.Project, &l.settings
	p.Problem, p.Name = problem, "duipai"
	if problem != nil {
		p.Name, p.Args = problem.Name, []string{problem.Name}
		p.Comparison.Tokens = p.Comparison.Tokens || s.Compare == ""
	} else if p.Has(program.Candidate) {
		p.Name = campaignName(p.InRole(program.Candidate)[0].Source)
	}
	p.Name = cmp.Or(s.Name, p.Name)
	p.Options.Corpus = filepath.Join(s.Path("corpus", s.Corpus), p.Name)
	return p
}

// campaignName is the stem of a candidate's file.
func campaignName(candidate program.Source) string {
	return cmp.Or(strings.Trim(stem(fileOf(candidate.Dir, candidate.Text)), `"'.`), "sol")
}

// fileOf returns the path of the file that a program's text names: a script before its interpreter.
func fileOf(dir, text string) string {
	words := append([]string{text}, strings.Fields(text)...)
	for _, word := range slices.Concat(words[:1], words[min(2, len(words)):]) {
		word = strings.Trim(word, `"'`)
		_, err := os.Stat(within(dir, word))
		if err == nil && filepath.Ext(word) != "" && strings.Trim(stem(word), ".") != "" {
			return within(dir, word)
		}
	}
	return within(dir, strings.Trim(words[min(1, len(words)-1)], `"'`))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// within completes a path that starts from dir.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
