package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(command *cobra.Command) {
		if !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("the help of %q has no example of it", command.CommandPath())
		}
		for _, child := range command.Commands() {
			visit(child)
		}
	}
	visit(rootCommand())
}

func TestHelpFitsEightyColumns(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		for line := range strings.Lines(command.UsageString()) {
			if len(strings.TrimRight(line, "\n")) > 80 {
				t.Errorf("the help of %s has the line %q", command.Name(), line)
			}
		}
	}
}

func TestEveryStarterIsThere(t *testing.T) {
	for _, language := range starterLanguages {
		kit := starterKit{extension: language.extension}
		for _, name := range []string{"sol", "brute", "checker", "interactor", "interactive/sol"} {
			if kit.starters(name + language.extension)[0].text == "" {
				t.Errorf("there is no %s in %s", name, language.name)
			}
		}
	}
}
