// Package process runs an outside command without a shell, measures it, and
// makes sure that the command and its children end, even if this program is
// killed.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/base/secret"
	"github.com/boatparity/boatparity/internal/base/shellword"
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
	// Env is its environment, and defaults to this program's.
	Env []string
	// Timeout is how long it may run. Zero is no limit.
	Timeout time.Duration
	// Passwords are masked in its [Error].
	Passwords []string
}

// Identify returns the paths of the program and of each argument that names a
// file, and a description of those files as build. Arguments count because the
// code of "python job.py" is in its argument. If the program is not found, it
// returns the rest with an error.
func (c Command) Identify() (build string, files []string, err error) {
	program, err := exec.LookPath(c.program())
	builds, files := []string{buildid.Of(program)}, []string{program}
	for _, word := range c.Words[1:] {
		if info, err := os.Stat(c.resolve(word)); err == nil && info.Mode().IsRegular() {
			builds, files = append(builds, buildid.Of(c.resolve(word))), append(files, c.resolve(word))
		}
	}
	return strings.Join(builds, ", "), files, err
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

// Usage is what a run cost, with its child processes.
type Usage struct {
	Wall, CPU time.Duration
	// PeakBytes is the most memory that any one of the processes held.
	PeakBytes int64
}

// Add counts a further run: times are summed, and the higher peak is kept.
func (u *Usage) Add(more Usage) {
	*u = Usage{u.Wall + more.Wall, u.CPU + more.CPU, max(u.PeakBytes, more.PeakBytes)}
}

// Run runs the command and gives its stdout to read, which must read to the
// end or fail. With a nil read, stdout is discarded. The command is killed when
// read fails, when ctx is done, and after the timeout. Its children never
// outlive it. A failure is an [*Error].
func (c Command) Run(ctx context.Context, read func(stdout io.Reader) error) (Usage, error) {
	ctx, kill := context.WithCancelCause(ctx)
	defer kill(nil)
	if c.Timeout > 0 {
		timer := time.AfterFunc(c.Timeout, func() { kill(fmt.Errorf("%w: it did not end within the timeout of %s", ErrTimeout, c.Timeout)) })
		defer timer.Stop()
	}
	var stderr ends
	stdout, pipe := io.Pipe()
	sink := io.Writer(pipe)
	if read == nil {
		sink = io.Discard
	}
	var copying sync.WaitGroup
	running, err := c.start(ctx, &copying, sink, &stderr)
	if err != nil {
		return Usage{}, &Error{Err: err, Command: c.hide(shellword.Quote(c.Words...)), NotStarted: true}
	}
	var usage Usage
	ended := make(chan error, 1)
	go func() {
		var heldOpen bool
		var err error
		usage, heldOpen, err = finish(ctx, running, &copying)
		if err == nil && heldOpen && read != nil {
			err = errors.New("it ended, but a child process kept its output open")
		}
		ended <- err
		pipe.CloseWithError(err)
	}()
	if read != nil {
		err = read(stdout)
		if err != nil {
			kill(err)
		}
		stdout.CloseWithError(err)
	}
	err = cmp.Or(<-ended, err)
	if err != nil {
		return usage, &Error{Err: err, Command: c.hide(shellword.Quote(c.Words...)), Stderr: c.hide(stderr.String())}
	}
	return usage, nil
}

func (c Command) hide(text string) string { return secret.Hide(text, c.Passwords) }

// started is a running command, with the pipes of its stdout and stderr.
type started struct {
	*tree
	pipes []*os.File
}

// A copyBuffer is reused, because two new ones are most of what a short run allocates.
type copyBuffer [32 << 10]byte

var copyBuffers = sync.Pool{New: func() any { return new(copyBuffer) }}

// start starts the command, and the copying of its two outputs.
func (c Command) start(ctx context.Context, copying *sync.WaitGroup, stdout, stderr io.Writer) (s started, err error) {
	cmd := exec.Command(c.program(), c.Words[1:]...)
	cmd.Dir, err = filepath.Abs(c.Dir)
	if err != nil || cmd.Err != nil || ctx.Err() != nil {
		return s, cmp.Or(err, cmd.Err, context.Cause(ctx))
	}
	if c.Env != nil {
		cmd.Env = append(slices.Clip(c.Env), "PWD="+cmd.Dir)
	}
	var outputs [2]*os.File
	for i, sink := range []io.Writer{stdout, stderr} {
		var pipe *os.File
		pipe, outputs[i], err = os.Pipe()
		if err != nil {
			return s, err
		}
		defer outputs[i].Close() //nolint:errcheck // the command has its own copy
		s.pipes = append(s.pipes, pipe)
		copying.Go(func() {
			buffer := copyBuffers.Get().(*copyBuffer)
			defer copyBuffers.Put(buffer)
			// The struct hides the file's WriteTo, which would allocate a buffer of its own.
			_, _ = io.CopyBuffer(sink, struct{ io.Reader }{pipe}, buffer[:]) // fails only once the run has failed
			_ = pipe.Close()
		})
	}
	s.tree, err = startTree(cmd, outputs[0], outputs[1])
	return s, err
}

// finish waits for the command and its outputs, and kills what is left of it.
// heldOpen says that a child still had an output open after [pipeGrace].
func finish(ctx context.Context, s started, copying *sync.WaitGroup) (usage Usage, heldOpen bool, err error) {
	begun := time.Now()
	spare := context.AfterFunc(ctx, s.kill)
	usage, err = s.wait()
	usage.Wall = cmp.Or(usage.Wall, time.Since(begun)) // a supervisor knows it better, since it saw the start
	grace := time.AfterFunc(pipeGrace, func() {
		s.kill()
		for _, pipe := range s.pipes {
			_ = pipe.Close()
		}
	})
	copying.Wait()
	heldOpen = !grace.Stop()
	killed := !spare()
	s.release(killed || heldOpen)
	if killed {
		err = context.Cause(ctx)
	}
	return usage, heldOpen, err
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
