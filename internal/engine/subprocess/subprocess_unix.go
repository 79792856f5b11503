//go:build unix

package subprocess

import (
	"os/exec"
	"syscall"
)

func keepPathSeparators(command string) string { return command }

// killChildrenToo gives the command a process group, which is killed as one.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
