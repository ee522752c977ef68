package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/gen/spec"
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

// starterKit is what init is asked to write.
type starterKit struct {
	dir, extension      string
	checker, interactor bool
}

// newFile is a file that init writes.
type newFile struct{ name, text string }

func initCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a working folder, a judge, or a spec for the samples",
		Example: `  duipai init subarray && duipai run subarray
  duipai init --checker`,
		Args: cobra.MaximumNArgs(1),
	}
	var kit starterKit
	language := command.Flags().String("language", "", "`cpp|python|go` (default the first that is installed)")
	command.Flags().BoolVar(&kit.checker, "checker", false, "write a checker, for a problem with several right answers")
	command.Flags().BoolVar(&kit.interactor, "interactor", false, "write an interactor")
	command.MarkFlagsMutuallyExclusive("checker", "interactor")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		kit.dir = cmp.Or(strings.Join(args, ""), ".")
		kit.extension, err = starterExtension(*language)
		if err != nil {
			return err
		}
		return kit.write(command.Context())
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

// write adds a judge to a problem that is there, or a spec to samples. Otherwise it writes a whole example.
func (k starterKit) write(ctx context.Context) error {
	next := []string{"duipai", "run"}
	if !project.IsFolder(k.dir) { // it might be taken for a problem
		next = append(next, "."+string(filepath.Separator)+k.dir)
	} else if k.dir != "." {
		next = append(next, k.dir)
	}
	judge := "checker"
	if k.interactor {
		judge = "interactor"
	}
	var files []newFile
	var advice string
	samples := project.FindSamples(k.dir, "")
	switch {
	case (k.checker || k.interactor) && (len(samples) > 0 || project.HasSources(k.dir)):
		files = k.starters(judge + k.extension)
		next = append(next, "--"+judge, filepath.Join(k.dir, judge+k.extension))
	case len(samples) > 0:
		text, err := draftFrom(ctx, samples)
		if err != nil {
			return err
		}
		files, advice = []newFile{{"in.spec", text}}, ", drafted from the samples: put the statement's limits in it"
	case k.interactor:
		files = k.starters("interactive/sol"+k.extension, judge+k.extension, "interactive/in.spec", "interactive/"+project.ConfigName)
	case k.checker:
		files = k.starters("sol"+k.extension, "brute"+k.extension, judge+k.extension, "in.spec", project.ConfigName)
		files[len(files)-1].text += fmt.Sprintf("checker = %q\n", judge+k.extension)
	default:
		files = k.starters("sol"+k.extension, "brute"+k.extension, "in.spec", project.ConfigName)
	}
	if err := writeNewFiles(k.dir, files); err != nil {
		return err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.name)
	}
	_, err := fmt.Printf("wrote %s%s\nnext: %s\n", strings.Join(names, ", "), advice, report.Command(next))
	return err
}

func (k starterKit) starters(paths ...string) (files []newFile) {
	for _, name := range paths {
		// The suffix keeps the Go starters out of our own build. A test shows that none is missing.
		text, _ := starter.ReadFile("starter/" + strings.Replace(name, ".go", ".go.txt", 1))
		files = append(files, newFile{path.Base(name), strings.ReplaceAll(string(text), ".EXTENSION", k.extension)})
	}
	return files
}

func draftFrom(ctx context.Context, samples []project.Sample) (string, error) {
	var inputs []spec.Sample
	for _, sample := range samples {
		input, _, err := sample.Read()
		if err != nil {
			return "", err
		}
		inputs = append(inputs, spec.Sample{Name: sample.Name, Text: input})
	}
	return spec.Draft(ctx, "", inputs)
}

// writeNewFiles writes all of its files or none, since half of them would not fit the user's own.
func writeNewFiles(dir string, files []newFile) error {
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.name)); err == nil {
			return fmt.Errorf("%s exists, so nothing was written; name a new folder, as in duipai init example", filepath.Join(dir, file.name))
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, file := range files {
		out, err := os.OpenFile(filepath.Join(dir, file.name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		_, err = out.WriteString(file.text)
		if err := errors.Join(err, out.Close()); err != nil {
			return err
		}
	}
	return nil
}
