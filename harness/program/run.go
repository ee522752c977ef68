package program

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/process"
)

// A call is one run asked of a program.
type call struct {
	args      []string // all that follow the artifact's own
	input     string
	timeLimit time.Duration // 0 is the role's
	plain     bool          // an ordinary process is wanted
	edit      bool          // a generator replays edited draws, which only the build that recorded them can name
	prepare   func() error  // if set, it is called before each run, in an empty working folder
	// pipeIn and pipeOut, if set, replace the slot's streams.
	pipeIn, pipeOut *os.File
	partners        *process.Partners // shared by the two sides of an interaction
}

// An ending is how a call went. Its verdict takes any status but 0 for a runtime error.
type ending struct {
	harness.Outcome[string]
	process.Exit
	elapsed    time.Duration // by the wall clock
	longStderr string        // more of its end than Stderr keeps
	notice     string        // about where its output was found
}

// exited reports whether the program chose its own status, within its limits.
func (e ending) exited() bool {
	return e.Verdict == "" || e.Failed() && e.Signal == "" && !e.overLimit()
}

func (e ending) overLimit() bool { return e.Verdict != "" && e.Verdict != harness.RuntimeError }

// run makes a call in a slot of its own. An error means that the program could not be run.
func (p *Program) run(ctx context.Context, c call) (end ending, err error) {
	err = p.borrow(ctx, func(ctx context.Context, s *slot) error {
		end, err = s.run(ctx, c)
		return err
	})
	return end, err
}

// runAsIs makes a call with the program's files as they are now.
func (s *slot) runAsIs(ctx context.Context, c call) (end ending, err error) {
	end, err = s.runWithFiles(ctx, c)
	if err != nil {
		return end, cmp.Or(ctx.Err(), fmt.Errorf("running %s: %w", s.title(), err))
	}
	if end.notice != "" {
		s.workspace.notify("%s %s", s.source.Text, end.notice)
	}
	return end, nil
}

// runQuickest makes a call by the slot's plan, on a warm server if there is one.
func (s *slot) runQuickest(ctx context.Context, c call) (ending, error) {
	if s.servable(c) {
		return s.runWarm(ctx, c)
	}
	return s.runWith(ctx, c, s.startPlain)
}

// runWith makes a call once, in the process that start gives it.
func (s *slot) runWith(ctx context.Context, c call, start func(context.Context, call) (process.Child, error)) (end ending, err error) {
	if err := s.provide(c); err != nil {
		return end, err
	}
	child, err := start(ctx, c)
	if err != nil {
		return end, err
	}
	var written usage
	limits := process.Limits{
		Time:    cmp.Or(c.timeLimit, s.limits.time),
		Memory:  s.limits.resident,
		Output:  s.limits.output,
		Written: func() int64 { written = s.measure(); return written.most() },
	}
	limits.Wall, limits.HelperThreads, limits.Partners = wallLimit(limits.Time), s.hasHelperThreads(), c.partners
	result, err := process.Watch(ctx, child, limits)
	if err != nil {
		return end, err
	}

	if result.Exceeded != process.None { // the last measure may be from before the kill
		written.stdout, written.stderr = s.stdout.Size(), s.stderr.Size()
	}
	end.Exit, end.Took, end.Memory, end.elapsed = result.Exit, result.Took, result.Peak, result.Elapsed
	sought := min(written.stderr, stderrSought)
	stderr, err := s.stderr.Text(written.stderr-sought, sought)
	if err != nil {
		return end, err
	}
	crashed := result.Exceeded == process.None && (result.Failed() || hasDeadThread(stderr))
	end.Stderr, end.longStderr = stderrExcerpt(stderr, crashed), stderr
	end.Verdict, end.Detail, err = s.judge(result, limits.Time, written, end.Stderr, crashed)
	if err != nil {
		return end, err
	}
	if c.pipeOut == nil {
		end.InputUnread = c.input != "" && s.files.Unread(s.plan, s.stdin.File)
		keep := s.limits.output
		if result.Exceeded != process.None {
			keep = min(keep, 64<<10) // enough to see what it was printing
		}
		end.Output, end.notice, err = s.collect(written, keep, end.Verdict == "")
	}
	return end, err
}

// usage is what a run has written, in bytes.
type usage struct {
	stdout, stderr int64
	inFiles        int64
	files          []fileio.File
}

func (u usage) most() int64 { return max(u.stdout, u.stderr, u.inFiles) }

func (s *slot) measure() usage {
	u := usage{stdout: s.stdout.Size(), stderr: s.stderr.Size()}
	u.files, u.inFiles = s.folder.Written()
	return u
}
