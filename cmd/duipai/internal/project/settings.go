package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/docker/go-units"
)

// Settings are the values of the long flags, which are also the keys of duipai.toml.
type Settings struct {
	Candidates []string `toml:"-"` // one or a list, which decoding cannot say
	Reference  string   `toml:"reference"`
	Gen        string   `toml:"gen"`
	Spec       string   `toml:"spec"`
	Validator  string   `toml:"validator"`
	Checker    string   `toml:"checker"`
	Interactor string   `toml:"interactor"`
	Solver     string   `toml:"solver"`
	Protocol   Protocol `toml:"protocol"`

	Compare     string   `toml:"compare"`
	IgnoreCase  Switch   `toml:"ignore-case"`
	Tolerance   Number   `toml:"float-tolerance"`
	TimeLimit   Duration `toml:"time-limit"`
	MemoryLimit Bytes    `toml:"memory-limit"`
	OutputLimit Bytes    `toml:"output-limit"`
	Includes    []string `toml:"-"`
	Defines     []string `toml:"-"`
	Sanitize    Switch   `toml:"sanitize"`
	Plain       Switch   `toml:"plain"`
	InputFile   string   `toml:"input-file"`
	OutputFile  string   `toml:"output-file"`

	Seed       Count    `toml:"seed"`
	Case       Count    `toml:"case"`
	Cases      Count    `toml:"cases"`
	Duration   Duration `toml:"duration"`
	Size       Count    `toml:"size"`
	Full       Switch   `toml:"full"`
	Shard      Shard    `toml:"shard"`
	Jobs       Count    `toml:"jobs"`
	ShrinkTime Duration `toml:"shrink-time"`
	NoShrink   Switch   `toml:"no-shrink"`
	NoReplay   Switch   `toml:"no-replay"`
	Watch      Switch   `toml:"watch"`
	KeepGoing  Switch   `toml:"keep-going"`

	Corpus  string `toml:"corpus"`
	Name    string `toml:"name"`
	JSON    Switch `toml:"json"`
	Verbose Switch `toml:"verbose"`
	HTML    string `toml:"html"`
	JUnit   string `toml:"junit"`

	dir string // the project's folder
	// origins has, for each key that was given, the folder that its paths start from: "" for a flag.
	origins map[string]string
}

// SourceKeys are the settings that name what a campaign is made of.
var SourceKeys = []string{"candidate", "reference", "gen", "spec", "checker", "validator", "interactor"}

// Defaults are the settings when nothing is given.
func Defaults() Settings {
	return Settings{
		TimeLimit: Duration(2 * time.Second), ShrinkTime: Duration(30 * time.Second),
		MemoryLimit: units.GiB, OutputLimit: 64 * units.MiB, Corpus: "corpus",
	}
}

// fieldIndices says where in Settings each key is.
var fieldIndices = sync.OnceValue(func() map[string][]int {
	lists := map[string]string{"Candidates": "candidate", "Includes": "include", "Defines": "define"}
	indices := map[string][]int{}
	for field := range reflect.TypeFor[Settings]().Fields() {
		if key := cmp.Or(lists[field.Name], field.Tag.Get("toml")); key != "" {
			indices[key] = field.Index
		}
	}
	return indices
})

func (s *Settings) field(key string) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(fieldIndices()[key])
}

// Field returns a pointer to the setting with a key.
func (s *Settings) Field(key string) any { return s.field(key).Addr().Interface() }

// SetTyped records which settings were on the command line, and forgets what else was given.
func (s *Settings) SetTyped(keys []string) {
	s.origins = map[string]string{}
	for _, key := range keys {
		s.origins[key] = ""
	}
}

// Given reports whether a flag or a file gave a setting.
func (s *Settings) Given(key string) bool {
	_, given := s.origins[key]
	return given
}

// Typed reports whether a flag gave a setting.
func (s *Settings) Typed(key string) bool { return s.Given(key) && s.origins[key] == "" }

// Values returns a setting as text, and nothing if it was not given.
func (s *Settings) Values(key string) []string {
	switch {
	case !s.Given(key):
		return nil
	case slices.Contains(listKeys, key):
		return *s.Field(key).(*[]string)
	}
	return []string{fmt.Sprint(s.field(key))}
}

// Path completes a path that is, or is in, a setting.
func (s *Settings) Path(key, path string) string {
	switch {
	case filepath.IsAbs(path):
		return path
	case s.Given(key):
		return filepath.Join(s.origins[key], path)
	}
	return filepath.Join(s.dir, path)
}

// check refuses values that make no sense.
func (s *Settings) check() error {
	for key, positive := range map[string]bool{
		"cases": s.Cases > 0, "jobs": s.Jobs > 0, "size": s.Size > 0,
		"duration": s.Duration > 0, "time-limit": s.TimeLimit > 0, "shrink-time": s.ShrinkTime > 0,
	} {
		if s.Given(key) && !positive {
			return fmt.Errorf("--%s must be above 0", key)
		}
	}
	for _, key := range slices.Concat(SourceKeys, listKeys) {
		// An unset shell variable must not turn a campaign into a weaker one.
		if slices.ContainsFunc(s.Values(key), func(value string) bool { return strings.TrimSpace(value) == "" }) {
			return fmt.Errorf("--%s is empty", key)
		}
	}
	const maxJobs, leastMemory = 4096, 1 << 20
	switch {
	case s.MemoryLimit < leastMemory:
		return errors.New("--memory-limit is under 1MiB: give a unit, as in 256MiB")
	case s.Jobs > maxJobs:
		return fmt.Errorf("--jobs must be at most %d", maxJobs)
	case s.Tolerance < 0 || math.IsNaN(float64(s.Tolerance)) || math.IsInf(float64(s.Tolerance), 0):
		return errors.New("--float-tolerance must be a number from 0 up")
	case s.Tolerance >= 1:
		return fmt.Errorf("--float-tolerance %g accepts nearly any number; one in a million is 1e-6", s.Tolerance)
	case s.Compare == "exact" && (s.Tolerance > 0 || bool(s.IgnoreCase)):
		return errors.New("--compare exact allows no --float-tolerance and no --ignore-case")
	case bool(s.Watch && s.JSON):
		return errors.New("--json prints one document, and --watch never ends: give one")
	case !slices.Contains([]string{"", "lines", "tokens", "unordered", "exact"}, s.Compare):
		return fmt.Errorf("--compare is lines, tokens, unordered or exact, not %q", s.Compare)
	case s.Given("shard") && !s.Given("seed"):
		return errors.New("--shard needs --seed, so that all shards split the same cases")
	case s.Given("shard") && s.Given("case"):
		return errors.New("--case and --shard both choose cases: give one")
	case s.Case >= math.MaxInt64:
		return errors.New("--case must be below 2^63-1")
	}
	return CheckName(s.Name)
}

// CheckName refuses a campaign's name that would lead out of the corpus.
func CheckName(name string) error {
	if name == "." || name == ".." || strings.ContainsAny(name, `/\`) {
		return fmt.Errorf("--name %q must be a plain name; --corpus says where its folder is", name)
	}
	return nil
}
