package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/duipai/duipai/harness/internal/snapshot"
)

// Saved holds a program's files as they were when it was built, so that saving one does not change a campaign.
type Saved struct {
	Files     []snapshot.File
	ReadByRun bool                            // as a script is; a compiled program no longer needs its source
	OwnEnv    []string                        // the variables that the build set, which may name the user's folder
	BuiltFrom snapshot.Mirror                 // set for a later build of a program whose files were edited
	Mirror    func() (snapshot.Mirror, error) // makes it at the first call

	edited atomic.Bool
}

// Edited stays true once a file has been seen to change.
func (s *Saved) Edited() bool {
	if !s.edited.Load() && slices.ContainsFunc(s.Files, snapshot.File.Edited) {
		s.edited.Store(true)
	}
	return s.edited.Load()
}

// runUnedited makes a call, and makes it again from the saved files if the program may have read edited ones.
func (s *Slot) runUnedited(ctx context.Context, c Call) (end Ending, err error) {
	if _, err := s.followEdits(); err != nil {
		return end, err
	}
	end, err = s.runWithFiles(ctx, c)
	moved, moveErr := s.followEdits()
	switch {
	case moveErr != nil:
		return end, moveErr
	case moved && c.PipeIn == nil: // one side of an interaction cannot be run again
		if err := s.Reset(); err != nil {
			return end, err
		}
		end, err = s.runWithFiles(ctx, c)
	}
	end.Stderr = s.mirror.Hide(s.pool.Saved.BuiltFrom.Hide(end.Stderr))
	end.Detail = s.mirror.Hide(s.pool.Saved.BuiltFrom.Hide(end.Detail))
	return end, err
}

// followEdits moves the slot to the mirror, once a file that its runs read has been edited.
func (s *Slot) followEdits() (moved bool, err error) {
	saved := s.pool.Saved
	if !saved.ReadByRun || s.mirror != "" || !saved.Edited() {
		return false, nil
	}
	s.mirror, err = saved.Mirror()
	if err != nil {
		return false, fmt.Errorf("keeping it as it was: %w", err)
	}
	s.closeRunners()
	for _, entry := range saved.OwnEnv {
		name, list, _ := strings.Cut(entry, "=")
		if name == "PYTHONPATH" || name == "CLASSPATH" { // we put the user's folder first in these
			s.env = withFolders(s.env, map[string]string{name: s.mirror.Path(filepath.SplitList(list)[0]) + string(filepath.ListSeparator) + list})
		}
	}
	return true, nil
}

// inMirror makes the words of a command name the saved files, once the slot has moved to them.
func (s *Slot) inMirror(words []string) []string {
	if s.mirror == "" {
		return words
	}
	var pairs []string
	for _, file := range s.pool.Saved.Files {
		pairs = append(pairs, file.Path, s.mirror.Path(file.Path))
	}
	replacer, moved := strings.NewReplacer(pairs...), make([]string, len(words))
	for i, word := range words {
		moved[i] = replacer.Replace(word)
	}
	return moved
}
