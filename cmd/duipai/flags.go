package main

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
)

// flag describes the flag of a setting. A word of the usage in backquotes names its value.
type flag struct{ key, short, usage string }

// The flags come in groups, and each command takes those that it needs.
var (
	solverFlags = []flag{
		{"candidate", "c", "the `PROGRAM` to test: a source file, an executable or a command line; may be repeated"},
		{"reference", "r", "the `PROGRAM` whose answers are trusted"},
	}
	inputFlags = []flag{
		{"gen", "g", "the `PROGRAM` that prints a random input"},
		{"spec", "", "a `FILE` that describes the input: alone it generates; beside --gen it validates and minimizes"},
		{"validator", "", "a `PROGRAM` that accepts only legal inputs"},
		{"protocol", "", "call validators, checkers and interactors as `testlib|kattis` does"},
		{"plain", "", "ordinary builds, and one ordinary process a run"},
	}
	judgeFlags = []flag{
		{"checker", "", "a `PROGRAM` that judges outputs, where several are right"},
		{"interactor", "", "a `PROGRAM` that talks to the candidate and judges it"},
		{"solver", "", "a built-in problem's solver, reference or a technique's `NAME`: the one to test, or beside -c the one to trust"},
		{"compare", "", "compare outputs as `lines|tokens|exact` (default lines; built-in problems tokens)"},
		{"float-tolerance", "", "the absolute or relative error `E` allowed in numbers with a fraction"},
		{"time-limit", "", "the `TIME` for one run of a candidate; the reference gets more"},
		{"memory-limit", "", "a `SIZE`, for a candidate program"},
		{"output-limit", "", "a `SIZE`, for a candidate program"},
		{"sanitize", "", "build C and C++ with address and undefined-behaviour checks"},
		{"input-file", "", "the `NAME` of the file that solvers read, if it is not found in their source"},
		{"output-file", "", "the `NAME` of the file that solvers write, if it is not found in their source"},
	}
	reportFlags = []flag{
		{"corpus", "", "the `DIR` where cases are kept"},
		{"name", "", "the `NAME` of this campaign's folder in the corpus (default the problem's or the first candidate's)"},
		{"json", "", "print one JSON document, and nothing else, on stdout"},
		{"verbose", "v", "print a line for each case"},
		{"html", "", "write a page with charts and drawings, which needs no network, to this `FILE`"},
		{"junit", "", "write JUnit XML, for CI systems, to this `FILE`"},
	}
	drawFlags = []flag{
		{"seed", "", "the seed `S` of all cases (default random)"},
		{"case", "", "only the case with the index `I`"},
		{"size", "", "the largest size `N` drawn (default small enough for a naive reference)"},
		{"full", "", "draw sizes up to the problem's limits"},
	}
	budgetFlags = []flag{
		{"cases", "n", "draw `N` cases (default 10000, or 5s if sooner)"},
		{"duration", "", "draw cases for this `TIME`, such as 30s or 2m"},
		{"shard", "", "`I/N`: only the indices equal to I modulo N; needs --seed"},
		{"no-shrink", "", "keep a failing input as it was found"},
		{"no-replay", "", "skip the saved cases"},
		{"keep-going", "", "go on after a failure, and collect different ones"},
	}
	shrinkFlags = []flag{
		{"jobs", "j", "use `N` workers (default all cores)"},
		{"shrink-time", "", "the most `TIME` for minimizing a failure"},
	}
)

// invocation is one use of a command that works on a project.
type invocation struct {
	why      project.Purpose
	flags    *pflag.FlagSet
	typed    project.Settings // what the flags write to
	settings project.Settings // the same, with what duipai.toml adds
	input    string           // --input
	args     []string
	loaded   []project.Project
}

func newInvocation(why project.Purpose, command *cobra.Command, groups ...[]flag) *invocation {
	in := &invocation{why: why, flags: command.Flags(), typed: project.Defaults()}
	in.flags.SortFlags = false
	for _, f := range slices.Concat(groups...) {
		switch field := in.typed.Field(f.key).(type) {
		case *[]string:
			in.flags.StringArrayVarP(field, f.key, f.short, nil, f.usage)
		case *project.Switch:
			in.flags.BoolVarP((*bool)(field), f.key, f.short, false, f.usage)
		case encoding.TextUnmarshaler:
			in.flags.VarP(flagValue{field}, f.key, f.short, f.usage)
		}
	}
	return in
}

// takeFlags starts the settings afresh from the flags that have been parsed.
func (in *invocation) takeFlags() {
	var keys []string
	in.flags.VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			keys = append(keys, f.Name)
		}
	})
	in.settings = in.typed
	in.settings.SetTyped(keys)
}

// load reads the projects that the arguments name, as their folder now is.
func (in *invocation) load(args []string) (_ []project.Project, err error) {
	in.takeFlags()
	in.args = args
	in.loaded, in.settings, err = project.Load(project.Request{Purpose: in.why, Args: args, Flags: in.settings, Keys: flagNames(in.flags, "")})
	return in.loaded, err
}

func flagNames(flags *pflag.FlagSet, prefix string) (names []string) {
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, prefix+f.Name) })
	return names
}

// flagValue lets pflag set a setting.
type flagValue struct{ setting encoding.TextUnmarshaler }

func (v flagValue) Set(text string) error { return v.setting.UnmarshalText([]byte(text)) }
func (v flagValue) String() string        { return fmt.Sprint(reflect.ValueOf(v.setting).Elem()) }
func (flagValue) Type() string            { return "VALUE" }
