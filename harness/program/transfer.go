package program

import (
	"path/filepath"

	"github.com/duipai/duipai/harness/internal/fileio"
)

// provide puts a call's input wherever the program may look.
func (s *slot) provide(c call) error {
	if err := s.stdin.Set(c.input); err != nil {
		return err
	}
	if s.source.Role.solves() || s.source.Role == Validator {
		fileio.MarkUnread(s.stdin.File)
	}
	if c.prepare != nil {
		if err := c.prepare(); err != nil {
			return err
		}
	}
	return s.plan.Provide(s.folder, c.input, c.pipeIn != nil)
}

// collect returns at most keep bytes of the output, from wherever this run put it.
func (s *slot) collect(written usage, keep int64, succeeded bool) (output, notice string, err error) {
	output, err = s.stdout.Text(0, min(written.stdout, keep))
	if err != nil {
		return "", "", err
	}
	name, notice, err := s.plan.Output(written.files, output, succeeded)
	if name != "" {
		output, err = readFile(filepath.Join(s.dir, name), keep)
	}
	return output, notice, err
}
