package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/process"
	"github.com/duipai/duipai/harness/internal/warm"
)

// A Call is one run asked of a program.
type Call struct {
	Args      []string // the program's own
	Input     string
	Files     []warm.File   // to be read by name, in the slot's Home
	TimeLimit time.Duration // 0 is the pool's
	Plain     bool          // an ordinary process is wanted
	Edit      bool          // a generator replays edited draws, which only the build that recorded them can name
	Prepare   func() error  // if set, it is called before each run, with the working folder empty
	// PipeIn and PipeOut, if set, replace the slot's streams.
	PipeIn, PipeOut *os.File
	Started         func()            // if set, it is called once the program has its own copies of them
	Partners        *process.Partners // shared by the two sides of an interaction
}

// An Ending is how a call went. Its verdict takes any status but 0 for a runtime error.
type Ending struct {
	process.Exit
	Verdict     Verdict
	Detail      string // the cause, in one line
	Output      string
	Stderr      string // its end
	LongStderr  string // more of its end
	InputUnread bool
	Took        time.Duration // as held to the time limit
	Elapsed     time.Duration // by the wall clock
	notice      string        // about where its output was found
}

// Exited reports whether the program chose its own status, within its limits.
func (e Ending) Exited() bool {
	return e.Verdict == "" || e.Failed() && e.Signal == "" && !e.OverLimit()
}

// OverLimit reports whether the verdict is that of a limit.
func (e Ending) OverLimit() bool { return e.Verdict != "" && e.Verdict != RuntimeError }

// Run makes a call in a slot of its own. An error means that the program could not be run.
func (p *Pool) Run(ctx context.Context, c Call) (end Ending, err error) {
	err = p.WithSlot(ctx, func(ctx context.Context, s *Slot) error {
		end, err = s.Run(ctx, c)
		return err
	})
	return end, err
}

// Run makes a call. An error means that the program could not be run.
func (s *Slot) Run(ctx context.Context, c Call) (Ending, error) {
	c.TimeLimit = cmp.Or(c.TimeLimit, s.pool.Limits.Time)
	end, err := s.runUnedited(ctx, c)
	if err != nil {
		return end, cmp.Or(ctx.Err(), fmt.Errorf("running %s: %w", s.pool.Title, err))
	}
	if end.notice != "" {
		s.pool.Host.Notify("%s %s", s.pool.Name, end.notice)
	}
	return end, nil
}

// runOn makes a call once, by the slot's plan.
func (s *Slot) runOn(ctx context.Context, r runner, c Call) (Ending, error) {
	s.folderUsed = s.folderUsed || c.Prepare != nil || s.plan.ProvidesFiles()
	if c.Prepare != nil {
		if err := c.Prepare(); err != nil {
			return Ending{}, err
		}
	}
	if err := s.plan.Provide(s.folder, c.Input, c.PipeIn != nil); err != nil {
		return Ending{}, err
	}
	seen, err := r.run(ctx, s, c)
	if err != nil {
		return Ending{}, err
	}
	return s.conclude(c, seen)
}

// rerunOn makes a call again, with the slot as it was before the first time.
func (s *Slot) rerunOn(ctx context.Context, r runner, c Call) (Ending, error) {
	if err := s.Reset(); err != nil {
		return Ending{}, err
	}
	return s.runOn(ctx, r, c)
}

// An observation is what a runner saw of one run.
type observation struct {
	process.Result
	written     usage
	stdout      string // at most outputKept bytes
	stderr      string // at most the last stderrSought bytes
	inputUnread bool
}

// usage is what a run has written, in bytes.
type usage struct {
	stdout, stderr int64
	inFiles        int64
	files          []fileio.File
}

func (u usage) most() int64 { return max(u.stdout, u.stderr, u.inFiles) }

func (s *Slot) outputKept(result process.Result) int64 {
	if result.Exceeded != process.None {
		return min(s.pool.Limits.Output, 64<<10) // enough to see what it was printing
	}
	return s.pool.Limits.Output
}

// conclude gives a run its verdict, and takes its output from wherever it was put.
func (s *Slot) conclude(c Call, seen observation) (end Ending, err error) {
	crashed := seen.Exceeded == process.None && (seen.Failed() || hasDeadThread(seen.stderr))
	end = Ending{Exit: seen.Exit, Took: seen.Took, Elapsed: seen.Elapsed, LongStderr: seen.stderr}
	end.Stderr = stderrExcerpt(seen.stderr, crashed)
	end.Verdict, end.Detail, err = s.judge(seen.Result, c.TimeLimit, seen.written, end.Stderr, crashed)
	if err != nil || c.PipeOut != nil {
		return end, err
	}
	end.Output, end.InputUnread = seen.stdout, seen.inputUnread && c.Input != ""
	var name string
	name, end.notice, err = s.plan.Output(seen.written.files, seen.stdout, end.Verdict == "")
	if name != "" {
		end.Output, err = ReadFile(filepath.Join(s.Dir, name), s.outputKept(seen.Result))
	}
	return end, err
}
