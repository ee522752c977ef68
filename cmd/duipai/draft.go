package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/textfile"
	"github.com/duipai/duipai/gen/spec"
)

func draftCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "draft [FILE]",
		Short: "Write a spec from a statement, from samples, or from a .ctd validator",
		Long: `Print a spec. FILE holds text copied from the problem's statement, or is - for stdin, or is a .ctd validator.
The spec reads every sample. Check the lines that are marked as guessed, and the comments.`,
		Example: `  duipai draft statement.txt > in.spec
  duipai draft --sample 1.in --sample 2.in
  duipai draft validate.ctd`,
		Args: cobra.MaximumNArgs(1),
	}
	samplePaths := command.Flags().StringArray("sample", nil, "a sample input `FILE`; may be repeated (default the folder's samples)")
	command.RunE = func(_ *cobra.Command, args []string) error {
		ctx, stop := interruptible()
		defer stop()
		text, err := draft(ctx, strings.Join(args, ""), *samplePaths)
		if err != nil {
			return err
		}
		_, err = fmt.Print(text)
		return err
	}
	return command
}

func draft(ctx context.Context, path string, samplePaths []string) (text string, err error) {
	if project.IsCTD(path) {
		return translateCTD(ctx, path, samplePaths)
	}
	if path != "" {
		text, err = textfile.Read(path)
		if err != nil {
			return "", err
		}
	}
	if samplePaths == nil {
		for _, sample := range project.FindSamples(".", "") {
			samplePaths = append(samplePaths, sample.InputFile)
		}
	}
	if path == "" && samplePaths == nil {
		return "", errors.New("there is nothing to draft from: name a file with the statement, or pass --sample")
	}
	samples, err := readDraftSamples(samplePaths)
	if err != nil {
		return "", err
	}
	return spec.Draft(ctx, text, samples)
}

// translateCTD holds the spec only to the samples that were named, since the folder's may be another problem's.
func translateCTD(ctx context.Context, path string, samplePaths []string) (string, error) {
	text, err := project.ReadSpec(path)
	if err != nil {
		return "", err
	}
	samples, err := readDraftSamples(samplePaths)
	if err != nil {
		return "", err
	}
	return text, spec.ReadsAll(ctx, text, samples)
}

func readDraftSamples(paths []string) (samples []spec.Sample, err error) {
	for _, path := range paths {
		text, err := textfile.Read(path)
		if err != nil {
			return nil, err
		}
		samples = append(samples, spec.Sample{Name: path, Text: text})
	}
	return samples, nil
}
