// Package subprocess runs an outside command without a shell, and makes sure
// that the command and its children end.
package subprocess

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/boatparity/boatparity/internal/base/buildid"
)

const (
	// pipeGrace is how long a command's children may keep its output open
	// after it has ended.
	pipeGrace = 5 * time.Second
	// stderrBytes is how much is kept from the start and from the end of a long
	// stderr. Go prints the cause of a crash first, and Python prints it last.
	stderrBytes = 2 << 10
)

// ErrTimeout is the cause of a command's failure if it ran for too long.
var ErrTimeout = errors.New("timed out")

// Error is the failure of a command.
type Error struct {
	Err error
	// Command repeats the run when it is pasted into a shell.
	Command string
	Stderr  string
	// NotStarted says that the program never ran.
	NotStarted bool
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Command is a program with its arguments.
type Command struct {
	Words []string
	// Dir is where it runs, and defaults to the current folder.
	Dir string
	// Timeout is how long it may run. Zero is no limit.
	Timeout time.Duration
}

// Identify returns the paths of the program and of each argument that names a
// file, and a description of those files as build. Arguments count because the
// code of "python job.py" is in its argument. It fails if the program is not
// found.
func (c Command) Identify() (build string, files []string, err error) {
	program, err := exec.LookPath(c.program())
	if err != nil {
		return "", nil, err
	}
	builds, files := []string{buildid.Of(program)}, []string{program}
	for _, word := range c.Words[1:] {
		if info, err := os.Stat(c.resolve(word)); err == nil && info.Mode().IsRegular() {
			builds, files = append(builds, buildid.Of(c.resolve(word))), append(files, c.resolve(word))
		}
	}
	return strings.Join(builds, ", "), files, nil
}

// program returns the program's path, resolved against Dir. A bare name is
// returned as it is, to be looked up on PATH.
func (c Command) program() string {
	if filepath.Base(c.Words[0]) == c.Words[0] {
		return c.Words[0]
	}
	return c.resolve(c.Words[0])
}

func (c Command) resolve(path string) string {
	if c.Dir == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

// Run runs the command and gives its stdout to read, which must read to the
// end or fail. With a nil read, stdout is discarded. The command is killed when
// read fails, when ctx is done, and after the timeout. Its children never
// outlive it. A failure is an [*Error].
func (c Command) Run(ctx context.Context, read func(stdout io.Reader) error) error {
	ctx, kill := context.WithCancelCause(ctx)
	defer kill(nil)
	if c.Timeout > 0 {
		timer := time.AfterFunc(c.Timeout, func() { kill(fmt.Errorf("%w: it did not end within the timeout of %s", ErrTimeout, c.Timeout)) })
		defer timer.Stop()
	}
	var stderr ends
	cmd := exec.CommandContext(ctx, c.program(), c.Words[1:]...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = c.Dir, &stderr, pipeGrace
	killChildrenToo(cmd)
	stdout, pipe := io.Pipe()
	if read != nil {
		cmd.Stdout = pipe
	}
	if err := cmd.Start(); err != nil {
		return &Error{Err: err, Command: Quote(c.Words...), NotStarted: true}
	}
	ended := make(chan error, 1)
	go func() {
		err := cmd.Wait()
		killLeftovers(cmd)
		switch {
		case err != nil && ctx.Err() != nil:
			err = context.Cause(ctx)
		case errors.Is(err, exec.ErrWaitDelay) && read == nil: // only stderr was left open
			err = nil
		}
		ended <- err
		pipe.CloseWithError(err)
	}()
	var err error
	if read != nil {
		if err = read(stdout); err != nil {
			kill(err)
		}
		stdout.CloseWithError(err)
	}
	if err = cmp.Or(<-ended, err); err != nil {
		return &Error{Err: err, Command: Quote(c.Words...), Stderr: stderr.String()}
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
