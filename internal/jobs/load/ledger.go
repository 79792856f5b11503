package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/export"
)

const ledgerVersion = 1

// content is what a month of a table holds: the SHA-256 of the file that was
// loaded, or one of the constants.
type content string

const (
	neverLoaded content = ""
	empty       content = "empty"
	unknown     content = "unknown"
)

// ledger records what a dataset's tables hold, and what is about to change.
type ledger struct {
	Version  int                           `json:"version"`
	Location string                        `json:"location"`
	Tables   map[export.Table]*tableLedger `json:"tables"`
	Pending  []task                        `json:"pending,omitempty"`

	generation generation
	unsaved    bool // it must be written even if there is no task
}

// tableLedger is the ledger of one table.
type tableLedger struct {
	// Created is the table's creation time. It changes if the table is dropped
	// and created again.
	Created int64 `json:"created"`
	// ExpirationMs is the partition expiration under which the months were loaded.
	ExpirationMs int64                      `json:"expiration_ms,omitempty"`
	Months       map[boatrace.Month]content `json:"months"`
}

// task replaces or empties one month.
type task struct {
	ID string `json:"id"` // also that of its BigQuery job
	export.Key
	Content content `json:"content"`
	// Disturbed means that the month may have been emptied after the job ended.
	// Only ledgers of earlier releases have it.
	Disturbed bool `json:"disturbed,omitempty"`
}

// outcome is what became of a task.
type outcome struct {
	task
	err error // set if the task failed, which leaves the month unchanged
}

func ledgerName(d Dataset) string { return fmt.Sprintf("loaded/%s.%s.json", d.Project, d.Name) }

func (b *Bucket) readLedger(ctx context.Context, d Dataset) (*ledger, error) {
	doc, err := b.read(ctx, ledgerName(d))
	if err != nil {
		return nil, err
	}
	l := &ledger{generation: doc.generation}
	if doc.generation == absent {
		return l, nil
	}
	err = json.Unmarshal(doc.data, l)
	if l.Version > ledgerVersion {
		return nil, fmt.Errorf("%s has format version %d, and this boatload knows only %d: use a newer one", b.url(ledgerName(d)), l.Version, ledgerVersion)
	}
	if err == nil {
		err = l.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w; delete it, and every month is loaded again", b.url(ledgerName(d)), err)
	}
	return l, nil
}

// writeLedger returns errConflict if the ledger has changed since l was read.
func (b *Bucket) writeLedger(ctx context.Context, d Dataset, l *ledger) error {
	l.Version = ledgerVersion
	data, err := json.MarshalIndent(l, "", "  ")
	if err != nil {
		return err
	}
	return b.write(ctx, ledgerName(d), jsonType, append(data, '\n'), l.generation)
}

var jobIDPattern = regexp.MustCompile(`^[\w-]+$`)

func (l *ledger) validate() error {
	if l.Version < 1 {
		return errors.New("it has no version")
	}
	for _, table := range export.Tables() {
		if l.Tables[table] == nil || l.Tables[table].Months == nil {
			return fmt.Errorf("it lacks the months of %s", table)
		}
	}
	for _, t := range l.Pending {
		validContent := t.Content == empty || sha256Pattern.MatchString(string(t.Content))
		if !validContent || !jobIDPattern.MatchString(t.ID) || !slices.Contains(export.Tables(), t.Table) || t.Month == 0 {
			return fmt.Errorf("the pending task %q is not valid", t.ID)
		}
	}
	return nil
}

// forgetDropped clears the ledger's entries for months that BigQuery may have
// dropped, so that they are loaded again: those of a table that has been dropped
// or recreated, or whose partition expiration has been changed or removed.
func (l *ledger) forgetDropped(d datasetState) {
	if l.Location != d.location {
		// A job cannot write to another location, so pending ones no longer matter.
		l.Location, l.Tables, l.Pending = d.location, make(map[export.Table]*tableLedger), nil
	}
	for table, state := range d.tables {
		if old := l.Tables[table]; old == nil || state.isNew || old.Created != state.created {
			l.Tables[table] = &tableLedger{Created: state.created, Months: make(map[boatrace.Month]content)}
		}
		l.unsaved = l.Tables[table].setExpiration(state.expirationMs) || l.unsaved
	}
}

// setExpiration notes the table's partition expiration, and reports whether it
// has changed.
func (t *tableLedger) setExpiration(ms int64) bool {
	if t.ExpirationMs == ms {
		return false
	}
	for month, held := range t.Months {
		if t.ExpirationMs > 0 && held != empty {
			t.Months[month] = unknown
		}
	}
	t.ExpirationMs = ms
	return true
}

// content returns what a month holds, which is unknown while a task may change it.
func (l *ledger) content(key export.Key) content {
	recorded := l.Tables[key.Table].Months[key.Month]
	isPending := slices.ContainsFunc(l.Pending, func(t task) bool { return t.Key == key })
	if isPending && recorded != neverLoaded && recorded != empty {
		return unknown
	}
	return recorded
}

// record applies an outcome, and reports whether that changed the ledger. If the
// task is not pending, another loader has already recorded it.
func (l *ledger) record(o outcome) bool {
	months := l.Tables[o.Table].Months
	i := slices.IndexFunc(l.Pending, func(t task) bool { return t.ID == o.ID })
	switch {
	case i < 0:
		return false
	case l.Pending[i].Disturbed:
		months[o.Month] = unknown
	case o.err == nil:
		months[o.Month] = o.Content
	}
	l.Pending = slices.Delete(l.Pending, i, i+1)
	return true
}
