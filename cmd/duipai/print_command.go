package main

import (
	"fmt"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/gen"
)

// printCommand returns the words of a command that prints a case's input. It names the solvers, whose sources give hints to the drawing.
func (in *invocation) printCommand(p *plan.Plan, c gen.Case) []string {
	words := append([]string{"duipai", "gen"}, in.args...)
	if p.Project.Problem != nil {
		words = []string{"duipai", "gen", p.Project.Problem.Name}
	}
	for _, key := range []string{"candidate", "reference", "spec", "size"} {
		if !in.settings.Typed(key) || p.Spec == nil && key != "size" {
			continue
		}
		for _, value := range in.settings.Values(key) {
			words = append(words, "--"+key, value)
		}
	}
	return append(words, "--seed", fmt.Sprint(c.Seed), "--case", fmt.Sprint(c.Index))
}
