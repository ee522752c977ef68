package main

import (
	"fmt"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/gen"
)

// printCommand returns the words of a command that prints a case's input. It names the solvers, whose sources give hints to the drawing.
func (in *invocation) printCommand(p *plan.Plan, c gen.Case) []string {
	words := append([]string{"duipai", "gen"}, p.Project.Args...)
	for _, key := range append([]string{"size", "protocol", "include", "define"}, project.SourceKeys...) {
		if !in.settings.Typed(key) || p.Spec == nil && p.Project.Problem != nil && (key == "candidate" || key == "reference") {
			continue
		}
		for _, value := range in.settings.Values(key) {
			words = append(words, "--"+key, value)
		}
	}
	return append(words, "--seed", fmt.Sprint(c.Seed), "--case", fmt.Sprint(c.Index))
}
