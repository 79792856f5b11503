package harness

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/boatparity/boatparity/internal/engine/subprocess"
)

// harnessError is a failure that is no fault of the implementation under test,
// such as a recording that cannot be read. It is never a difference.
type harnessError struct{ error }

func (e *harnessError) Unwrap() error { return e.error }

// runSide runs a side and holds it to its contract: every day, in order, and
// no panic.
func runSide(ctx context.Context, side Side, job Job, emit func(Output) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			// A panic that crossed goroutines brings its own stack.
			message, stack, hasStack := strings.Cut(fmt.Sprint(cause), "\n\n")
			if !hasStack {
				stack = string(debug.Stack())
			}
			err = &subprocess.Error{Err: fmt.Errorf("panic: %s", message), Stderr: stack}
		}
	}()
	due := job.Days
	var broken error // kept here too, in case the side drops it
	err = side.Run(ctx, job, func(output Output) error {
		switch {
		case broken != nil:
		case len(due) == 0 || output.Day != due[0]:
			broken = fmt.Errorf("it gave the tables of %s out of turn", output.Day)
		default:
			due, broken = due[1:], emit(output)
		}
		return broken
	})
	if err = cmp.Or(err, broken); err == nil && len(due) > 0 {
		return fmt.Errorf("it ended without the tables of %s", due[0])
	}
	return err
}

// watchedFiles counts opens, and refuses them once ctx is done, which stops
// code that takes no context.
type watchedFiles struct {
	ctx   context.Context
	files fs.FS
	opens atomic.Int64
}

func (w *watchedFiles) Open(name string) (fs.File, error) {
	select {
	case <-w.ctx.Done():
		return nil, &fs.PathError{Op: "open", Path: name, Err: w.ctx.Err()}
	default:
		w.opens.Add(1)
		return w.files.Open(name)
	}
}
