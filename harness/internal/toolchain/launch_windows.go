package toolchain

import (
	"os/exec"
	"strconv"
)

// runTree runs a command, and ends its descendants too if it is cancelled.
func runTree(cmd *exec.Cmd) error {
	cmd.Cancel = func() error {
		if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() == nil {
			return nil
		}
		return cmd.Process.Kill()
	}
	return cmd.Run()
}
