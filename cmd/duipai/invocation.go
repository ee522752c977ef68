package main

import (
	"encoding"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/roles"
)

// invocation is one use of a command that works on a project.
type invocation struct {
	why      project.Purpose
	flags    *pflag.FlagSet
	typed    project.Settings // what the flags write to
	settings project.Settings // the same, with what duipai.toml adds
	input    string           // --input
	loaded   []project.Project
	watching *watching // nil without --watch
}

func newInvocation(why project.Purpose, command *cobra.Command, groups ...flagGroup) *invocation {
	in := &invocation{why: why, flags: command.Flags(), typed: project.Defaults()}
	in.flags.SortFlags = false
	for _, group := range groups {
		for _, f := range group.flags {
			in.addFlag(f)
			in.flags.Lookup(f.key).Annotations = map[string][]string{headingAnnotation: {group.heading}}
		}
	}
	return in
}

func (in *invocation) addFlag(f flag) {
	switch field := in.typed.Field(f.key).(type) {
	case *[]string:
		in.flags.StringArrayVarP(field, f.key, f.short, nil, f.usage)
	case *string:
		in.flags.StringVarP(field, f.key, f.short, *field, f.usage)
	case *project.Switch:
		in.flags.BoolVarP((*bool)(field), f.key, f.short, false, f.usage)
	case encoding.TextUnmarshaler:
		in.flags.VarP(flagValue{field}, f.key, f.short, f.usage)
	}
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
	in.loaded, in.settings, err = project.Load(project.Request{
		Purpose: in.why, Args: args, Flags: in.settings, Keys: flagNames(in.flags, ""), Input: in.input,
	})
	if doubt, ok := errors.AsType[*roles.Doubt](err); ok {
		err = withCommands(doubt)
	}
	return in.loaded, err
}

// withCommands gives a doubt a command to paste for each of its likeliest answers.
func withCommands(doubt *roles.Doubt) error {
	const most = 4
	lines := []string{doubt.Question}
	for _, answer := range doubt.Answers[:min(most, len(doubt.Answers))] {
		lines = append(lines, "  "+report.Command(slices.Concat([]string{"duipai"}, os.Args[1:], answer)))
	}
	if len(doubt.Answers) > most {
		lines = append(lines, fmt.Sprintf("  or one of %d older ones", len(doubt.Answers)-most))
	}
	return errors.New(strings.Join(lines, "\n"))
}

// tellOfPicks says which files were picked, with those that have the same reason on one line.
func tellOfPicks(terminal *report.Terminal, p project.Project) {
	var flags []string
	for i, pick := range p.Picked {
		flags = append(flags, "--"+string(pick.Role), pick.Path)
		if i+1 == len(p.Picked) || p.Picked[i+1].Why != pick.Why {
			terminal.Picked(flags, pick.Why)
			flags = nil
		}
	}
}
