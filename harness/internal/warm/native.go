package warm

import (
	_ "embed" // for the server's source
	"slices"

	"github.com/duipai/duipai/harness/internal/process"
)

//go:embed native/server.c
var nativeServer string

// NativeServer is the C source of an object that makes a C or C++ program its own server.
func NativeServer() string { return InPlaceLibrary() + nativeServer }

// Native starts an executable that has [NativeServer] linked in.
func Native(served string) Launcher {
	return func(c process.Command) process.Command {
		// A sanitized program's symbols are then looked up once. The server removes the variable.
		c.Args, c.Env = []string{served}, append(slices.Clip(c.Env), "LD_BIND_NOW=duipai")
		return c
	}
}
