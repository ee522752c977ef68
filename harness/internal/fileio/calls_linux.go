package fileio

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

const none = -1

// A systemCall says which of a call's arguments is which. One with no path closes a descriptor.
type systemCall struct {
	folder, path, flags int
	action              action // unless the flags say otherwise
}

// watchedCalls leaves out what a child of ours calls before it runs its program, such as dup3 and execve.
// Go's runtime cannot stop the thread that waits for that, so a garbage collection would block the answer for ever.
func watchedCalls() map[int32]systemCall {
	calls := map[int32]systemCall{
		unix.SYS_OPENAT:     {folder: 0, path: 1, flags: 2},
		unix.SYS_STATX:      {folder: 0, path: 1, flags: none, action: asks},
		unix.SYS_FACCESSAT:  {folder: 0, path: 1, flags: none, action: asks},
		unix.SYS_FACCESSAT2: {folder: 0, path: 1, flags: none, action: asks},
		unix.SYS_CLOSE:      {path: none},
	}
	maps.Copy(calls, ownCalls)
	return calls
}

// decode says what a waiting thread is doing to files with names.
func (c systemCall) decode(thread int, args [6]uint64) []access {
	if c.path == none {
		// A redirection opens a file, copies its descriptor over a stream's, and closes the first.
		return []access{{makesStdout, pathOf(thread, 1)}, {makesStderr, pathOf(thread, 2)}}
	}
	var a access
	a.action = c.action
	if c.flags != none {
		switch flags := args[c.flags]; {
		case flags&(unix.O_DIRECTORY|unix.O_PATH) != 0:
			return nil
		case flags&(unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC) != 0:
			a.action = writes
		}
	}
	a.path = readString(thread, uintptr(args[c.path]))
	if a.path != "" && !filepath.IsAbs(a.path) {
		from := int32(unix.AT_FDCWD)
		if c.folder != none {
			from = int32(args[c.folder])
		}
		a.path = filepath.Join(pathOf(thread, from), a.path)
	}
	a.path = filepath.Clean(a.path)
	return []access{a}
}

func pathOf(thread int, descriptor int32) string {
	link := fmt.Sprintf("/proc/%d/fd/%d", thread, descriptor)
	if descriptor == unix.AT_FDCWD {
		link = fmt.Sprintf("/proc/%d/cwd", thread)
	}
	path, _ := os.Readlink(link)
	return path
}

// readString is "" if the thread's memory cannot be read.
func readString(thread int, address uintptr) string {
	var buffer [unix.PathMax]byte
	local := unix.Iovec{Base: &buffer[0]}
	local.SetLen(len(buffer))
	// The next page may not be mapped, and only whole pieces are sure to be copied.
	page := os.Getpagesize()
	first := min(page-int(address%uintptr(page)), len(buffer))
	remote := []unix.RemoteIovec{{Base: address, Len: first}, {Base: address + uintptr(first), Len: len(buffer) - first}}
	n, err := unix.ProcessVMReadv(thread, []unix.Iovec{local}, remote, 0)
	if err != nil {
		return ""
	}
	text, _, _ := bytes.Cut(buffer[:n], []byte{0})
	return string(text)
}
