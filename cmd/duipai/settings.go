package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/duipai/duipai/harness"
)

// settings are the values of the flags. A command takes the groups that it needs.
type settings struct {
	flags *pflag.FlagSet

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

func (s *settings) drawFlags() {
	s.flags.Var(&s.seed, "seed", "the seed of all cases (default random)")
	s.flags.Var(&s.index, "case", "only the case with this index")
	s.flags.Var(&s.size, "size", "the largest size drawn (default small enough for a naive reference)")
	s.flags.BoolVar(&s.full, "full", false, "draw sizes up to the problem's limits")
}

func (s *settings) budgetFlags() {
	s.flags.VarP(&s.cases, "cases", "n", "how many cases to draw (default 10000, or 5s if sooner)")
	s.flags.DurationVar(&s.duration, "duration", 0, "how long to draw cases, such as 30s or 2m")
	s.flags.Var(&s.shard, "shard", "only the indices equal to I modulo N; needs --seed")
	s.flags.BoolVar(&s.noShrink, "no-shrink", false, "keep a failing input as it was found")
	s.flags.BoolVar(&s.noReplay, "no-replay", false, "skip the saved cases")
	s.flags.BoolVar(&s.keepGoing, "keep-going", false, "go on after a failure, and collect different ones")
}

func (s *settings) shrinkFlags() {
	s.flags.VarP(&s.jobs, "jobs", "j", "how many workers (default all cores)")
	s.flags.DurationVar(&s.shrinkTime, "shrink-time", 30*time.Second, "how long to minimize a failure at most")
}

func (s *settings) judgeFlags() {
	s.flags.StringVar(&s.solver, "solver", "", "test this solver of a built-in problem: reference, or a technique's `NAME`")
	s.flags.StringVar(&s.compare, "compare", "", "compare outputs as `lines|tokens|exact` (default lines; built-in problems tokens)")
	s.flags.Float64Var(&s.tolerance, "float-tolerance", 0, "the absolute or relative error `E` allowed in numbers with a fraction")
	s.flags.DurationVar(&s.timeLimit, "time-limit", 2*time.Second, "for one run of a candidate; the reference gets more")
	s.flags.StringVar(&s.corpus, "corpus", "corpus", "the `DIR` where cases are kept")
	s.flags.StringVar(&s.name, "name", "", "the `NAME` of this campaign's folder in the corpus (default the problem's or the first candidate's)")
}

func (s *settings) reportFlags() {
	s.flags.BoolVar(&s.json, "json", false, "print one JSON document, and nothing else, on stdout")
	s.flags.BoolVarP(&s.verbose, "verbose", "v", false, "print a line for each case")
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
	const maxJobs = 4096
	switch {
	case s.jobs > maxJobs:
		return fmt.Errorf("--jobs must be at most %d", maxJobs)
	case s.tolerance < 0 || math.IsNaN(s.tolerance) || math.IsInf(s.tolerance, 0):
		return errors.New("--float-tolerance must be a number from 0 up")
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

// whole is a flag's count. Unlike pflag's, it reads 010 as ten, and takes 1e6.
type whole uint64

func (*whole) Type() string     { return "N" }
func (w *whole) String() string { return strconv.FormatUint(uint64(*w), 10) }

func (w *whole) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		f, err := strconv.ParseFloat(text, 64)
		if err != nil || f < 0 || f > 1<<53 || f != math.Trunc(f) {
			return errors.New("it must be a whole number from 0 up")
		}
		n = uint64(f)
	}
	*w = whole(n)
	return nil
}

type shard struct{ index, count uint64 }

func (*shard) Type() string { return "I/N" }

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (s *shard) Set(text string) error {
	var index, count whole
	before, after, _ := strings.Cut(text, "/")
	if index.Set(before) != nil || count.Set(after) != nil || index >= count {
		return errors.New("it must be I/N with I from 0 to N-1, such as 0/4")
	}
	*s = shard{uint64(index), uint64(count)}
	return nil
}
