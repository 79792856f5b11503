package harness

import (
	"context"
	"time"

	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine/recording"
)

// Legacy returns the per-day loaders of package legacy, run on all cores.
func Legacy() Side { return builtin{boatcheck.Legacy{}} }

// Optimized returns what boatindex runs: package optimized, with one context for
// the whole window, and the weights and index jobs.
func Optimized() Side { return builtin{boatcheck.Optimized{}} }

// Exec returns an outside command as a side. The command is split into words
// as a POSIX shell would, and run without a shell, once for each stage, with
//
//	--repo DIR --window A..B --formulas F --stage S
//
// appended, and must print that table. If the job has no Dir, the side copies
// the repository to a temporary folder for the time of the run.
//
// Exec itself runs the command once with --list-stages. Unless that prints the
// names of more stages, the side has sessions, history and features.
//
// The side fails if the command exits with any status but 0, prints nothing,
// prints days out of order or outside the window, or runs longer than timeout.
// A timeout of 0 is none.
func Exec(command string, timeout time.Duration) (Side, error) {
	return ParseSide("exec:"+command, timeout)
}

// Dir returns the tables <formulas>/<stage>/<day>.csv under path as a side.
// If [Record] wrote them, a report also says whether the inputs have changed.
func Dir(path string) (Side, error) { return ParseSide(recording.Prefix+path, 0) }

// ParseSide returns the side that text names: legacy, optimized, exec:COMMAND
// or dir:PATH. The timeout is for [Exec].
func ParseSide(text string, timeout time.Duration) (Side, error) {
	side, err := boatcheck.ParseSide(context.Background(), text, boatcheck.SideOptions{Timeout: timeout})
	if err != nil {
		return nil, err
	}
	return builtin{side}, nil
}
