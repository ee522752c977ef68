package warm

import (
	_ "embed" // for the server's source
	"slices"

	"github.com/duipai/duipai/harness/internal/process"
)

// NativeServer is the C source of an object that makes a C or C++ program its own fork server.
//
//go:embed native/server.c
var NativeServer string

// Native prepares fork servers for an executable that has [NativeServer] linked in.
func Native(served string) Opener {
	return func(c process.Command) Server {
		// A sanitized program's symbols are then looked up once. The server removes the variable.
		c.Args, c.Env = []string{served}, append(slices.Clip(c.Env), "LD_BIND_NOW=duipai")
		return Fork(c)
	}
}
