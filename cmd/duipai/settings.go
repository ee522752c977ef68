package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// settings are the values of the flags, from the command line or else from the target's folder.
type settings struct {
	flags *pflag.FlagSet
	typed []string // the flags that were on the command line
	dir   string

	languages map[string]program.Language
	programs  map[string]programSettings

	candidates               []string
	protocol                 protocol
	memoryLimit, outputLimit byteSize
	sanitize, plain          bool

	solver, compare, input string
	tolerance              float64

	seed, cases, index, size, jobs whole
	shard                          shard
	full                           bool

	duration, timeLimit, shrinkTime time.Duration
	noShrink, noReplay, keepGoing   bool
	corpus, name                    string

	json, verbose bool
}

func (s *settings) given(flag string) bool { return s.flags.Changed(flag) }

// value is that of a flag, or "" if the command has no such flag.
func (s *settings) value(flag string) string {
	if f := s.flags.Lookup(flag); f != nil {
		return f.Value.String()
	}
	return ""
}

// baseOf is the folder that a flag's paths start from.
func (s *settings) baseOf(flag string) string {
	if slices.Contains(s.typed, flag) {
		return ""
	}
	return s.dir
}

func (s *settings) path(flag, value string) string {
	if filepath.IsAbs(value) {
		return value
	}
	return filepath.Join(s.baseOf(flag), value)
}

// resolve finds a command's targets, and completes the settings from their
// folder. It returns the flags that it took from the usual file names.
func (s *settings) resolve(why purpose, args []string) (targets []target, picked []string, err error) {
	if targets, err = findTargets(args); err != nil {
		return nil, nil, err
	}
	if len(targets) > 1 && why != toRun && why != toReplay {
		return nil, nil, errors.New("name one problem")
	}
	s.dir = targets[0].dir
	s.flags.Visit(func(flag *pflag.Flag) { s.typed = append(s.typed, flag.Name) })
	if err := s.readConfig(targets[0]); err != nil {
		return nil, nil, err
	}
	if targets[0].problem == nil && !slices.ContainsFunc([]string{"candidate", "reference", "gen", "spec"}, s.given) {
		if picked, err = s.discover(s.dir, why.needs()); err != nil {
			return nil, nil, err
		}
	}
	return targets, picked, s.check()
}

// check refuses values that make no sense, and chooses the seed.
func (s *settings) check() error {
	for flag, positive := range map[string]bool{
		"cases": s.cases > 0, "jobs": s.jobs > 0, "size": s.size > 0,
		"duration": s.duration > 0, "time-limit": s.timeLimit > 0, "shrink-time": s.shrinkTime > 0,
	} {
		if s.given(flag) && !positive {
			return fmt.Errorf("--%s must be above 0", flag)
		}
	}
	for _, flag := range sourceFlags {
		// An unset shell variable must not turn a campaign into a weaker one.
		if s.given(flag) && (strings.TrimSpace(s.value(flag)) == "" || flag == "candidate" && slices.Contains(s.candidates, "")) {
			return fmt.Errorf("--%s is empty", flag)
		}
	}
	const maxJobs, leastMemory = 4096, 1 << 20
	switch {
	case s.given("memory-limit") && s.memoryLimit < leastMemory:
		return errors.New("--memory-limit is under 1MiB: give a unit, as in 256MiB")
	case s.jobs > maxJobs:
		return fmt.Errorf("--jobs must be at most %d", maxJobs)
	case s.tolerance < 0 || math.IsNaN(s.tolerance) || math.IsInf(s.tolerance, 0):
		return errors.New("--float-tolerance must be a number from 0 up")
	case s.tolerance >= 1:
		return fmt.Errorf("--float-tolerance %g accepts nearly any number; one in a million is 1e-6", s.tolerance)
	case s.given("shard") && !s.given("seed"):
		return errors.New("--shard needs --seed, so that all shards split the same cases")
	case s.given("shard") && s.given("case"):
		return errors.New("--case and --shard both choose cases: give one")
	case s.index >= math.MaxInt64:
		return errors.New("--case must be below 2^63-1")
	case s.name == "." || s.name == ".." || strings.ContainsAny(s.name, `/\`):
		return fmt.Errorf("--name %q must be a plain name; --corpus says where its folder is", s.name)
	}
	if !s.given("seed") {
		s.seed = whole(rand.Uint64N(1 << 53)) // exact as a JSON number
	}
	return nil
}

func (s *settings) options() harness.Options {
	o := harness.Options{
		Seed: uint64(s.seed), Cases: uint64(s.cases), Duration: s.duration, Shard: s.shard.index, Shards: s.shard.count,
		Jobs: int(s.jobs), MaxSize: int(min(s.size, math.MaxInt32)), Full: s.full,
		TimeLimit: s.timeLimit, ShrinkTime: s.shrinkTime, NoShrink: s.noShrink, NoReplay: s.noReplay, KeepGoing: s.keepGoing,
	}
	if index := uint64(s.index); s.given("case") {
		o.Shard, o.Shards, o.Cases, o.NoReplay = index, index+1, index+1, true
	}
	return o
}

func (s *settings) comparison(builtIn bool) (harness.Comparison, error) {
	c := harness.Comparison{Tolerance: s.tolerance, Tokens: s.compare == "tokens" || s.compare == "" && builtIn, Exact: s.compare == "exact"}
	switch {
	case c.Exact && s.tolerance > 0:
		return c, errors.New("--compare exact allows no --float-tolerance")
	case !c.Exact && !c.Tokens && s.compare != "" && s.compare != "lines":
		return c, fmt.Errorf("--compare is lines, tokens or exact, not %q", s.compare)
	}
	return c, nil
}
