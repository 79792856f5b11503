package load

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/jobs/export"
)

const (
	// maxJobs is how many jobs a run starts for a month whose jobs keep ending
	// with a temporary error.
	maxJobs = 4
	// maxRounds limits a run's attempts when other loaders keep changing the
	// ledger. A run without competition usually needs two.
	maxRounds = 30
)

// Loader brings a dataset's tables up to date with a bucket's manifest.
type Loader struct {
	From   *Bucket
	To     *Warehouse
	DryRun bool // report, and write nothing
	Log    *slog.Logger
}

// run is one call of [Loader.Run].
type run struct {
	Loader
	statuses map[export.Key]export.Status // of the months that were out of date
	planned  map[string]bool              // the IDs of the tasks that this run planned
	failures map[target][]error           // the errors of those tasks
	expiring map[export.Table]bool        // the tables that have been warned of
}

// target is a month and what it is to hold.
type target struct {
	key     export.Key
	content content
}

// Run loads until the tables match the current manifest, and returns its months.
// If the jobs of some months fail, it returns the other months and an error.
func (l Loader) Run(ctx context.Context) ([]Change, error) {
	start := time.Now()
	r := run{l, map[export.Key]export.Status{}, map[string]bool{}, map[target][]error{}, map[export.Table]bool{}}
	for range maxRounds {
		book, manifest, err := r.look(ctx)
		if err != nil {
			return nil, err
		}
		outdated := r.compare(book, manifest)
		tasks := r.plan(outdated)
		if l.DryRun || len(book.Pending) == 0 && len(tasks) == 0 && !book.unsaved {
			changes, err := r.report(manifest, outdated)
			if err == nil {
				logDone(l.Log, "load", start, changes, l.DryRun)
			}
			return changes, err
		}
		if err := r.advance(ctx, book, tasks); err != nil && !errors.Is(err, errConflict) {
			return nil, err
		}
	}
	return nil, r.overtaken()
}

func (r *run) overtaken() error {
	return &failure{message: "other loaders or pushes kept changing " + r.From.String() + ": run it again", lasts: seconds}
}

// look reads the ledger first, and then the manifest and the tables. If another
// loader changes the ledger after that read, our next write of the ledger
// fails, so a stale plan is never accepted.
func (r *run) look(ctx context.Context) (*ledger, export.Manifest, error) {
	book, err := r.From.readLedger(ctx, r.To.Dataset)
	if err != nil {
		return nil, export.Manifest{}, err
	}
	manifest, doc, err := r.From.readManifest(ctx)
	if err == nil && doc.generation == absent {
		// A read gives 404 for both a missing object and a missing bucket. A
		// listing fails only for a missing bucket.
		_, err = r.From.list(ctx, export.ManifestName)
		if err == nil {
			err = fmt.Errorf("%s has no %s: check the prefix, or run `boatload push` first", r.From.Folder, export.ManifestName)
		}
	}
	if err != nil {
		return nil, export.Manifest{}, err
	}
	dataset, err := r.To.prepare(ctx, manifest.Formulas, r.DryRun)
	if err != nil {
		return nil, export.Manifest{}, err
	}
	for _, table := range export.Tables() {
		if options := dataset.tables[table].expiryOptions(); options != "" && !r.expiring[table] {
			r.expiring[table] = true
			r.Log.Warn(fmt.Sprintf("BigQuery will delete rows of %s.%s, which has an expiration: remove it with the statement "+
				"ALTER TABLE %s SET OPTIONS (%s), and the next load restores what has expired", r.To, table, r.To.sqlName(table), options))
		}
	}
	book.forgetDropped(dataset)
	return book, manifest, nil
}

// compare returns the manifest's months that the tables do not hold, and notes
// their statuses.
func (r *run) compare(book *ledger, manifest export.Manifest) (outdated []target) {
	for _, key := range manifest.Keys() {
		have, want, status := book.content(key), empty, export.Removed
		if record, present := manifest.Find(key); present {
			want, status = content(record.SHA256), export.Changed
			if have == neverLoaded || have == empty {
				status = export.New
			}
		}
		if have != want {
			outdated = append(outdated, target{key, want})
			r.statuses[key] = status
		}
	}
	return outdated
}

// plan returns a task for each target that this run has not given up on. Their
// IDs are random, because BigQuery never runs an ID again, even after a failure.
func (r *run) plan(outdated []target) (tasks []task) {
	for _, t := range outdated {
		if errs := r.failures[t]; len(errs) == 0 || len(errs) < maxJobs && passesWithin(errs[len(errs)-1], seconds) {
			tasks = append(tasks, task{ID: fmt.Sprintf("boatload_%s_%s_%s", t.key.Table, t.key.Month, rand.Text()), Key: t.key, Content: t.content})
		}
	}
	return tasks
}

// advance runs the ledger's pending tasks. If there are none, it first makes
// the given ones pending.
func (r *run) advance(ctx context.Context, book *ledger, tasks []task) error {
	if len(book.Pending) > 0 {
		r.Log.Info("finishing the tasks of an earlier or simultaneous run", "tasks", len(book.Pending))
	} else {
		if err := r.pauseAfterFailures(ctx, tasks); err != nil {
			return err
		}
		book.Pending = tasks
		for _, t := range tasks {
			r.planned[t.ID] = true
		}
		if err := r.From.writeLedger(ctx, r.To.Dataset, book); err != nil {
			return err
		}
	}
	outcomes, err := r.execute(ctx, book)
	for _, o := range outcomes {
		// Count only this run's own failures. Another run's task may have failed
		// for a reason that has since been fixed.
		if t := (target{o.Key, o.Content}); o.err != nil && r.planned[o.ID] {
			r.failures[t] = append(r.failures[t], o.err)
		}
	}
	if recordErr := r.record(ctx, outcomes); err == nil {
		err = recordErr
	}
	return err
}

// pauseAfterFailures waits before a job is repeated, longer each time. Together
// the waits outlast the ten seconds over which BigQuery limits a table's changes.
func (r *run) pauseAfterFailures(ctx context.Context, tasks []task) error {
	failures := 0
	for _, t := range tasks {
		failures = max(failures, len(r.failures[target{t.Key, t.Content}]))
	}
	return sleep(ctx, time.Duration(8*failures)*r.To.retrier.pause)
}

// report returns the status of each of the manifest's months, and the failed
// months' errors. It leaves out the months that failed, and those that an
// earlier run removed.
func (r *run) report(manifest export.Manifest, outdated []target) ([]Change, error) {
	var errs []error
	var failed []export.Key
	for _, t := range outdated {
		if failures := r.failures[t]; len(failures) > 0 {
			errs, failed = append(errs, failures[len(failures)-1]), append(failed, t.key)
		}
	}
	var changes []Change
	for _, key := range manifest.Keys() {
		record, present := manifest.Find(key)
		status, wasOutdated := r.statuses[key]
		if !wasOutdated {
			status = export.Unchanged
		}
		if (present || wasOutdated) && !slices.Contains(failed, key) {
			changes = append(changes, Change{key, status, record.Rows})
		}
	}
	return changes, errors.Join(errs...)
}
