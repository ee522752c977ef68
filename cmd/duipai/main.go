// Command duipai compares an optimized solver with a naive one on random
// inputs, and minimizes any input on which they disagree.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/suggest"
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

const (
	foundFailure exitStatus = 1
	couldNotTest exitStatus = 2
	interrupted  exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	root := rootCommand()
	err := root.Execute()
	if err == nil {
		return
	}
	status, reported := errors.AsType[exitStatus](err)
	if !reported {
		status = couldNotTest
		if errors.Is(err, context.Canceled) {
			status, err = interrupted, errors.New("interrupted")
		}
		if !errors.Is(err, syscall.EPIPE) { // a reader such as head has seen enough
			report.Error(os.Stderr, err)
		}
		// The flags may not have parsed as far as this one.
		if slices.Contains(os.Args, "--json") {
			_ = report.JSON(os.Stdout, nil, err)
		}
	}
	os.Exit(int(status))
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "duipai",
		Short: "Find the smallest input on which a solution disagrees with a brute force",
		Example: `  duipai run
  duipai run sol.cpp brute.py gen.cpp
  duipai run buses -c my.cpp`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		hint := "see " + command.CommandPath() + " --help"
		if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
			hint = suggest.Nearest("--"+unknown.GetSpecifiedName(), flagNames(command.Flags(), "--"), hint)
		}
		return fmt.Errorf("%w; %s", err, hint)
	})
	root.AddCommand(corpusCommand(), draftCommand(), genCommand(), initCommand(), listCommand(), replayCommand(), runCommand(),
		shrinkCommand(), solveCommand(), specTopic(), validateCommand(), versionCommand())
	root.SetVersionTemplate("{{.Version}}\n")
	groupFlagsInHelp(root)
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		addCompletions(command)
	}
	return root
}

// interruptible returns a context that ends on Ctrl-C, and on the signals of a
// closed terminal and of a scheduler, so that programs are cleaned up.
func interruptible() (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader that has left must not end us before that
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
