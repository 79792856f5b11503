package export

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

const countRows = "SELECT (SELECT count(*) FROM features), (SELECT count(*) FROM finishes), (SELECT count(*) FROM weights)"

func TestDuckDBFollowsTheExportThoughLoadsAreRepeatedOrSkipped(t *testing.T) {
	db, dir := testkit.NewDuckDB(t), filepath.Join(t.TempDir(), "it's [a] month=1 folder")
	loaded := func(dir string) []string {
		require.NoError(t, db.Load(t, dir))
		return db.Query(t, countRows)[0]
	}
	save(t, exportOf(t, dir, march, 0, 0))
	assert.Equal(t, []string{"0", "0", "0"}, loaded(dir), "empty tables exist")

	save(t, exportOf(t, dir, march, 6, 6))
	assert.Equal(t, []string{"6", "6", "0"}, loaded(dir))
	assert.Equal(t, []string{"6", "6", "0"}, loaded(dir))

	save(t, exportOf(t, dir, march, 4, 0)) // never loaded
	save(t, exportOf(t, dir, april, 1, 1))
	assert.Equal(t, []string{"5", "1", "0"}, loaded(dir))

	other := t.TempDir()
	save(t, exportOf(t, other, april, 2, 2))
	assert.Equal(t, []string{"6", "2", "0"}, loaded(other), "a fresh folder keeps the database's other months")
}

func TestFailedDuckDBLoadLosesNothing(t *testing.T) {
	db, dir := testkit.NewDuckDB(t), t.TempDir()
	save(t, exportOf(t, dir, march, 6, 6))
	require.NoError(t, db.Load(t, dir))

	require.NoError(t, os.Remove(filepath.Join(dir, Key{Finishes, march}.Path())))
	require.Error(t, db.Load(t, dir))
	assert.Equal(t, []string{"6", "6", "0"}, db.Query(t, countRows)[0])

	save(t, Export{Dir: dir, Formulas: boatrace.Classic, Partitions: races(t, boatrace.Classic, march, 1, 6)})
	require.Error(t, db.Load(t, dir), "the table has the columns of other formulas")
	assert.Equal(t, []string{"6", "6", "0"}, db.Query(t, countRows)[0])
}

func TestWeightsOfAnyPredictorReachDuckDB(t *testing.T) {
	const odd = `x'); DROP TABLE "features"; -- 予想`
	text := "stadium,n_samples,mu_waku,sigma_waku,mu_motor,sigma_motor,w_waku,w_motor,mu_y,sigma_y,mse,r2,fallback\n" +
		"戸田,59,5.1,1.2,0.02,0.17,0.75,0.25,3.5,1.0,,,1\n"
	files := fstest.MapFS{
		weightsfile.Path(odd, march):     {Data: []byte(text)},
		weightsfile.Path("other", april): {Data: []byte(text)},
		weightsfile.Root + "/README.md":  {},
	}
	partition, err := ReadWeights(boatrace.Repository{Files: files, Report: func(p boatrace.Problem) { assert.Contains(t, p.Message, "only 1 of the 24") }}, march, nil)
	require.NoError(t, err)
	require.Equal(t, 2, partition.Rows)

	db, dir := testkit.NewDuckDB(t), t.TempDir()
	save(t, Export{Dir: dir, Formulas: boatrace.Current, Partitions: []Partition{partition}})
	require.NoError(t, db.Load(t, dir))
	assert.Equal(t, [][]string{
		{"2026-03-01", odd, "2", "waku", "0.75", "5.1", "1.2", "59", "3.5", "1.0", "", "", "true"},
		{"2026-03-01", odd, "2", "motor", "0.25", "0.02", "0.17", "59", "3.5", "1.0", "", "", "true"},
	}, db.Query(t, "SELECT * FROM weights"))
}
