//go:build !linux

package process

import "os"

func memoryFile() *os.File { return nil }
