package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/corpus"
)

func mergeCommand(s *corpusFolder) *cobra.Command {
	return &cobra.Command{
		Use:   "merge SRC...",
		Short: "Copy in the cases of other corpora, without duplicates",
		Long: `Copy in the cases of other corpora, without duplicates. Nothing is overwritten or deleted.

Each folder of .in files, at any depth under a SRC, joins the campaign of the same name.
With --name, cases that lie in a SRC itself join that campaign, and below it only folders of that name are taken.`,
		Example: "  duipai corpus merge shards\n  duipai corpus merge --name sol contest/data",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(_ *cobra.Command, sources []string) error { return s.merge(sources) },
	}
}

func (s *corpusFolder) merge(sources []string) error {
	if err := project.CheckName(s.name); err != nil {
		return err
	}
	var troubles []error
	campaigns := map[string][]string{}
	for _, source := range sources {
		found, err := s.casesIn(source)
		if troubles = append(troubles, err); err == nil && len(found) == 0 {
			fmt.Fprintln(os.Stderr, report.Line(fmt.Sprintf("no cases in %s: it has no %s", source, filepath.Join(s.name, "*.in"))))
		}
		for name, paths := range found {
			campaigns[name] = append(campaigns[name], paths...)
		}
	}
	added, present := 0, 0
	for _, name := range slices.Sorted(maps.Keys(campaigns)) {
		merged, err := corpus.Merge(filepath.Join(s.dir, name), campaigns[name])
		troubles = append(troubles, err)
		added, present = added+merged.Added, present+merged.Present
		tellOfMerge(name, merged)
	}
	_, err := fmt.Printf("%d added to %s, %d already there\n", added, report.Line(s.dir), present)
	return errors.Join(append(troubles, err)...)
}

func tellOfMerge(name string, merged corpus.Merged) {
	if merged.Added > 0 {
		fmt.Printf("%s: %d added\n", report.Line(name), merged.Added)
	}
	if merged.Answered > 0 {
		fmt.Printf("%s: %d given a missing answer\n", report.Line(name), merged.Answered)
	}
	for _, pair := range merged.Conflicts {
		fmt.Fprintf(os.Stderr, "warning: %s has the input of %s and a different answer, which was not copied\n",
			report.Line(pair[1]), report.Line(pair[0]))
	}
}

// casesIn lists the inputs in a source by the campaign that they join.
func (s *corpusFolder) casesIn(source string) (map[string][]string, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && filepath.Ext(source) != ".in" {
		return nil, fmt.Errorf("%s is neither a folder nor an .in file", source)
	}
	found := map[string][]string{}
	err = walkFolders(source, map[string]bool{}, func(folder string) error {
		if folder != source && s.name != "" && filepath.Base(folder) != s.name {
			return nil
		}
		paths, err := corpus.List(folder)
		if len(paths) == 0 {
			return err
		}
		first, err := filepath.Abs(paths[0]) // "." has a name too
		if err == nil {
			name := cmp.Or(s.name, campaignOf(first))
			found[name] = append(found[name], paths...)
		}
		return err
	})
	return found, err
}

// walkFolders visits a path and the folders below it that are not hidden. It
// follows links, as the other commands do, except back into an enclosing folder.
func walkFolders(path string, enclosing map[string]bool, visit func(string) error) error {
	actual, err := filepath.Abs(path)
	if err == nil {
		actual, err = filepath.EvalSymlinks(actual)
	}
	if err != nil || enclosing[actual] {
		return err
	}
	enclosing[actual] = true
	defer delete(enclosing, actual)
	if err := visit(path); err != nil || !leadsToFolder(path) {
		return err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if below := filepath.Join(path, entry.Name()); !strings.HasPrefix(entry.Name(), ".") && leadsToFolder(below) {
			err = errors.Join(err, walkFolders(below, enclosing, visit))
		}
	}
	return err
}

func leadsToFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
