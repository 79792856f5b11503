package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// recordGrace is how long a cancelled run may take to record what it has done.
	recordGrace = 2 * time.Second
	// BigQuery allows a partitioned table 50 changes in ten seconds. So jobs run
	// in batches, and the default pause makes the wait between two that long.
	jobsPerBatch, pausesBetweenBatches = 45, 40
)

// execute runs the ledger's pending tasks. After an error, it returns the
// outcomes up to there.
func (r *run) execute(ctx context.Context, book *ledger) (outcomes []outcome, err error) {
	jobs := make([]*job, len(book.Pending))
	for i, t := range book.Pending {
		jobs[i] = &job{task: t, source: r.From.url(partitionName(t.Key, string(t.Content))), location: book.Location}
	}
	var pause time.Duration
	for batch := range slices.Chunk(jobs, jobsPerBatch) {
		if err := sleep(ctx, pause); err != nil {
			return outcomes, err
		}
		pause = pausesBetweenBatches * r.To.retrier.pause
		for _, j := range batch {
			if err := r.To.start(ctx, j); err != nil {
				return outcomes, err
			}
		}
		for _, j := range batch {
			o, err := r.To.wait(ctx, j)
			if err != nil {
				return outcomes, err
			}
			outcomes = append(outcomes, o)
			r.logOutcome(o)
		}
	}
	return outcomes, nil
}

func (r *run) logOutcome(o outcome) {
	switch {
	case o.err != nil:
		r.Log.Warn(fmt.Sprintf("the job for %s %s failed", o.Table, o.Month), "job", o.ID)
	case o.Content == empty:
		r.Log.Info(fmt.Sprintf("emptied %s %s", o.Table, o.Month), "job", o.ID)
	default:
		r.Log.Info(fmt.Sprintf("loaded %s %s", o.Table, o.Month), "job", o.ID)
	}
}

// record writes the outcomes to the current ledger.
func (r *run) record(runCtx context.Context, outcomes []outcome) error {
	if len(outcomes) == 0 {
		return nil
	}
	ctx, cancel := withGrace(runCtx, recordGrace)
	defer cancel()
	for range maxRounds {
		book, err := r.From.readLedger(ctx, r.To.Dataset)
		if err != nil || book.generation == absent {
			return err
		}
		changed := false
		for _, o := range outcomes {
			changed = book.record(o) || changed
		}
		if !changed {
			return nil
		}
		if err := r.From.writeLedger(ctx, r.To.Dataset, book); !errors.Is(err, errConflict) {
			return err
		}
	}
	return r.overtaken()
}

// withGrace returns a context that is cancelled some time after its parent.
func withGrace(parent context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() {
		time.AfterFunc(grace, func() { cancel(context.Cause(parent)) })
	})
	return ctx, func() { stop(); cancel(nil) }
}
