package subprocess

import (
	"os/exec"
	"strconv"
)

const backslashEscapes = false

// killChildrenToo makes cancelling end the command's whole tree.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

// killLeftovers does nothing: taskkill cannot find an ended process's children.
func killLeftovers(*exec.Cmd) {}
