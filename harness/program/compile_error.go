package program

import (
	"errors"

	"github.com/duipai/duipai/harness/internal/toolchain"
)

// IsCompileError reports whether a build failed because a compiler rejected the source,
// as opposed to a tool or a file that is missing.
func IsCompileError(err error) bool {
	_, rejected := errors.AsType[*toolchain.CompileError](err)
	return rejected
}
