package export

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// variedFeatures returns March's features with values of both signs, some
// missing, and none at all for the weather.
func variedFeatures(t *testing.T, count int) Partition {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]boatrace.FeatureRow, count)
	for i := range rows {
		day := march.First() + boatrace.Day(i%31)
		rows[i] = boatrace.FeatureRow{Race: boatrace.NewRaceCode(day, 5, 12), Day: day, Boat: boatrace.Boat(i%6 + 1)}
		for _, component := range boatrace.Current.Components() {
			rows[i].Values[component] = float64(random.IntN(800)-100) / 8
			if component == boatrace.Weather || random.IntN(5) == 0 {
				rows[i].Values[component] = math.NaN()
			}
		}
	}
	partition, err := encode(Key{Features, march}, featureColumns(boatrace.Current), rows)
	require.NoError(t, err)
	return partition
}

func variedWeights(t *testing.T) Partition {
	t.Helper()
	fit := &weightsfile.Fit{Stadium: 2, Samples: 59, MuY: 3.5, SigmaY: 1, MSE: math.NaN(), R2: math.NaN(), Fallback: true}
	partition, err := encode(Key{Weights, march}, weightColumns(), []weightRow{
		{march, "a_predictor_with_a_long_name", fit, boatrace.Weather, weightsfile.Term{Weight: 0.75, Mu: -5, Sigma: 1.25}},
		{march, "予想予想予想予想", fit, boatrace.Waku, weightsfile.Term{Weight: 0.25, Mu: -2, Sigma: 0.5}},
	})
	require.NoError(t, err)
	return partition
}

// valuesOutsideBounds counts the values that a reader would miss if it trusted
// the column index or the column's statistics.
func valuesOutsideBounds(t *testing.T, data []byte) int {
	t.Helper()
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	require.Len(t, file.RowGroups(), 1)
	var rows rowList
	_, err = parquet.CopyRows(&rows, parquet.NewReader(file))
	require.NoError(t, err)

	outside := 0
	for i, chunk := range file.RowGroups()[0].ColumnChunks() {
		index, err := chunk.ColumnIndex()
		require.NoError(t, err)
		require.Equal(t, 1, index.NumPages())
		least, greatest, hasStatistics := chunk.(*parquet.FileColumnChunk).Bounds()
		for _, row := range rows {
			within := func(low, high parquet.Value) bool {
				return chunk.Type().Compare(low, row[i]) <= 0 && chunk.Type().Compare(row[i], high) <= 0
			}
			if !row[i].IsNull() && (index.NullPage(0) || !within(index.MinValue(0), index.MaxValue(0)) || hasStatistics && !within(least, greatest)) {
				outside++
			}
		}
	}
	return outside
}

func TestBoundsHoldEveryValue(t *testing.T) {
	const busiestMonth = 31 * 24 * 12 * 6
	assert.Zero(t, valuesOutsideBounds(t, variedFeatures(t, busiestMonth).data))
	assert.Zero(t, valuesOutsideBounds(t, variedWeights(t).data))
}

// The first release wrote testdata/false-bounds, from the same rows.
func TestAnyExportRepairsTheFalseBoundsOfEveryMonth(t *testing.T) {
	sound, dir := t.TempDir(), t.TempDir()
	save(t, Export{Dir: sound, Formulas: boatrace.Current, Partitions: []Partition{variedFeatures(t, 6), variedWeights(t)}})
	save(t, exportOf(t, sound, april, 0, 6))
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/false-bounds")))
	require.Positive(t, valuesOutsideBounds(t, []byte(testkit.Tree(t, dir)[Key{Features, march}.Path()])))

	assert.Equal(t, []string{"features changed", "finishes new", "weights changed"}, save(t, exportOf(t, dir, april, 0, 6)))
	assert.Equal(t, testkit.Tree(t, sound), testkit.Tree(t, dir))
	assert.Equal(t, []string{"finishes unchanged"}, save(t, exportOf(t, dir, april, 0, 6)))
}
