package main

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

func TestWarehouse(t *testing.T) {
	db := testkit.NewDuckDB(t)
	testWarehouse(t, db, synthesize(t, t.TempDir(), 130), "2026-04..2026-05", "2026-04-01..2026-05-31")
}

func TestRealWarehouse(t *testing.T) {
	repo, _ := realCheckout(t)
	// The results are to be corrected, so the link to them gives way to a copy.
	results := filepath.Join(repo, "data", "results")
	original, err := os.Readlink(results)
	require.NoError(t, err)
	require.NoError(t, os.Remove(results))
	require.NoError(t, os.CopyFS(results, os.DirFS(original)))
	testWarehouse(t, testkit.NewDuckDB(t), repo, "2025-07..2026-07", "2025-07-01..2026-07-31")
}

//nolint:thelper // It is the body of two tests.
func testWarehouse(t *testing.T, db testkit.DuckDB, repo, months, window string) {
	out := t.TempDir()
	exportAndLoad := func() string {
		r := succeed(t, "export", "--repo-root", repo, "--month", months, "--out", out)
		require.NoError(t, db.Load(t, out))
		return r.stdout
	}
	succeed(t, "weights", "--repo-root", repo, "--month", "2026-05")
	exportAndLoad()
	assertTablesEqualDump(t, db, repo, window)
	assert.Equal(t, [][]string{{"120"}}, db.Query(t, "SELECT count(*) FROM weights"))

	const fingerprints = `SELECT count(*), sum(hash(t)) FROM features t UNION ALL
		SELECT count(*), sum(hash(t)) FROM weights t UNION ALL SELECT count(*), sum(hash(t)) FROM finishes t`
	loaded, files := db.Query(t, fingerprints), testkit.Tree(t, out)
	require.NoError(t, db.Load(t, out))
	assert.Equal(t, loaded, db.Query(t, fingerprints), "loading again changes nothing")

	// Swapping two columns' names swaps first and second place in every race.
	results := filepath.Join(repo, boatrace.Results.Dir(), "2026", "05", "08.csv")
	testkit.WriteFile(t, results, strings.NewReplacer("1着_艇番", "2着_艇番", "2着_艇番", "1着_艇番").Replace(textOf(t, results)))
	const partition = "finishes/month=2026-05/data.parquet"
	assert.Equal(t, []string{partition}, linesWithStatus(exportAndLoad(), "changed"))
	var rewritten []string
	for name, content := range testkit.Tree(t, out) {
		if content != files[name] {
			rewritten = append(rewritten, name)
		}
	}
	assert.ElementsMatch(t, []string{partition, "manifest.json"}, rewritten)
	assertTablesEqualDump(t, db, repo, window)
}

// assertTablesEqualDump holds features, and features joined with finishes,
// against the stages of the same content.
func assertTablesEqualDump(t *testing.T, db testkit.DuckDB, repo, window string) {
	t.Helper()
	const columns = "race_code, race_date, printf('%02d', f.stadium), f.race_no || 'R', boat, " +
		"waku, course, racer, motor, motor4, motor2rate, exhibit, weather, tenkai"
	for stage, query := range map[string]string{
		"features": "SELECT " + columns + " FROM features f",
		"training": "SELECT " + columns + ", finish FROM features f JOIN finishes USING (race_code, race_date, boat)",
	} {
		dumped := cellsOf(t, succeed(t, "dump", "--repo", repo, "--window", window, "--stage", stage).stdout)[1:]
		require.NotEmpty(t, dumped)
		want, got := byBits(dumped), byBits(db.Query(t, query))
		require.Len(t, got, len(want), stage)
		for i := range want {
			require.Equal(t, want[i], got[i], stage)
		}
		t.Logf("%s: %d rows are equal", stage, len(want))
	}
}

// byBits sorts rows, with each number after the key spelled as its bits.
func byBits(rows [][]string) []string {
	const keyColumns = 5
	lines := make([]string, len(rows))
	for i, row := range rows {
		for j := keyColumns; j < len(row); j++ {
			if x, err := strconv.ParseFloat(row[j], 64); err == nil {
				row[j] = strconv.FormatUint(math.Float64bits(x), 16)
			}
		}
		lines[i] = strings.Join(row, ",")
	}
	slices.Sort(lines)
	return lines
}
