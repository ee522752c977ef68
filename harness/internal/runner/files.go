package runner

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/duipai/duipai/harness/internal/fileio"
)

// runWithFiles makes a call, and learns from it which files the program uses if it is
// the first, confirms a failure, or ends as if a file were missing.
func (s *Slot) runWithFiles(ctx context.Context, c Call) (Ending, error) {
	s.plan = s.pool.Files.Plan()
	if s.pool.Host.Unwatched {
		return s.runQuickest(ctx, c)
	}
	if !c.Edit && (!s.plan.Learnt() || c.Plain && fileio.CanWatch()) {
		return s.learnFiles(ctx, c)
	}
	end, err := s.runQuickest(ctx, c)
	if err != nil || c.Edit || c.PipeIn != nil || !fileio.CanWatch() {
		return end, err
	}
	symptom, suspicious := s.pool.symptomOf(end)
	if !suspicious || !s.pool.Files.Doubt(symptom, s.plan) {
		return end, nil
	}
	defer s.pool.Files.Dismiss(symptom, s.plan)
	return s.learnFiles(ctx, c)
}

// A symptom is a kind of ending that a missing file could explain.
type symptom struct {
	endingKind
	silent, unread bool
}

// symptomOf leaves out the limits, as those runs are costly and the engine confirms them anyway.
func (p *Pool) symptomOf(end Ending) (_ symptom, suspicious bool) {
	role := p.Role
	silent := end.Output == "" && (role == fileio.Solver || role == fileio.Generator)
	failed := end.Verdict == RuntimeError && (role == fileio.Solver || end.Status != KattisAccepts)
	return symptom{end.kind(), silent, end.InputUnread}, !end.OverLimit() && (silent || failed || end.InputUnread)
}

func (s *Slot) learnFiles(ctx context.Context, c Call) (end Ending, err error) {
	job := fileio.Job{Folder: s.folder, Stdin: s.stdin.File, Input: c.Input, Interactive: c.PipeIn != nil}
	job.Run = func(plan *fileio.Plan, limit time.Duration) (fileio.Result, error) {
		trial := c
		trial.TimeLimit, s.plan = cmp.Or(limit, c.TimeLimit), plan
		end, err = s.rerunOn(ctx, plainRunner{}, trial)
		return fileio.Result{Succeeded: end.Verdict == "", Silent: end.Output == ""}, err
	}
	if err := s.pool.Files.Learn(job); err != nil {
		return end, err
	}
	s.plan = s.pool.Files.Plan()
	end.InputUnread = end.InputUnread && s.pool.Files.Unread(s.plan, s.stdin.File)
	// A generator's draws must be named by the build that will replay them.
	needsServer := s.pool.Role == fileio.Generator && end.Verdict == "" || s.pool.Host.Unaudited
	if !needsServer || !slices.ContainsFunc(s.pool.methods, func(m *method) bool { return m.takes(c) }) {
		return end, nil
	}
	if err := s.Reset(); err != nil {
		return end, err
	}
	return s.runQuickest(ctx, c)
}
