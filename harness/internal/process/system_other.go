//go:build !linux

package process

import "os"

func memoryFile() *os.File { return nil }

// KillStrays finds none. Nothing leaves a Job Object, and on macOS they are not looked for.
func KillStrays(func(entry string) bool) bool { return false }

// OutOfMemoryKills is counted only on Linux.
func OutOfMemoryKills() int { return 0 }
