package main

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/duipai/duipai/harness"
)

// judgingFlags are those that bear on the verdict for a given input.
var judgingFlags = []string{"compare", "float-tolerance", "time-limit"}

// repeatCommand returns the words of a command that shows a failure again.
func (s *settings) repeatCommand(t target, why purpose, f harness.Failure[string, string]) []string {
	words := []string{"duipai", string(toReplay), t.problem.Name, "--solver", f.Candidate}
	wanted := judgingFlags
	switch {
	case f.Path != "":
		words = append(words, "--input", f.Path)
	case f.Origin != nil:
		words[1], wanted = string(toRun), append([]string{"size", "full"}, wanted...)
		words = append(words, "--seed", fmt.Sprint(f.Origin.Seed), "--case", fmt.Sprint(f.Origin.Index))
	default:
		words[1] = string(why)
		words = append(words, "--input", s.input)
	}
	s.flags.Visit(func(flag *pflag.Flag) {
		if slices.Contains(wanted, flag.Name) {
			words = append(words, "--"+flag.Name+"="+flag.Value.String())
		}
	})
	return words
}
