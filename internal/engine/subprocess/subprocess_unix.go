//go:build unix

package subprocess

import (
	"os/exec"
	"syscall"
)

const backslashEscapes = true

// killChildrenToo gives the command a process group, which is killed as one.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// killLeftovers kills the children that a command left running when it ended.
func killLeftovers(cmd *exec.Cmd) { _ = cmd.Cancel() } // fails if there are none
