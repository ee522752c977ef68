package warm

import (
	_ "embed" // for the server's source

	"github.com/duipai/duipai/harness/internal/process"
)

//go:embed native/server.c
var nativeServer string

// NativeServer is the C source of an object that makes a C or C++ program its own server.
func NativeServer() string { return InPlaceLibrary() + nativeServer }

// Native starts an executable that has [NativeServer] linked in.
func Native(served string) Launcher {
	return func(c process.Command) process.Command {
		c.Args = []string{served}
		return c
	}
}
