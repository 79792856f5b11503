package load

import (
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/jobs/export"
)

func TestLifeOfAMonth(t *testing.T) {
	w := newWorld(t, fakecloud.Start(t))
	exports := history(t, version{6, 6}, version{5, 6}, version{6, 6}, version{6, 0}, version{6, 0}, version{6, 6})
	for i, want := range []struct{ statuses, jobs []string }{
		{[]string{"features 2026-03 new", "finishes 2026-03 new", "finishes 2026-04 new"}, []string{"features$202603", "finishes$202603", "finishes$202604"}},
		{[]string{"finishes 2026-03 changed"}, []string{"finishes$202603"}},
		{[]string{"finishes 2026-03 changed"}, []string{"finishes$202603"}}, // it changed back
		{[]string{"finishes 2026-04 removed"}, []string{"finishes$202604"}},
		{nil, []string{}},
		{[]string{"finishes 2026-04 new"}, []string{"finishes$202604"}},
	} {
		w.push(exports[i])
		dry := w.loader(w.readOnly)
		dry.DryRun = true
		changes, err := dry.Run(t.Context())
		require.NoError(t, err)
		assert.Equal(t, want.statuses, statuses(changes))

		before := len(w.Jobs())
		assert.Equal(t, want.statuses, w.load())
		assert.Equal(t, want.jobs, w.Jobs()[before:])
		w.requireSettled(exports[i])
	}
}

func TestOtherFormulasAreLoadedOnceTheTableIsDropped(t *testing.T) {
	w, dir := newWorld(t, fakecloud.Start(t)), t.TempDir()
	w.push(version{6}.saveTo(t, dir, boatrace.Current))
	w.load()
	classic := version{6}.saveTo(t, dir, boatrace.Classic)
	w.push(classic)
	_, err := w.loader(w.readOnly).Run(t.Context())
	require.ErrorContains(t, err, "features has another schema")
	require.ErrorContains(t, err, "bq rm --table test-project:"+w.Name+".features")

	w.drop(export.Features)
	assert.Equal(t, []string{"features 2026-03 new"}, w.load())
	w.requireSettled(classic)
}

func (w *world) drop(table export.Table) {
	require.NoError(w.t, w.clean.To.service.Tables.Delete(fakecloud.Project, w.Name, string(table)).Do())
}

func TestATableThatWasCreatedAnewIsFilledAgain(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	w.load()
	w.drop(export.Finishes)
	table := w.clean.To.definition(export.Finishes, boatrace.Current)
	_, err := w.clean.To.service.Tables.Insert(fakecloud.Project, w.Name, table).Do()
	require.NoError(t, err)

	assert.Equal(t, []string{"finishes 2026-03 new"}, w.load())
	w.requireSettled(snapshot)
}

func TestAFailedJobIsNotRecordedAndSparesTheOtherMonths(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	first := true
	changes, err := w.loader(func(r *http.Request) fakecloud.Fault {
		if first && fakecloud.InsertsJob(r) {
			first = false
			return fakecloud.JobInvalid
		}
		return fakecloud.None
	}).Run(t.Context())
	require.ErrorContains(t, err, "features$202603: The test made this job fail")
	assert.Equal(t, []string{"finishes 2026-03 new"}, statuses(changes))
	assert.Len(t, w.Jobs(), 2, "that failure is not worth a retry")

	assert.Equal(t, []string{"features 2026-03 new"}, w.load())
	w.requireSettled(snapshot)
}

func TestErrorsSayWhatToDoAndTheNextRunRecovers(t *testing.T) {
	cloud, snapshot := fakecloud.Start(t), history(t, version{6})[0]
	forbid := func(matches func(*http.Request) bool) func(*world) Loader {
		return func(w *world) Loader { return w.loader(always(fakecloud.Forbidden, matches)) }
	}
	for want, breakIt := range map[string]func(*world) Loader{
		"roles/storage.objectUser on the bucket site": forbid(func(r *http.Request) bool { return !fakecloud.IsBigQuery(r) && r.Method == http.MethodPost }),
		"roles/bigquery.dataEditor on the dataset t":  forbid(fakecloud.IsBigQuery),
		"roles/bigquery.jobUser":                      forbid(fakecloud.InsertsJob),
		"there is no bucket nowhere":                  func(w *world) Loader { l := w.loader(nil); l.From.Bucket = "nowhere"; return l },
		"run `boatload push` first":                   func(w *world) Loader { l := w.loader(nil); l.From.Prefix = "nowhere"; return l },
		"bq mk --dataset":                             func(w *world) Loader { l := w.loader(nil); l.To.Name = "nowhere"; return l },
		"the dataset is in EU, and the bucket must":   func(w *world) Loader { w.MoveDataset("EU"); return w.clean },
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t, cloud)
			w.push(snapshot)
			_, err := breakIt(w).Run(t.Context())
			require.ErrorContains(t, err, want)
			assert.False(t, passesWithin(err, hours))

			w.MoveDataset(fakecloud.Location)
			w.load()
			w.requireSettled(snapshot)
		})
	}
}

