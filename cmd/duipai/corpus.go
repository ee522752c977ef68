package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/corpus"
)

// corpusFolder has a folder of cases for each campaign. A name selects one of them.
type corpusFolder struct{ dir, name string }

func corpusCommand() *cobra.Command {
	var s corpusFolder
	command := &cobra.Command{
		Use: "corpus", Short: "Look at, prune and join saved cases", Example: "  duipai corpus list",
		Args: cobra.NoArgs, RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.PersistentFlags().StringVar(&s.dir, "corpus", "corpus", "the `DIR` where cases are kept")
	command.PersistentFlags().StringVar(&s.name, "name", "", "only the cases of the campaign with this `NAME`")
	command.AddCommand(&cobra.Command{
		Use: "list [NAME...]", Short: "List the saved cases", Example: "  duipai corpus list knight",
		RunE: func(_ *cobra.Command, names []string) error { return s.list(names) },
	}, &cobra.Command{
		Use: "show CASE...", Short: "Print saved cases, each named by its path or the start of its hash",
		Example: "  duipai corpus show knight/5d41", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, cases []string) error { return s.each(cases, showCase) },
	}, &cobra.Command{
		Use: "rm CASE...", Short: "Delete saved cases, named by path or the start of the hash",
		Example: "  duipai corpus rm knight/5d41", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, cases []string) error { return s.each(cases, removeCase) },
	}, mergeCommand(&s))
	return command
}

// paths lists the inputs of every campaign.
func (s *corpusFolder) paths() ([]string, error) {
	folders, err := os.ReadDir(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var all []string
	for _, folder := range folders {
		if folder.Type().IsRegular() || s.name != "" && folder.Name() != s.name {
			continue
		}
		paths, failed := corpus.List(filepath.Join(s.dir, folder.Name()))
		all, err = append(all, paths...), errors.Join(err, failed)
	}
	return all, err
}

func campaignOf(path string) string { return filepath.Base(filepath.Dir(path)) }

// caseID is NAME/HASH.
func caseID(path string) string {
	return campaignOf(path) + "/" + strings.TrimSuffix(filepath.Base(path), ".in")
}

func (s *corpusFolder) list(names []string) error {
	paths, err := s.paths()
	if len(names) > 0 {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !slices.Contains(names, campaignOf(path)) })
	}
	if len(paths) == 0 && err == nil {
		fmt.Fprintln(os.Stderr, "no saved cases in", report.Line(s.dir))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, path := range paths {
		c, damage := corpus.Load(path)
		if damage != nil {
			report.Error(os.Stderr, damage)
			continue
		}
		fmt.Fprintf(table, "%s\t%d bytes\t%s\t%s\n", report.Line(caseID(path)), len(c.Input),
			report.Line(cmp.Or(c.Notes.Verdict, "-")), report.Line(cmp.Or(c.Notes.Candidate, "-")))
	}
	return errors.Join(err, table.Flush())
}

// each acts on the named cases, once every name is known to mean exactly one.
func (s *corpusFolder) each(cases []string, act func(path string) error) error {
	paths, err := s.paths()
	if err != nil {
		return err
	}
	var chosen []string
	for _, name := range cases {
		path, err := s.find(paths, name)
		if err != nil {
			return err
		}
		if !slices.Contains(chosen, path) {
			chosen = append(chosen, path)
		}
	}
	for _, path := range chosen {
		err = errors.Join(err, act(path))
	}
	return err
}

func (s *corpusFolder) find(paths []string, name string) (string, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() && filepath.Ext(name) == ".in" {
		return name, nil
	}
	folder, start := filepath.Split(strings.TrimSuffix(name, ".in"))
	var matches []string
	for _, path := range paths {
		if start == "" || folder != "" && filepath.Base(folder) != campaignOf(path) || !strings.HasPrefix(filepath.Base(path), start) {
			continue
		}
		if folder != "" && filepath.Base(path) == start+".in" {
			return path, nil
		}
		matches = append(matches, path)
	}
	switch len(matches) {
	case 0:
		return "", fmt.Errorf("%s has no case %q; duipai corpus list shows them", s.dir, name)
	case 1:
		return matches[0], nil
	}
	return "", fmt.Errorf("%q fits %d cases, such as %s and %s", name, len(matches), caseID(matches[0]), caseID(matches[1]))
}

func showCase(path string) error {
	c, err := corpus.Load(path)
	if err == nil {
		report.NewTerminal(os.Stdout).Saved(path, c)
	}
	return err
}

func removeCase(path string) error {
	if err := corpus.Remove(path); err != nil {
		return err
	}
	_, err := fmt.Println("removed", report.Line(path))
	return err
}
