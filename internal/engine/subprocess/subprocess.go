// Package subprocess runs an outside command without a shell, and sees to it
// that the command ends.
package subprocess

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/mattn/go-shellwords"
)

const (
	// pipeGrace is how long a command's children may keep its output open
	// after it has ended.
	pipeGrace = 5 * time.Second
	// stderrBytes is how much is kept of each end of a long stderr: Go gives
	// the cause of a crash first, and Python last.
	stderrBytes = 2 << 10
)

// Error is the failure of a command, with what it wrote to stderr.
type Error struct {
	Err    error
	Stderr string
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Words splits a command line at spaces outside quotes. Nothing is expanded,
// and a shell's operators are refused.
func Words(command string) ([]string, error) {
	parser := new(shellwords.Parser)
	words, err := parser.Parse(keepPathSeparators(command))
	switch {
	case err != nil:
		return nil, errors.New("a quote or bracket is not closed, or needs quoting")
	case parser.Position >= 0:
		return nil, errors.New("it runs without a shell, so it cannot hold ; & | < or > outside quotes: put those in a script")
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

// Run runs a command and gives its stdout to read, which must read to the end
// or fail. The command and its children are killed when read fails, when ctx
// is done, and after timeout unless that is 0. A failure is an [*Error].
func Run(ctx context.Context, words []string, timeout time.Duration, read func(stdout io.Reader) error) error {
	ctx, kill := context.WithCancelCause(ctx)
	defer kill(nil)
	if timeout > 0 {
		timer := time.AfterFunc(timeout, func() { kill(fmt.Errorf("timed out: it did not end within the timeout of %s", timeout)) })
		defer timer.Stop()
	}
	stdout, pipe := io.Pipe()
	var stderr ends
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = pipe, &stderr, pipeGrace
	killChildrenToo(cmd)

	ended := make(chan error, 1)
	go func() {
		err := cmd.Run()
		if err != nil && ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		ended <- err
		pipe.CloseWithError(err)
	}()
	err := read(stdout)
	if err != nil {
		kill(err)
	}
	stdout.CloseWithError(err)
	if runErr := <-ended; runErr != nil {
		err = runErr
	}
	if err != nil {
		return &Error{Err: err, Stderr: stderr.String()}
	}
	return nil
}

// ends keeps the beginning and the end of what is written to it.
type ends struct {
	kept    []byte
	dropped int
}

func (e *ends) Write(p []byte) (int, error) {
	e.kept = append(e.kept, p...)
	if excess := len(e.kept) - 2*stderrBytes; excess > 0 {
		e.kept = append(e.kept[:stderrBytes], e.kept[stderrBytes+excess:]...)
		e.dropped += excess
	}
	return len(p), nil
}

func (e *ends) String() string {
	text := string(e.kept)
	if e.dropped > 0 {
		text = fmt.Sprintf("%s\n… %d bytes cut …\n%s", text[:stderrBytes], e.dropped, text[stderrBytes:])
	}
	return strings.TrimRight(text, "\r\n")
}
