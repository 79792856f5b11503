package load

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/jobs/export"
)

// objectOf returns the full name of a snapshot's ith partition.
func objectOf(snapshot export.Snapshot, i int) string {
	r := snapshot.Manifest.Partitions[i]
	return fmt.Sprintf("%s/%s/month=%s/%s.parquet", prefix, r.Table, r.Month, r.SHA256)
}

func TestPushUploadsWhatIsMissingAndThenTheManifest(t *testing.T) {
	w, exports := newWorld(t, fakecloud.Start(t)), history(t, version{6, 6}, version{5, 0}, version{6, 0})
	var uploads []string
	client := w.loader(func(r *http.Request) fakecloud.Fault {
		if r.Method != http.MethodGet {
			text, _ := httputil.DumpRequest(r, true) // the body is in memory
			assert.Contains(t, string(text), `"crc32c":`)
			assert.Contains(t, string(text), "ifGenerationMatch=")
			_, name, _ := strings.Cut(string(text), `"name":"`)
			name, _, _ = strings.Cut(name, `"`)
			uploads = append(uploads, name)
		}
		return fakecloud.None
	})
	for _, step := range []struct {
		export           export.Snapshot
		statuses, writes []string
	}{
		{exports[0], []string{"features 2026-03 new", "finishes 2026-03 new", "finishes 2026-04 new"},
			[]string{objectOf(exports[0], 0), objectOf(exports[0], 1), objectOf(exports[0], 2), manifestObject}},
		{exports[0], nil, nil},
		{exports[1], []string{"finishes 2026-03 changed", "finishes 2026-04 removed"}, []string{objectOf(exports[1], 1), manifestObject}},
		{exports[2], []string{"finishes 2026-03 changed"}, []string{manifestObject}},
	} {
		uploads = nil
		for _, client.DryRun = range []bool{true, false} {
			assert.Empty(t, uploads, "a dry run writes nothing")
			changes, err := pushWith(t.Context(), client, step.export)
			require.NoError(t, err)
			assert.Equal(t, step.statuses, statuses(changes))
		}
		assert.Equal(t, step.writes, uploads)
	}
}

func TestPushRepairsALostOrDamagedPartition(t *testing.T) {
	w, snapshot := newWorld(t, fakecloud.Start(t)), history(t, version{6})[0]
	w.push(snapshot)
	before := w.Objects(t)[manifestObject]
	w.Delete(t, objectOf(snapshot, 0))
	w.Write(t, objectOf(snapshot, 1), "damaged")
	_, err := w.clean.Run(t.Context())
	require.ErrorContains(t, err, "push the export again")

	assert.Equal(t, []string{"features 2026-03 changed", "finishes 2026-03 changed"}, w.push(snapshot))
	assert.NotEqual(t, before, w.Objects(t)[manifestObject], "the repair raises an event")
	w.load()
	w.requireSettled(snapshot)
}

func TestOfTwoPushesAtOnceNeitherIsSilentlyLost(t *testing.T) {
	w := newWorld(t, fakecloud.Start(t))
	slow, fast := history(t, version{0, 4})[0], history(t, version{3})[0] // from two folders
	overtaken := false
	client := w.loader(func(r *http.Request) fakecloud.Fault {
		if r.Method == http.MethodPost && !overtaken {
			overtaken = true
			_, err := pushWith(t.Context(), w.clean, fast)
			assert.NoError(t, err)
		}
		return fakecloud.None
	})
	_, err := pushWith(t.Context(), client, slow)
	require.ErrorContains(t, err, "push again")

	assert.Equal(t, []string{"finishes 2026-04 new"}, w.push(slow))
	w.load()
	w.requireSettled(history(t, version{3, 4})[0])
}

func TestPushKeepsOneSchemaInTheBucket(t *testing.T) {
	w := newWorld(t, fakecloud.Start(t))
	w.push(history(t, version{6})[0])
	classic := version{6}.saveTo(t, t.TempDir(), boatrace.Classic)
	partial := classic
	partial.Manifest.Partitions = classic.Manifest.Partitions[1:]
	_, err := pushWith(t.Context(), w.loader(w.readOnly), partial)
	require.ErrorContains(t, err, "holds current features of 2026-03")
	assert.Equal(t, []string{"features 2026-03 changed"}, w.push(classic))
}

func TestAManifestThatWasNotPushedIsNeitherReplacedNorLoaded(t *testing.T) {
	w, dir := newWorld(t, fakecloud.Start(t)), t.TempDir()
	snapshot := version{6}.saveTo(t, dir, boatrace.Current)
	copied, err := os.ReadFile(filepath.Join(dir, export.ManifestName))
	require.NoError(t, err)
	client := w.loader(w.readOnly)
	for want, text := range map[string]string{
		"not named after its sha256": string(copied),
		"no version":                 `{"name": "a web app"}`,
		"format version 2":           `{"version": 2}`,
		"larger than 4 MiB":          strings.Repeat(" ", maxDocumentSize+1),
	} {
		w.Write(t, manifestObject, text)
		_, err := pushWith(t.Context(), client, snapshot)
		require.ErrorContains(t, err, want)
		_, err = client.Run(t.Context())
		require.ErrorContains(t, err, want)
		assert.False(t, passesWithin(err, hours))
	}
}