func TestAJobThatBigQueryRefusesDoesNotBlockLaterRuns(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	_, err := w.loader(func(r *http.Request) fakecloud.Fault {
		if w.MoveDataset(fakecloud.Location); fakecloud.InsertsJob(r) {
			w.MoveDataset("EU") // for this request only, which is then refused with 404
		}
		return fakecloud.None
	}).Run(t.Context())
	require.ErrorContains(t, err, "was not found in location")
	assert.NotContains(t, w.Read(t, prefix+"/"+ledgerName(w.clean.To.Dataset)), "pending")
	w.load()
	w.requireSettled(snapshot)
}

func TestADamagedLedgerIsRefusedAndDeletingItLoadsEverything(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	w.load()
	name := prefix + "/" + ledgerName(w.clean.To.Dataset)
	const tables = `"tables": {"features": {"months": {}}, "finishes": {"months": {}}, "weights": {"months": {}}}`
	for text, want := range map[string]string{
		``:                             "delete it",
		`null`:                         "no version",
		`{"version": 2, "tables": []}`: "format version 2",
		`{"version": 1}`:               "lacks the months of features",
		`{"version": 1, ` + tables + `, "pending": [{"id": "a", "table": "users", "month": "2026-03", "content": "empty"}]}`: "not valid",
	} {
		w.Write(t, name, text)
		_, err := w.loader(w.readOnly).Run(t.Context())
		require.ErrorContains(t, err, want)
	}
	w.Delete(t, name)
	assert.Equal(t, []string{"features 2026-03 new", "finishes 2026-03 new"}, w.load())
	w.requireSettled(snapshot)
}

func TestExpiredMonthsAreWarnedOfAndRestored(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	w.load()
	advice := "ALTER TABLE `test-project." + w.Name + ".finishes` SET OPTIONS "

	w.SetExpiry(t, 0, 1)
	assert.Empty(t, w.load())
	assert.Contains(t, w.log.String(), advice+"(expiration_timestamp = NULL)")

	w.SetExpiry(t, 1000, 0)
	assert.Empty(t, w.load(), "loading them again would be in vain")
	assert.Contains(t, w.log.String(), advice+"(partition_expiration_days = NULL)")

	w.SetExpiry(t, 0, 0)
	assert.Equal(t, []string{"features 2026-03 changed", "finishes 2026-03 changed"}, w.load())
	w.requireSettled(snapshot)
}

func TestALateRequestCannotEmptyAMonthThatWasLoadedSince(t *testing.T) {
	w, exports := newWorld(t, fakecloud.Start(t)), history(t, version{6, 6}, version{6, 0}, version{6, 6})
	require.NoError(t, work(t.Context(), w.clean, exports[0]))
	w.push(exports[1])
	var overtaken atomic.Bool
	_, err := w.loader(func(r *http.Request) fakecloud.Fault {
		switch {
		case overtaken.Load(): // The sender is dead, and can repair nothing.
			return fakecloud.Forbidden
		case fakecloud.IsBigQuery(r) && r.Method != http.MethodGet:
			overtaken.Store(true)
			assert.NoError(t, work(t.Context(), w.clean, exports[2]))
		}
		return fakecloud.None
	}).Run(t.Context())
	require.Error(t, err)
	w.requireSettled(exports[2])
}

func TestALongHistoryIsLoadedInBatches(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, slices.Repeat(version{1}, 51))[0]
	w.push(snapshot)
	var inARow atomic.Int64
	_, err := w.loader(func(r *http.Request) fakecloud.Fault {
		if fakecloud.InsertsJob(r) {
			assert.LessOrEqual(t, inARow.Add(1), int64(50))
		} else {
			inARow.Store(0)
		}
		return fakecloud.None
	}).Run(t.Context())
	require.NoError(t, err)
	w.requireSettled(snapshot)
}

// This is a ledger as the first release left it when it was killed.
func TestTheTasksOfAnEarlierReleaseAreFinished(t *testing.T) {
	w, exports := newWorld(t, fakecloud.Start(t)), history(t, version{6, 6}, version{5, 0})
	require.NoError(t, work(t.Context(), w.clean, exports[0]))
	w.push(exports[1])
	features, finishes := exports[1].Manifest.Partitions[0].SHA256, exports[1].Manifest.Partitions[1].SHA256
	w.Write(t, prefix+"/"+ledgerName(w.clean.To.Dataset), `{"version": 1, "location": "asia-northeast1", "tables": {
		"features": {"created": 1, "months": {"2026-03": "`+features+`"}},
		"finishes": {"created": 2, "months": {"2026-03": "unknown", "2026-04": "unknown"}},
		"weights": {"created": 3, "months": {}}},
		"pending": [{"id": "a", "table": "finishes", "month": "2026-04", "content": "empty"},
		{"id": "b", "table": "finishes", "month": "2026-03", "content": "`+finishes+`", "disturbed": true}]}`)

	before := len(w.Jobs())
	w.load()
	assert.Equal(t, []string{"finishes$202604", "finishes$202603", "finishes$202603"}, w.Jobs()[before:])
	w.requireSettled(exports[1])
}
