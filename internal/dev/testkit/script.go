package testkit

import (
	"errors"
	"os/exec"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"
)

// ExpectStatus returns the script command "CODE ARGS…", which runs the program
// and expects that exit code.
func ExpectStatus(program string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		err := ts.Exec(program, args[1:]...)
		status := "0"
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			status, err = strconv.Itoa(exit.ExitCode()), nil
		}
		ts.Check(err)
		if status != args[0] {
			ts.Fatalf("%s exited with %s, not %s", program, status, args[0])
		}
	}
}
