package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// Run runs a side. It returns an error if the side fails, panics, or does not
// give exactly the job's partitions in order.
func Run(ctx context.Context, side Side, job Job, emit func(Output) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			// A panic that was re-raised from another goroutine has the original
			// stack in its message, after a blank line.
			message, stack, hasStack := strings.Cut(fmt.Sprint(cause), "\n\n")
			if !hasStack {
				stack = string(debug.Stack())
			}
			err = &process.Error{Err: fmt.Errorf("panic: %s", message), Stderr: stack}
		}
		if err != nil && job.masked {
			err = redact(err)
		}
	}()
	due := job.Partitions()
	var broken error // emit's error, kept in case the side ignores it
	err = side.Run(ctx, job, func(output Output) error {
		switch {
		case broken != nil:
		case len(due) == 0 || output.Partition != due[0]:
			broken = fmt.Errorf("it gave the tables of %s out of turn", output.Partition)
		default:
			due, broken = due[1:], emit(output)
		}
		return broken
	})
	err = cmp.Or(err, broken)
	if err == nil && len(due) > 0 {
		return fmt.Errorf("it ended without the tables of %s", due[0])
	}
	return err
}

// running is a side that runs on its own goroutine.
type running struct {
	outputs chan Output
	// resume lets the side go on, once its last output has been compared.
	resume  chan struct{}
	holding bool // the side is waiting on resume

	// These may be read once outputs is closed.
	err   error
	usage process.Usage
	opens int64
}

func start(ctx context.Context, side Side, job Job) *running {
	r := &running{outputs: make(chan Output), resume: make(chan struct{})}
	files := &watchedFiles{ctx: ctx, files: job.Input.Files}
	job.Input.Files, job.Input.uncounted = files, Cancellable(ctx, job.Input.Files)
	go func() {
		defer close(r.outputs)
		r.err = errors.New("it never returned") // overwritten unless the side calls runtime.Goexit
		r.err = Run(ctx, side, job, func(output Output) error {
			r.usage.Add(output.Usage)
			r.outputs <- output
			<-r.resume
			return ctx.Err()
		})
		r.opens = files.opens.Load()
	}()
	return r
}

// next waits for the side's next output. After the side has ended, it returns
// one without tables.
func (r *running) next() (output Output) {
	output, r.holding = <-r.outputs
	return output
}

// release unblocks the side, which may then delete the files of its last
// output.
func (r *running) release() {
	if r.holding {
		r.resume <- struct{}{}
		r.holding = false
	}
}

// wait discards whatever else the side gives, until it has ended.
func (r *running) wait() {
	r.release()
	for range r.outputs {
		r.resume <- struct{}{}
	}
}

// watchedFiles is an fs.FS that counts opens, and fails them once ctx is done.
// The failures stop a side whose code takes no context.
type watchedFiles struct {
	ctx   context.Context
	files fs.FS
	opens atomic.Int64
}

// Cancellable wraps files so that Open fails once ctx is done.
func Cancellable(ctx context.Context, files fs.FS) fs.FS {
	return &watchedFiles{ctx: ctx, files: files}
}

// Detached returns a job's input without its tie to a check, so that the files can
// still be opened when that has ended.
func (i Input) Detached() Input {
	if watched, ok := i.Files.(*watchedFiles); ok {
		i.Files, i.uncounted = watched.files, nil
	}
	return i
}

func (w *watchedFiles) Open(name string) (fs.File, error) {
	if err := w.ctx.Err(); err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	w.opens.Add(1)
	return w.files.Open(name)
}
