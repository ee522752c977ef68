package program

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"github.com/duipai/duipai/harness"
	"github.com/duipai/duipai/harness/internal/fileio"
	"github.com/duipai/duipai/harness/internal/takeover"
	"github.com/duipai/duipai/harness/internal/toolchain"
)

var fileRoles = map[Role]fileio.Role{
	Candidate:  fileio.Solver,
	Reference:  fileio.Solver,
	Generator:  fileio.Generator,
	Checker:    fileio.Checker,
	Validator:  fileio.Validator,
	Interactor: fileio.Interactor,
}

func (p *Program) fileConfig() fileio.Config {
	c := fileio.Config{
		Role:       fileRoles[p.source.Role],
		InputFile:  p.source.InputFile,
		OutputFile: p.source.OutputFile,
		Arguments:  p.command.named,
		DataLimit:  p.limits.memory,
	}
	if p.source.Role == Generator {
		c.Ignored = takeover.RecordFile
	}
	if p.command.isSource {
		c.Sources = []string{p.command.path}
	} else {
		for _, path := range p.command.named {
			if _, isSource := toolchain.LanguageOf(path, p.workspace.languages); isSource {
				c.Sources = append(c.Sources, path)
			}
		}
	}
	for _, path := range c.Sources {
		c.Beside = append(c.Beside, filepath.Dir(path))
	}
	c.Beside = append(c.Beside, p.command.dir)
	if len(c.Sources) == 0 {
		c.Beside = append(c.Beside, filepath.Dir(p.command.path))
	}
	if len(c.Sources) == 0 || p.artifact.Language == "c" || p.artifact.Language == "cpp" {
		c.Executable = p.artifact.Args[0]
	}
	return c
}

// runWithFiles makes a call, and learns from it which files the program uses if it is
// the first, confirms a failure, or ends as if a file were missing.
func (s *slot) runWithFiles(ctx context.Context, c call) (ending, error) {
	s.plan = s.files.Plan()
	if s.workspace.unwatched {
		return s.runQuickest(ctx, c)
	}
	if !c.edit && (!s.plan.Learnt() || c.plain && fileio.CanWatch()) {
		return s.learnFiles(ctx, c)
	}
	end, err := s.runQuickest(ctx, c)
	if err != nil || c.edit || c.pipeIn != nil || !fileio.CanWatch() {
		return end, err
	}
	symptom, suspicious := s.symptomOf(end)
	if !suspicious || !s.files.Doubt(symptom, s.plan) {
		return end, nil
	}
	defer s.files.Dismiss(symptom, s.plan)
	return s.learnFiles(ctx, c)
}

// A symptom is a kind of ending that a missing file could explain.
type symptom struct {
	endingKind
	silent, unread bool
}

// symptomOf leaves out the limits, as those runs are costly and the engine confirms them anyway.
func (p *Program) symptomOf(end ending) (_ symptom, suspicious bool) {
	role := p.source.Role
	silent := end.Output == "" && (role.solves() || role == Generator)
	failed := end.Verdict == harness.RuntimeError && (role.solves() || end.Status != kattisAccepts)
	return symptom{end.kind(), silent, end.InputUnread}, !end.overLimit() && (silent || failed || end.InputUnread)
}

func (s *slot) learnFiles(ctx context.Context, c call) (end ending, err error) {
	job := fileio.Job{Folder: s.folder, Stdin: s.stdin.File, Input: c.input, Interactive: c.pipeIn != nil}
	job.Run = func(plan *fileio.Plan, limit time.Duration) (fileio.Result, error) {
		trial := c
		trial.timeLimit, s.plan = cmp.Or(limit, c.timeLimit), plan
		end, err = s.rerun(ctx, trial, s.startPlain)
		return fileio.Result{Succeeded: end.Verdict == "", Silent: end.Output == ""}, err
	}
	if err := s.files.Learn(job); err != nil {
		return end, err
	}
	s.plan = s.files.Plan()
	end.InputUnread = end.InputUnread && s.files.Unread(s.plan, s.stdin.File)
	// A generator's draws must be named by the build that will replay them.
	if s.servable(c) && (s.source.Role == Generator && end.Verdict == "" || s.workspace.unaudited) {
		if err := s.reset(); err != nil {
			return end, err
		}
		return s.runWarm(ctx, c)
	}
	return end, nil
}
