package load

import (
	"log/slog"
	"time"

	"github.com/boatparity/boatparity/internal/jobs/export"
)

// Change is a month of a table, and what a run does to it.
type Change struct {
	export.Key
	Status export.Status
	Rows   int
}

// logDone ends a run's log with its time and the number of months by status.
func logDone(log *slog.Logger, step string, start time.Time, changes []Change, dryRun bool, more ...any) {
	counts := make(map[export.Status]int)
	for _, c := range changes {
		counts[c.Status]++
	}
	attrs := []any{"elapsed_ms", time.Since(start).Milliseconds()}
	for _, status := range []export.Status{export.New, export.Changed, export.Unchanged, export.Removed} {
		if counts[status] > 0 {
			attrs = append(attrs, string(status), counts[status])
		}
	}
	if dryRun {
		attrs = append(attrs, "dry_run", true)
	}
	log.Info(step+": done", append(attrs, more...)...)
}
