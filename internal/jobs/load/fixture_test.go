package load

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
)

const (
	prefix         = "my races/v1"
	manifestObject = prefix + "/manifest.json"
)

var march = boatrace.Date(2026, time.March, 1).Month()

// version is the content of an export: so many finishes, at most six, in March,
// April and so on. A month with none is removed.
type version []int

// saveTo exports the version, with six rows of features in March.
func (v version) saveTo(t *testing.T, dir string, formulas boatrace.Formulas) export.Snapshot {
	t.Helper()
	races := export.Races{Formulas: formulas}
	for i, finishes := range v {
		var day export.Day
		month := march + boatrace.Month(i)
		race := boatrace.NewRaceCode(month.Last(), 5, 12)
		for boat := boatrace.Boat(1); boat <= 6; boat++ {
			if month == march {
				day.Features = append(day.Features, boatrace.FeatureRow{Race: race, Day: month.Last(), Boat: boat})
			}
			if int(boat) <= finishes {
				day.Placings = append(day.Placings, boatrace.Placing{Race: race, Boat: boat, Place: boatrace.Place(boat)})
			}
		}
		require.NoError(t, races.Add(month.Last(), day))
	}
	_, err := export.Export{Dir: dir, Formulas: formulas, Partitions: races.Partitions}.Save(t.Context())
	require.NoError(t, err)
	snapshot, err := export.Read(t.Context(), dir)
	require.NoError(t, err)
	return snapshot
}

// history exports the versions into one folder, one after the other.
func history(t *testing.T, versions ...version) (snapshots []export.Snapshot) {
	t.Helper()
	dir := t.TempDir()
	for _, v := range versions {
		snapshots = append(snapshots, v.saveTo(t, dir, boatrace.Current))
	}
	return snapshots
}

// world is a bucket and a dataset, and a client that meets no faults.
type world struct {
	*fakecloud.Site
	t     *testing.T
	log   *logBuffer
	clean Loader
}

func newWorld(t *testing.T, cloud *fakecloud.Cloud) *world {
	t.Helper()
	w := &world{Site: cloud.NewSite(t), t: t, log: new(logBuffer)}
	w.clean = w.loader(nil)
	return w
}

// loader returns a client as another process would have it.
func (w *world) loader(hook fakecloud.Hook) Loader {
	url := w.Connect(w.t, hook)
	config := Config{
		Storage:  Endpoint(url + "/storage/v1/"),
		BigQuery: Endpoint(url + "/bigquery/v2/"),
		Log:      joblog.New(w.log, joblog.Text),
		Pause:    10 * time.Microsecond,
	}
	loader, err := config.OpenLoader(w.t.Context(), Folder{w.Name, prefix}, Dataset{fakecloud.Project, w.Name})
	require.NoError(w.t, err)
	return loader
}

func pushWith(ctx context.Context, client Loader, snapshot export.Snapshot) ([]Change, error) {
	return Push{From: snapshot, To: client.From, DryRun: client.DryRun, Log: slog.New(slog.DiscardHandler)}.Run(ctx)
}

func (w *world) push(snapshot export.Snapshot) []string {
	w.t.Helper()
	changes, err := pushWith(w.t.Context(), w.clean, snapshot)
	require.NoError(w.t, err)
	return statuses(changes)
}

func (w *world) load() []string {
	w.t.Helper()
	changes, err := w.clean.Run(w.t.Context())
	require.NoError(w.t, err, w.log)
	return statuses(changes)
}

// statuses describes the months that are not unchanged.
func statuses(changes []Change) (lines []string) {
	for _, c := range changes {
		if c.Status != export.Unchanged {
			lines = append(lines, fmt.Sprint(c.Table, " ", c.Month, " ", c.Status))
		}
	}
	return lines
}

// requireTables checks that the tables hold the snapshot, with no row twice,
// after every job that is still pending has run.
func (w *world) requireTables(snapshot export.Snapshot) {
	w.t.Helper()
	w.FinishJobs()
	var want [][]string
	for _, r := range snapshot.Manifest.Partitions {
		want = append(want, []string{string(r.Table), r.Month.String(), fmt.Sprint(r.Rows), fmt.Sprint(r.Rows)})
	}
	const counts = "strftime(race_date, '%Y-%m'), count(*), count(DISTINCT boat)"
	got := w.Query(w.t, "SELECT 'features', "+counts+" FROM features GROUP BY ALL UNION ALL SELECT 'finishes', "+counts+" FROM finishes GROUP BY ALL ORDER BY 1, 2")
	require.Equal(w.t, want, got, w.log)
}

// requireSettled also checks that another run does nothing.
func (w *world) requireSettled(snapshot export.Snapshot) {
	w.t.Helper()
	w.requireTables(snapshot)
	_, err := w.loader(w.readOnly).Run(w.t.Context())
	require.NoError(w.t, err, w.log)
}

// readOnly is a hook that refuses every write.
func (w *world) readOnly(r *http.Request) fakecloud.Fault {
	if r.Method != http.MethodGet {
		w.t.Errorf("unexpected %s %s", r.Method, r.URL)
		return fakecloud.Forbidden
	}
	return fakecloud.None
}

// deliver posts the manifest's event, and returns the status of the answer.
func (w *world) deliver(ctx context.Context, handler *Handler) int {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, w.Event(w.t, "/", manifestObject).WithContext(ctx))
	return answer.Code
}

// numbered returns a hook that also gets the request's number, from 1.
func numbered(hook func(n int, r *http.Request) fakecloud.Fault) fakecloud.Hook {
	var count atomic.Int64
	return func(r *http.Request) fakecloud.Fault { return hook(int(count.Add(1)), r) }
}

// always returns a hook that gives the fault to each request that matches.
func always(fault fakecloud.Fault, matches func(*http.Request) bool) fakecloud.Hook {
	return func(r *http.Request) fakecloud.Fault {
		if matches(r) {
			return fault
		}
		return fakecloud.None
	}
}

// logBuffer is a log that several loaders may write at once.
type logBuffer struct {
	mu    sync.Mutex
	lines []string
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lines = append(b.lines, string(line))
	return len(line), nil
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Join(b.lines, "")
}
