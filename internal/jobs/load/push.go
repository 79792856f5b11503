package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"google.golang.org/api/storage/v1"

	"github.com/boatparity/boatparity/internal/jobs/export"
)

// Push is a request to copy an export to a bucket.
type Push struct {
	From   export.Snapshot
	To     *Bucket
	DryRun bool // report, and write nothing
	Log    *slog.Logger
}

// upload is a partition that the bucket lacks.
type upload struct {
	name     string
	data     []byte
	replaces generation // absent, unless the object is there and is damaged
}

// Run uploads the partitions that the bucket lacks, and then the manifest. The
// bucket keeps the months that the export does not name: they may not have
// been loaded yet.
func (p Push) Run(ctx context.Context) ([]Change, error) {
	start := time.Now()
	old, oldDoc, err := p.To.readManifest(ctx)
	if err != nil {
		return nil, err
	}
	update := p.From.Manifest
	update.Partitions = slices.Clone(update.Partitions)
	for i, r := range update.Partitions {
		update.Partitions[i].File = partitionName(r.Key, r.SHA256)
	}
	if err := old.CheckFormulas(update); err != nil {
		return nil, fmt.Errorf("%s %w, or use another prefix and dataset", p.To.Folder, err)
	}
	next, err := old.Merge(update).Encode()
	if err != nil {
		return nil, err
	}
	uploads, err := p.missing(ctx, update)
	if err != nil {
		return nil, err
	}
	// After repairing an upload, write the manifest even if it is unchanged,
	// because that write triggers the event that starts a load.
	if !p.DryRun && (len(uploads) > 0 || !bytes.Equal(next, oldDoc.data)) {
		if err := p.write(ctx, uploads, next, oldDoc.generation); err != nil {
			return nil, err
		}
	}
	changes := pushChanges(old, update, uploads)
	logDone(p.Log, "push", start, changes, p.DryRun, "uploads", len(uploads))
	return changes, nil
}

func (p Push) missing(ctx context.Context, update export.Manifest) (map[export.Key]upload, error) {
	stored := make(map[string]*storage.Object)
	for _, table := range export.Tables() {
		found, err := p.To.list(ctx, string(table)+"/month=")
		if err != nil {
			return nil, err
		}
		maps.Copy(stored, found)
	}
	uploads := make(map[export.Key]upload)
	for _, r := range update.Partitions {
		object, data := stored[p.To.object(r.File)], p.From.Files[r.Key]
		switch {
		case object == nil:
			uploads[r.Key] = upload{r.File, data, absent}
		case !holds(object, data):
			uploads[r.Key] = upload{r.File, data, generation(object.Generation)}
		}
	}
	return uploads, nil
}

func (p Push) write(ctx context.Context, uploads map[export.Key]upload, manifest []byte, replaces generation) error {
	for _, key := range slices.SortedFunc(maps.Keys(uploads), export.Key.Compare) {
		u := uploads[key]
		if err := p.To.write(ctx, u.name, parquetType, u.data, u.replaces); err != nil {
			return err
		}
	}
	err := p.To.write(ctx, export.ManifestName, jsonType, manifest, replaces)
	if errors.Is(err, errConflict) {
		return fmt.Errorf("%w during this push; push again to put this export's months over the other's", err)
	}
	return err
}

func pushChanges(old, update export.Manifest, uploads map[export.Key]upload) []Change {
	var changes []Change
	for _, key := range update.Keys() {
		before, wasPresent := old.Find(key)
		after, isPresent := update.Find(key)
		_, uploaded := uploads[key]
		change := Change{key, export.Unchanged, after.Rows}
		switch {
		case !isPresent && slices.Contains(old.Removed, key):
			continue
		case !isPresent:
			change.Status = export.Removed
		case !wasPresent:
			change.Status = export.New
		case uploaded || before.SHA256 != after.SHA256:
			change.Status = export.Changed
		}
		changes = append(changes, change)
	}
	return changes
}
