package main

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
)

//go:embed starter
var starter embed.FS

// starterLanguages are in the order in which one is chosen for the user.
var starterLanguages = []struct {
	name, extension string
	tools           []string
}{
	{"cpp", ".cpp", []string{"g++", "clang++"}},
	{"python", ".py", []string{"python3", "python", "pypy3"}},
	{"go", ".go", []string{"go"}},
}

func initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a working folder to start from",
		Example: "  duipai init subarray && duipai run ./subarray",
		Args:    cobra.MaximumNArgs(1),
	}
	language := command.Flags().String("language", "", "`cpp|python|go` (default the first that is installed)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		extension, err := starterExtension(*language)
		if err != nil {
			return err
		}
		return writeStarter(cmp.Or(strings.Join(args, ""), "."), extension)
	}
	return command
}

func starterExtension(language string) (string, error) {
	installed := func(tool string) bool {
		_, err := exec.LookPath(tool)
		return err == nil
	}
	for _, l := range starterLanguages {
		if l.name == language || language == "" && slices.ContainsFunc(l.tools, installed) {
			return l.extension, nil
		}
	}
	if language != "" {
		return "", fmt.Errorf("--language is cpp, python or go, not %q", language)
	}
	return starterLanguages[0].extension, nil
}

// writeStarter writes all of its files or none, since half of them would not fit the user's own.
func writeStarter(dir, extension string) error {
	names := []string{"sol" + extension, "brute" + extension, "in.spec", project.ConfigName}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s exists, so nothing was written; name a new folder, as in duipai init example", filepath.Join(dir, name))
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range names {
		// The suffix keeps the Go starters out of our own build.
		text, err := fs.ReadFile(starter, "starter/"+strings.Replace(name, ".go", ".go.txt", 1))
		if err != nil {
			return err
		}
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		_, err = file.WriteString(strings.ReplaceAll(string(text), ".EXTENSION", extension))
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	next := []string{"duipai", "run"}
	if project.IsFolder(dir) && dir != "." {
		next = append(next, dir)
	} else if dir != "." {
		next = append(next, "."+string(filepath.Separator)+dir)
	}
	_, err := fmt.Printf("wrote %s\nnext: %s\n", strings.Join(names, ", "), report.Command(next))
	return err
}
