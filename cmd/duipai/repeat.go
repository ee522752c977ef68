package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
)

// judgingFlags are those that bear on the verdict for a given input.
var judgingFlags = []string{
	"checker", "interactor", "protocol", "compare", "float-tolerance",
	"time-limit", "memory-limit", "output-limit", "sanitize", "plain", "input-file", "output-file",
}

// repeatCommand returns the words of a command that shows a failure again.
func (s *settings) repeatCommand(p *plan, t target, why purpose, f harness.Failure[string, string]) []string {
	command, wanted, last := why, slices.Concat(sourceFlags, judgingFlags, []string{"solver"}), []string{"--input", s.input}
	saved, err := corpus.Load(f.Path)
	answerHolds := saved.Answered == f.Answered && saved.Answer == f.Expected
	switch {
	case err == nil && (answerHolds || why == toReplay || !saved.Answered || saved.Notes.AnsweredByAnother(p.ReferenceID)):
		command, last = toReplay, []string{"--input", f.Path}
		if why != toReplay && answerHolds && !saved.Notes.AnsweredByAnother(p.ReferenceID) && slices.Contains(s.typed, "candidate") {
			wanted = judgingFlags // the saved answer stands in for the rest
		}
	case f.Origin != nil:
		wanted = append(wanted, "size", "full")
		last = []string{"--seed", fmt.Sprint(f.Origin.Seed), "--case", fmt.Sprint(f.Origin.Index)}
	case why == toRun: // only a run asks the reference in spite of a saved answer
		wanted = append(wanted, "corpus", "name")
		last = []string{"--seed", fmt.Sprint(s.seed), "-n", "1"}
	}

	words := []string{"duipai", string(command)}
	if t.problem != nil {
		words = append(words, t.problem.Name)
	} else if t.dir != "." {
		words = append(words, t.dir)
	}
	if slices.Contains(s.typed, "candidate") {
		words = append(words, "-c", f.Candidate)
	} else if len(s.candidates) == 0 && s.solver == "" {
		words = append(words, "--solver", f.Candidate)
	}
	for _, flag := range s.typed {
		switch value := s.value(flag); {
		case flag == "candidate" || !slices.Contains(wanted, flag):
		case s.flags.Lookup(flag).NoOptDefVal != "":
			words = append(words, strings.TrimSuffix("--"+flag+"="+value, "=true"))
		default:
			words = append(words, "--"+flag, value)
		}
	}
	return append(words, last...)
}
