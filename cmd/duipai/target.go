package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/duipai/duipai/harness/catalog"
)

// target is what a command's arguments name.
type target struct {
	problem *catalog.Problem
}

func findTargets(args []string) ([]target, error) {
	if len(args) == 0 {
		return nil, errors.New("name a problem, or all; duipai list shows them")
	}
	if slices.Equal(args, []string{"all"}) {
		args = problemNames()
	}
	var targets []target
	for _, name := range args {
		problem, err := findProblem(name)
		if err != nil {
			return nil, err
		}
		targets = append(targets, target{problem: &problem})
	}
	return targets, nil
}

func findTarget(args []string) (target, error) {
	targets, err := findTargets(args)
	if err != nil {
		return target{}, err
	}
	if len(targets) > 1 {
		return target{}, errors.New("name one problem")
	}
	return targets[0], nil
}

func findProblem(name string) (catalog.Problem, error) {
	problem, found := catalog.Find(name)
	if !found {
		return problem, fmt.Errorf("there is no problem %q; duipai list shows them", name)
	}
	return problem, nil
}

func problemNames() []string {
	var names []string
	for _, problem := range catalog.All() {
		names = append(names, problem.Name)
	}
	return names
}
