package load

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// recordGrace is how long a cancelled run may take to record what it has done.
const recordGrace = 2 * time.Second

// execute runs the ledger's pending tasks, with all jobs at once. After an
// error, it returns the outcomes up to there.
func (r *run) execute(ctx context.Context, book *ledger) ([]outcome, error) {
	var outcomes []outcome
	var jobs []*loadJob
	for _, t := range book.Pending {
		if t.Content != empty {
			jobs = append(jobs, &loadJob{task: t, source: r.From.url(partitionName(t.Key, string(t.Content))), location: book.Location})
			continue
		}
		err := r.To.emptyMonth(ctx, t.Key)
		if outcomes = append(outcomes, outcome{task: t, ended: err == nil}); err != nil {
			return outcomes, err
		}
		r.Log.Info(fmt.Sprintf("emptied %s %s", t.Table, t.Month))
	}
	if len(outcomes) > 0 {
		// Return before starting any job, so that the emptied months are recorded
		// at once. If the process were killed first, a delete that came too late
		// would go unnoticed; see [ledger.record].
		return outcomes, nil
	}
	for _, job := range jobs {
		if err := r.To.start(ctx, job); err != nil {
			return nil, err
		}
	}
	for _, job := range jobs {
		o, err := r.To.wait(ctx, job)
		if err != nil {
			return outcomes, err
		}
		if outcomes = append(outcomes, o); o.err == nil {
			r.Log.Info(fmt.Sprintf("loaded %s %s", job.Table, job.Month), "job", job.ID)
		} else {
			r.Log.Warn(fmt.Sprintf("the job for %s %s failed", job.Table, job.Month), "job", job.ID)
		}
	}
	return outcomes, nil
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
