package main

import (
	"time"

	"github.com/docker/go-units"
)

// The flags come in groups, and each command takes those that it needs.

func (s *settings) solverFlags() {
	s.flags.StringArrayVarP(&s.candidates, "candidate", "c", nil, "the `PROGRAM` to test: a source file, an executable or a command line; may be repeated")
	s.flags.StringP("reference", "r", "", "the `PROGRAM` whose answers are trusted")
}

func (s *settings) inputFlags() {
	s.flags.StringP("gen", "g", "", "the `PROGRAM` that prints a random input")
	s.flags.String("spec", "", "a `FILE` that describes the input: alone it generates; beside --gen it validates and minimizes")
	s.flags.String("validator", "", "a `PROGRAM` that accepts only legal inputs")
	s.flags.Var(&s.protocol, "protocol", "how validators, checkers and interactors are called")
	s.flags.BoolVar(&s.plain, "plain", false, "ordinary builds, and one ordinary process a run")
}

func (s *settings) runnerFlags() {
	s.memoryLimit, s.outputLimit = units.GiB, 64*units.MiB
	s.flags.Var(&s.memoryLimit, "memory-limit", "for a candidate program")
	s.flags.Var(&s.outputLimit, "output-limit", "for a candidate program")
	s.flags.BoolVar(&s.sanitize, "sanitize", false, "build C and C++ with address and undefined-behaviour checks")
	s.flags.String("input-file", "", "the `NAME` of the file that solvers read, if it is not found in their source")
	s.flags.String("output-file", "", "the `NAME` of the file that solvers write, if it is not found in their source")
}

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
	s.flags.String("checker", "", "a `PROGRAM` that judges outputs, where several are right")
	s.flags.String("interactor", "", "a `PROGRAM` that talks to the candidate and judges it")
	s.flags.StringVar(&s.solver, "solver", "", "a built-in problem's solver, reference or a technique's `NAME`: the one to test, or beside -c the one to trust")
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
