package load

import (
	"crypto/rand"
	"net/http"
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/jobs/export"
	"github.com/boatparity/boatparity/internal/jobs/joblog"
)

// TestOnGoogle is the only test that signs in and reaches Google. It needs an
// empty dataset, and deletes what it creates.
func TestOnGoogle(t *testing.T) {
	bucket, dataset := os.Getenv("BOATPARITY_GOOGLE_BUCKET"), os.Getenv("BOATPARITY_GOOGLE_DATASET")
	if bucket == "" || dataset == "" {
		t.Skip("set BOATPARITY_GOOGLE_BUCKET=gs://BUCKET and BOATPARITY_GOOGLE_DATASET=PROJECT:DATASET to run it on your own project")
	}
	from, err := ParseFolder(bucket)
	require.NoError(t, err)
	to, err := ParseDataset(dataset)
	require.NoError(t, err)
	from.Prefix = path.Join(from.Prefix, "boatload-test-"+rand.Text())
	client, err := Config{Log: joblog.New(t.Output(), joblog.Text)}.OpenLoader(t.Context(), from, to)
	require.NoError(t, err)
	tryServices(t, client)
}

// This keeps the steps of TestOnGoogle working.
func TestOnTheFakes(t *testing.T) {
	w := newWorld(t, fakecloud.Start(t))
	tryServices(t, w.clean)
	assert.Empty(t, w.Objects(t))
}

// tryServices loads, changes, changes back, removes and restores a month.
func tryServices(t *testing.T, client Loader) {
	t.Helper()
	tables, to := client.To.service.Tables, client.To.Dataset
	for _, table := range export.Tables() {
		_, err := tables.Get(to.Project, to.Name, string(table)).Do()
		require.Error(t, err, "%s has a table %s: use an empty dataset", to, table)
		require.True(t, refusedWith(requestFailure("", err), http.StatusNotFound), err)
	}
	defer func() {
		for _, table := range export.Tables() {
			require.NoError(t, tables.Delete(to.Project, to.Name, string(table)).Do())
		}
		objects, err := client.From.list(t.Context(), "")
		require.NoError(t, err)
		for name := range objects {
			assert.NoError(t, client.From.objects.Delete(client.From.Bucket, name).Do())
		}
	}()

	versions := []version{{6, 6}, {5, 6}, {6, 6}, {6, 0}, {6, 3}}
	for i, snapshot := range history(t, versions...) {
		require.NoError(t, work(t.Context(), client, snapshot))
		finishes, err := tables.Get(to.Project, to.Name, string(export.Finishes)).View("STORAGE_STATS").Do()
		require.NoError(t, err)
		assert.EqualValues(t, versions[i][0]+versions[i][1], finishes.NumRows)

		again, err := client.Run(t.Context())
		require.NoError(t, err)
		assert.Empty(t, statuses(again))
	}
}
