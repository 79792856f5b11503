package shrink

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine/casefile"
)

// smokeBudget is how long a smoke test spends on cutting its failure.
const smokeBudget = 20 * time.Second

// SmokeFailure shrinks the difference that a smoke test's seed showed into dir,
// or into a temporary folder, and tells w how to run the case. verifyFlags are
// what "parity verify" needs for that. It returns only errors from writing to w. A
// failure to shrink is printed, and does not change the verdict.
func SmokeFailure(ctx context.Context, w io.Writer, job Job, seed int64, dir string, verifyFlags ...string) (err error) {
	if dir == "" {
		dir, err = os.MkdirTemp("", "parity-smoke-")
	}
	var result Result
	if err == nil {
		job.Out, job.Budget = filepath.Join(dir, fmt.Sprintf("smoke-%d%s", seed, casefile.Extension)), smokeBudget
		result, err = Run(ctx, job)
	}
	if err != nil {
		_, err = fmt.Fprintf(w, "It could not be shrunk: %s\n", terminal.Visible(err.Error()))
		return err
	}
	command := shellword.Quote(append([]string{"parity", "verify", job.Out}, verifyFlags...)...)
	_, err = fmt.Fprintf(w, "Shrunk to a case of %d bytes. To run it:\n  %s\n", result.Bytes, terminal.Visible(command))
	return err
}
