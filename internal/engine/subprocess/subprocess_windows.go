package subprocess

import (
	"os/exec"
	"strconv"
	"strings"
)

// keepPathSeparators doubles the backslashes that would be read as escapes,
// which is all but those within single quotes.
func keepPathSeparators(command string) string {
	var kept strings.Builder
	var quote rune
	for _, r := range command {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case r == '\\' && quote != '\'':
			kept.WriteRune(r)
		}
		kept.WriteRune(r)
	}
	return kept.String()
}

// killChildrenToo makes cancelling end the command's whole tree.
func killChildrenToo(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
