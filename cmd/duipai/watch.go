package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/duipai/duipai/cmd/duipai/internal/plan"
	"github.com/duipai/duipai/cmd/duipai/internal/project"
	"github.com/duipai/duipai/cmd/duipai/internal/report"
	"github.com/duipai/duipai/cmd/duipai/internal/saves"
	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/program"
)

// mendingExtensions are those of the files, besides sources, whose saving may mend a project that does not build.
var mendingExtensions = []string{".h", ".hh", ".hpp", ".hxx", ".inc", ".spec", ".ctd", ".toml", ".yaml", ".xml"}

// watching is what --watch keeps from one round to the next.
type watching struct {
	*saves.Watcher
	extensions []string
	failures   map[string]lastFailure // by campaign
}

type lastFailure struct {
	tests     []harness.Test
	generator string // which vouched for them
}

// watch tests again after each save, until it is interrupted. A save ends the round before it.
func (in *invocation) watch(ctx context.Context, terminal *report.Terminal, args []string) error {
	watcher, err := saves.Watch()
	if err != nil {
		return err
	}
	defer watcher.Close()
	in.watching = &watching{Watcher: watcher, failures: map[string]lastFailure{}}
	for reason := "watching"; ; {
		round, stop := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			in.watchRound(round, terminal, args, reason)
		}()
		saved, err := watcher.Next(ctx)
		stop()
		<-done
		if err != nil {
			return interrupted
		}
		program.ReleaseBuilds()
		reason = filepath.Base(saved) + " was saved"
	}
}

func (in *invocation) watchRound(ctx context.Context, terminal *report.Terminal, args []string, reason string) {
	terminal.Clear()
	terminal.Remark(time.Now().Format(time.TimeOnly), reason)
	in.watching.AlsoMatch(in.watching.extensions)
	projects, err := in.load(args)
	if err == nil {
		in.watching.follow(projects)
		err = in.testAll(ctx, terminal, projects, "")
	} else {
		_ = in.writeReportFiles(nil, err, true) // the first error is the one to tell
	}
	if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
		report.Error(os.Stderr, err)
	}
	if ctx.Err() == nil {
		terminal.Remark("duipai", "waiting for a save; Ctrl-C ends it")
	}
}

// follow watches what is known of the projects before they are built.
func (w *watching) follow(projects []project.Project) {
	for _, p := range projects {
		w.Add(p.Files()...)
		w.extensions = slices.Concat(program.Extensions(p.Workspace.Languages), mendingExtensions)
		for _, flag := range p.Workspace.CFlags {
			if dir, isInclude := strings.CutPrefix(flag, "-I"); isInclude {
				w.Add(filepath.Join(dir, project.ConfigName)) // any file in it will do
			}
		}
	}
	w.AlsoMatch(w.extensions)
}

// run is a plan's Run, unless the last failure is still there. That needs no search and no minimizing.
func (w *watching) run(ctx context.Context, p *plan.Plan, options harness.Options, remark func(string)) (harness.Result[string, string], error) {
	w.Add(p.Files()...)
	w.AlsoMatch(nil) // so that work on another problem in the folder is no interruption
	if last := w.failures[p.Project.Name]; len(last.tests) > 0 && last.generator == p.GenID {
		replay := options
		replay.Tests = last.tests
		result, err := p.Replay(ctx, replay)
		if len(result.Failures) > 0 || ctx.Err() != nil {
			return result, err
		}
		if err == nil && len(result.Leads) == 0 {
			remark("the last failure passes now")
		}
	}
	result, err := p.Run(ctx, options)
	last := lastFailure{generator: p.GenID}
	for _, failure := range result.Failures {
		if failure.Path != "" && ctx.Err() == nil { // a failure that a save cut short is not minimized yet
			last.tests = append(last.tests, harness.Test{InputFile: failure.Path})
		}
	}
	w.failures[p.Project.Name] = last
	return result, err
}
