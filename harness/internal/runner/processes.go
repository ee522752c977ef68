package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/warm"
)

// slack keeps the system's own limits above ours, so that ours are met first and give the verdict.
const slack = 64 << 20

// command is how to start the program as an ordinary process.
func (s *Slot) command(c Call) process.Command {
	return process.Command{
		Args:     s.inMirror(slices.Concat(s.pool.Args, c.Args)),
		Env:      s.env,
		Dir:      s.Dir,
		Stdin:    cmp.Or(c.PipeIn, s.stdin.File),
		Stdout:   cmp.Or(c.PipeOut, s.stdout.File),
		Stderr:   s.stderr.File,
		Stack:    s.pool.Host.Machine.stackFor(s.pool.Limits.Memory),
		FileSize: s.pool.Limits.Output + slack,
	}
}

// plainRunner starts an ordinary process for each run.
type plainRunner struct{}

func (plainRunner) close() {}

func (plainRunner) run(ctx context.Context, s *Slot, c Call) (observation, error) {
	return s.watch(ctx, c, func() (process.Child, error) {
		child, err := process.Start(s.command(c))
		if errors.Is(err, os.ErrNotExist) && IsFile(s.pool.Args[0]) {
			err = fmt.Errorf("its interpreter is missing, or its #! line ends in CRLF: %w", err)
		}
		return child, err
	})
}

// serverRunner has a fork server or a JVM begin each run.
type serverRunner struct{ server warm.Server }

func (r serverRunner) close() { r.server.Close() }

func (r serverRunner) run(ctx context.Context, s *Slot, c Call) (observation, error) {
	return s.watch(ctx, c, func() (process.Child, error) {
		child, err := r.server.Start(ctx, c.Args)
		if err != nil {
			return nil, unfitError{err}
		}
		return servedChild{child}, nil
	})
}

type servedChild struct{ process.Child }

func (c servedChild) Wait() (process.Exit, error) {
	exit, err := c.Child.Wait()
	if err != nil {
		err = unfitError{err}
	}
	return exit, err
}

// wallLimit ends a program that sleeps or waits, and so never uses up its processor time.
func wallLimit(timeLimit time.Duration) time.Duration { return 2*timeLimit + time.Second }

// watch starts a child on the slot's streams, and holds it to its limits.
func (s *Slot) watch(ctx context.Context, c Call, start func() (process.Child, error)) (seen observation, err error) {
	s.streamsUsed, s.folderUsed = true, true
	for _, file := range c.Files {
		if err := writeFile(file.Path, file.Text); err != nil {
			return seen, err
		}
	}
	if err := s.stdin.Set(c.Input); err != nil {
		return seen, err
	}
	fileio.MarkUnread(s.stdin.File)
	child, err := start()
	if err != nil {
		return seen, err
	}
	if c.Started != nil {
		c.Started()
	}
	written := &seen.written
	seen.Result, err = process.Watch(ctx, child, process.Limits{
		Time:          c.TimeLimit,
		Wall:          wallLimit(c.TimeLimit),
		Memory:        s.pool.Limits.Resident,
		Output:        s.pool.Limits.Output,
		HelperThreads: s.pool.HelperThreads,
		Partners:      c.Partners,
		Written: func() int64 {
			written.stdout, written.stderr = s.stdout.Size(), s.stderr.Size()
			written.files, written.inFiles = s.folder.Written()
			return written.most()
		},
	})
	if err != nil {
		return seen, err
	}
	if seen.Exceeded != process.None { // the last measure may be from before the kill
		written.stdout, written.stderr = s.stdout.Size(), s.stderr.Size()
	}
	seen.inputUnread = s.pool.Files.Unread(s.plan, s.stdin.File)
	sought := min(written.stderr, stderrSought)
	if seen.stderr, err = s.stderr.Text(written.stderr-sought, sought); err != nil {
		return seen, err
	}
	seen.stdout, err = s.stdout.Text(0, min(written.stdout, s.outputKept(seen.Result)))
	return seen, err
}
