//go:build unix

package toolchain

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// headerTimeLimit is generous, as the build yields to every campaign.
var headerTimeLimit = 5 * time.Minute

const (
	canDetach = true
	// headerBuildLock is held by the one header build that a cache allows at a time.
	headerBuildLock = "precompiling"
	lowPriority     = 10
)

// headerScript runs a compiler within limits, and tidies up however that ends. It leads
// a process group of its own, so "kill 0" reaches only the compiler and the timer.
const headerScript = `
entry=$1 seconds=$2 blocks=$3
shift 3
finish() {
	trap '' HUP INT TERM
	kill 0
	mv "$entry/tmp/` + manifestName + `" "$entry"
	rm -rf "$entry/tmp"
	kill -s KILL 0
}
trap finish HUP INT TERM
ulimit -c 0
ulimit -f "$blocks"
(sleep "$seconds"; kill $$) &
"$@" -x c++-header "$entry/source.h" -o "$entry/tmp/header" &
wait $! && mv "$entry/tmp/header" "$entry/` + precompiled + `"
finish
`

// detach calls lay and starts the build, which inherits the locks and may outlive this process.
func (h *header) detach(lay func() error) error {
	cmd := exec.Command("/bin/sh", slices.Concat([]string{
		"-c", headerScript, "duipai-precompile", string(h.out), fmt.Sprint(int(headerTimeLimit.Seconds())), fmt.Sprint(maxHeaderBytes / 512), h.job.compiler,
	}, h.flags)...)
	for _, path := range []string{filepath.Join(filepath.Dir(string(h.out)), headerBuildLock), string(h.out) + lockSuffix} {
		lock, err := heritableLock(path)
		if err != nil {
			return err
		}
		defer lock.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, lock)
	}
	if !h.wanted() { // another build ended before we had the locks
		return nil
	}
	cmd.Dir = h.job.Dir // a version manager chooses the compiler by it
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(includeVariables, name)
	}), "TMPDIR="+h.out.scratch())
	// Not a new session: Linux shares the processors equally between those, whatever their priority.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err := lay()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(string(h.out)))
	}
	err = syscall.Setpriority(syscall.PRIO_PGRP, cmd.Process.Pid, lowPriority)
	go func() { _ = cmd.Wait() }()
	return err
}

// heritableLock takes an exclusive lock that lasts until the last process closes the
// file. The flock package would release it for the child too.
func heritableLock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(path)
	if err = errors.Join(err, heldErr, namedErr); err == nil && !os.SameFile(held, named) {
		err = errors.New("the lock was evicted")
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
