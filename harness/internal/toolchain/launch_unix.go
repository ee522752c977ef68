//go:build unix

package toolchain

import (
	"os/exec"
	"syscall"
)

// runTree runs a command in a process group, all of which ends with it.
func runTree(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	kill := func() error {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // the group may be empty already
		return nil
	}
	cmd.Cancel = kill
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = kill()
	return err
}
