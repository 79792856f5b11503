package cli

import "fmt"

// ExitCode is a process's exit status.
type ExitCode int

// The exit codes. A command that judges something ends with ExitOK, ExitFound
// or ExitCouldNotCheck; a job ends with ExitOK or ExitFailed.
const (
	ExitOK            ExitCode = 0
	ExitFound         ExitCode = 1 // a difference, or a problem in the inputs
	ExitFailed        ExitCode = 1
	ExitCouldNotCheck ExitCode = 2
	ExitUsage         ExitCode = 2
	ExitStopped       ExitCode = 143 // did not stop in time after a signal; 128 + SIGTERM, as in shells
)

type exitError struct {
	code  ExitCode
	err   error
	usage bool
}

// Exit returns an error that ends the program with the given code. If err is nil
// no message is printed, for a command that has printed its own.
func Exit(code ExitCode, err error) error { return &exitError{code: code, err: err} }

// Usagef returns an error in the command line, which ends the program with
// [ExitUsage] and a pointer to the help.
func Usagef(format string, args ...any) error {
	return &exitError{code: ExitUsage, err: fmt.Errorf(format, args...), usage: true}
}

func (e *exitError) Error() string {
	if e.err == nil {
		return fmt.Sprintf("exit status %d", e.code)
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }
