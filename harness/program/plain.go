package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/duipai/duipai/harness/internal/process"
)

// slack keeps the system's own limits above ours, so that ours are met first and give the verdict.
const slack = 64 << 20

// ordinary is the command for an ordinary process.
func (s *slot) ordinary(c call) process.Command {
	return process.Command{
		Args:     s.inMirror(slices.Concat(s.artifact.Args, c.args)),
		Env:      s.env,
		Dir:      s.dir,
		Stdin:    cmp.Or(c.pipeIn, s.stdin.File),
		Stdout:   cmp.Or(c.pipeOut, s.stdout.File),
		Stderr:   s.stderr.File,
		Stack:    s.workspace.machine.stackFor(s.limits.memory),
		FileSize: s.limits.output + slack,
	}
}

func (s *slot) startPlain(_ context.Context, c call) (process.Child, error) {
	child, err := process.Start(s.ordinary(c))
	if errors.Is(err, os.ErrNotExist) && isFile(s.artifact.Args[0]) {
		err = fmt.Errorf("its interpreter is missing, or its #! line ends in CRLF: %w", err)
	}
	return child, err
}
