//go:build unix && !linux

package process

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func ownProgram() (string, error) { return os.Executable() }

// adoptOrphans does nothing here, so a process escapes if it has left the
// command's process group and its parent has ended.
func adoptOrphans() {}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=").Output() // without it, the group is still killed
	for line := range strings.Lines(string(table)) {
		var pid, parent int
		if _, err := fmt.Sscan(line, &pid, &parent); err == nil && pid != parent {
			children[parent] = append(children[parent], pid)
		}
	}
	return children
}
