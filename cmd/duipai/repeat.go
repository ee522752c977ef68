package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/roles"
	"github.com/duipai/duipai/corpus"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// judgingFlags are those that bear on the verdict for a given input.
var judgingFlags = []string{
	"checker", "interactor", "protocol", "compare", "ignore-case", "float-tolerance", "include", "define",
	"time-limit", "memory-limit", "output-limit", "sanitize", "plain", "input-file", "output-file",
}

// repeatCommand returns the words of a command that shows a failure again.
func (in *invocation) repeatCommand(p *plan.Plan, f harness.Failure[string, string]) []string {
	if p.Package != nil {
		return in.packageRepeat(p, f)
	}
	s, why := &in.settings, in.why
	command, wanted, last := why, slices.Concat(project.SourceKeys, judgingFlags, []string{"solver"}), []string{"--input", in.input}
	saved, err := corpus.Load(f.Path)
	answerHolds := saved.Answered == f.Answered && saved.Answer == f.Expected
	switch {
	case err == nil && (answerHolds || why == project.ToReplay || !saved.Answered || saved.Notes.AnsweredByAnother(p.ReferenceID)):
		command, last = project.ToReplay, []string{"--input", f.Path}
		if why != project.ToReplay && answerHolds && !saved.Notes.AnsweredByAnother(p.ReferenceID) && s.Typed("candidate") {
			wanted = judgingFlags // the saved answer stands in for the rest
		}
	case f.Origin != nil:
		wanted = append(wanted, "size", "full")
		last = []string{"--seed", fmt.Sprint(f.Origin.Seed), "--case", fmt.Sprint(f.Origin.Index)}
	case why == project.ToRun: // only a run asks the reference in spite of a saved answer
		wanted = append(wanted, "corpus", "name")
		last = []string{"--seed", fmt.Sprint(s.Seed), "-n", "1"}
	}

	words := slices.Concat([]string{"duipai", string(command)}, p.Project.Args)
	if s.Typed("candidate") {
		words = append(words, "-c", f.Candidate)
	} else if !p.Project.Has(program.Candidate) && s.Solver == "" {
		words = append(words, "--solver", f.Candidate)
	}
	for _, flag := range flagNames(in.flags, "") {
		if flag == "candidate" || !s.Typed(flag) || !slices.Contains(wanted, flag) {
			continue
		}
		for _, value := range s.Values(flag) {
			if in.flags.Lookup(flag).NoOptDefVal != "" {
				words = append(words, strings.TrimSuffix("--"+flag+"="+value, "=true"))
			} else {
				words = append(words, "--"+flag, value)
			}
		}
	}
	for _, pick := range p.Project.Picked {
		// With a candidate named, a replay does not look in the folder again.
		if s.Given("candidate") && command == project.ToReplay && pick.Role != roles.Generator && slices.Contains(wanted, string(pick.Role)) {
			words = append(words, "--"+string(pick.Role), pick.Path)
		}
	}
	return append(words, last...)
}
