package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// The first release wrote these files, from "parity synth --days 40". Users
// have such files, so they must keep opening. Never write them again.
const released = "testdata/released"

func TestReleasedWeightsAreReadWhole(t *testing.T) {
	file, err := weightsfile.ReadWhole(os.DirFS(released), "weights.csv")
	require.NoError(t, err)
	assert.Empty(t, file.Warnings)
	assert.Equal(t, textOf(t, released, "weights.csv"), string(file.Bytes()))
}

func TestReleasedIndexIsUpdatedWithReleasedWeights(t *testing.T) {
	repo, old := synthesize(t, t.TempDir(), 40), textOf(t, released, "index.csv")
	path := filepath.Join(repo, "data/estimate/v1_basic/2026/05/09.csv")
	testkit.WriteFile(t, filepath.Join(repo, weightsfile.Dir("v1_basic"), "2026-05.csv"), textOf(t, released, "weights.csv"))
	testkit.WriteFile(t, path, old)

	succeed(t, "index", "--repo", repo, "--date", "2026-05-09", "--update-races", "202605090201,202605090202", "--strict")

	added := regexp.MustCompile(`202605090202,.*,realtime,.*\n`).FindString(textOf(t, path))
	require.NotEmpty(t, added)
	assert.Equal(t, old, strings.Replace(textOf(t, path), added, "", 1))
}

func TestReleasedExportKeepsItsRowsWhenAMonthIsAdded(t *testing.T) {
	repo, out := synthesize(t, t.TempDir(), 40), t.TempDir()
	require.NoError(t, os.CopyFS(out, os.DirFS(released+"/export")))

	r := succeed(t, "export", "--repo", repo, "--month", "2026-04", "--out", out)

	assert.NotContains(t, r.stderr, out, "no file of the export is warned of")
	for table, rows := range map[string]int{"features": 24, "finishes": 24, "weights": 120} {
		name := table + "/month=2026-05/data.parquet"
		assert.Contains(t, textOf(t, out, "manifest.json"), name)
		before := parquetRows(t, textOf(t, released, "export", name))
		assert.Len(t, before, rows)
		assert.Equal(t, before, parquetRows(t, textOf(t, out, name)))
	}
}

func parquetRows(t *testing.T, data string) (rows []string) {
	t.Helper()
	reader := parquet.NewReader(strings.NewReader(data))
	for range reader.NumRows() {
		row := map[string]any{}
		require.NoError(t, reader.Read(&row))
		text, err := json.Marshal(row)
		require.NoError(t, err)
		rows = append(rows, string(text))
	}
	return rows
}
