package main

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/spf13/pflag"
)

// flag describes the flag of a setting. A word of the usage in backquotes names its value.
type flag struct{ key, short, usage string }

// flagGroup is some flags under their heading in the help. Each command takes the groups that it needs.
type flagGroup struct {
	heading string
	flags   []flag
}

var (
	solverFlags = flagGroup{"Programs", []flag{
		{"candidate", "c", "the `PROGRAM` to test: a source file, an executable or a command line; may be repeated"},
		{"reference", "r", "the `PROGRAM` whose answers are trusted; - for none"},
		{"solver", "", "a built-in problem's solver, by `NAME`: the one to test, or beside -c the one to trust"},
	}}
	inputFlags = flagGroup{"Inputs", []flag{
		{"gen", "g", "the `PROGRAM` that prints a random input"},
		{"spec", "", "a `FILE` that describes the input: alone it generates; beside --gen it validates and minimizes"},
		{"validator", "", "a `PROGRAM` that accepts only legal inputs"},
		{"protocol", "", "how validators, checkers and interactors are called: the `NAME` testlib or kattis"},
	}}
	drawFlags = flagGroup{"Inputs", []flag{
		{"seed", "", "the seed `S` of all cases (default random)"},
		{"case", "", "only the case with the index `I`"},
		{"size", "", "the largest size `N` drawn (default up to the limits)"},
		{"full", "", "go straight to the limits"},
	}}
	judgeFlags = flagGroup{"Judging", []flag{
		{"compare", "", "`HOW` to compare: lines, tokens, unordered or exact (default lines; built-in problems tokens)"},
		{"ignore-case", "", "take YES for yes"},
		{"float-tolerance", "", "the absolute or relative error `E` allowed in numbers with a fraction"},
		{"checker", "", "a `PROGRAM` that judges outputs, where several are right"},
		{"interactor", "", "a `PROGRAM` that talks to the candidate and judges it"},
		{"time-limit", "", "the `TIME` for one run of a candidate; a bare number is seconds"},
		{"memory-limit", "", "a `SIZE`, for a candidate program"},
		{"output-limit", "", "a `SIZE`, for a candidate program"},
	}}
	buildFlags = flagGroup{"Building and running", []flag{
		{"include", "I", "a `DIR` of headers for C and C++; may be repeated"},
		{"define", "D", "a `MACRO` or MACRO=VALUE for C and C++; may be repeated"},
		{"plain", "", "ordinary builds, and one ordinary process a run"},
	}}
	runnerFlags = flagGroup{"Building and running", []flag{
		{"sanitize", "", "build C and C++ with address and undefined-behaviour checks"},
		{"input-file", "", "the `NAME` of the file that solvers read, if it is not found"},
		{"output-file", "", "the `NAME` of the file that solvers write, if it is not found"},
		{"jobs", "j", "use `N` workers (default all cores)"},
	}}
	budgetFlags = flagGroup{"How long", []flag{
		{"cases", "n", "draw `N` cases (default as many as fit into about 9s)"},
		{"duration", "", "draw cases for this `TIME`, such as 30 or 2m"},
		{"watch", "", "run again whenever a file is saved"},
		{"keep-going", "", "go on after a failure, and collect different ones"},
		{"shard", "", "`I/N`: only the indices equal to I modulo N; needs --seed"},
		{"no-replay", "", "skip the saved cases"},
		{"no-shrink", "", "keep a failing input as it was found"},
	}}
	shrinkFlags = flagGroup{"How long", []flag{
		{"shrink-time", "", "the most `TIME` for minimizing a failure"},
	}}
	reportFlags = flagGroup{"Results", []flag{
		{"corpus", "", "the `DIR` where cases are kept"},
		{"name", "", "the `NAME` of this campaign's folder in the corpus (default the problem's or the first candidate's)"},
		{"json", "", "print one JSON document, and nothing else, on stdout"},
		{"html", "", "write a page with charts and drawings to this `FILE`"},
		{"junit", "", "write JUnit XML, for CI systems, to this `FILE`"},
		{"verbose", "v", "print a line for each case"},
	}}
)

func flagNames(flags *pflag.FlagSet, prefix string) (names []string) {
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, prefix+f.Name) })
	return names
}

// flagValue lets pflag set a setting.
type flagValue struct{ setting encoding.TextUnmarshaler }

func (v flagValue) Set(text string) error { return v.setting.UnmarshalText([]byte(text)) }
func (flagValue) Type() string            { return "VALUE" }

// String is empty for a zero value, so that the help shows no default.
func (v flagValue) String() string {
	value := reflect.ValueOf(v.setting).Elem()
	if value.IsZero() {
		return ""
	}
	return fmt.Sprint(value)
}
