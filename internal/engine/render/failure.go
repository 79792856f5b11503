package render

import (
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// WithCommandOutput adds to the error of a command that failed how to repeat
// it, and what it wrote to stderr.
func WithCommandOutput(err error) error {
	crash, ok := errors.AsType[*process.Error](err)
	if !ok {
		return err
	}
	if crash.Command != "" {
		err = fmt.Errorf("%w\n  To repeat it: %s", err, crash.Command)
	}
	if crash.Stderr != "" {
		err = fmt.Errorf("%w\n%s", err, Quoted(crash.Stderr))
	}
	return err
}
