//go:build !linux

package fileio

import (
	"errors"
	"os"
)

// CanWatch reports whether this system shows which files a program opens.
func CanWatch() bool { return false }

func watch(func(), func(access) bool) error { return errors.ErrUnsupported }

// MarkUnread does nothing here, where only its position shows that standard input was read.
func MarkUnread(*os.File) {}

func accessed(*os.File) bool { return false }
