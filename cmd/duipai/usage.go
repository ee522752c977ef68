package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	headingAnnotation = "heading"
	helpColumns       = 80
)

// groupFlagsInHelp has every command's help list its flags under their headings.
func groupFlagsInHelp(root *cobra.Command) {
	cobra.AddTemplateFunc("groupedFlags", groupedFlags)
	template := strings.Replace(root.UsageTemplate(), "Flags:\n{{.LocalFlags.FlagUsages", "{{groupedFlags .LocalFlags", 1)
	root.SetUsageTemplate(template)
}

func groupedFlags(flags *pflag.FlagSet) string {
	var headings []string
	groups := map[string]*pflag.FlagSet{}
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		heading := cmp.Or(strings.Join(flag.Annotations[headingAnnotation], ""), "Flags")
		if !slices.Contains(headings, heading) {
			headings, groups[heading] = append(headings, heading), pflag.NewFlagSet(heading, pflag.ContinueOnError)
			groups[heading].SortFlags = false
		}
		groups[heading].AddFlag(flag)
	})
	var text strings.Builder
	for _, heading := range headings {
		text.WriteString(heading + ":\n" + groups[heading].FlagUsagesWrapped(helpColumns) + "\n")
	}
	return text.String()
}
