package export

import (
	"bytes"
	"math"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
)

func TestFloatsKeepEveryBitAndMissingIsNull(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), math.SmallestNonzeroFloat64, math.MaxFloat64, math.Nextafter(0.3, 1), math.NaN()}
	rows := make([]boatrace.FeatureRow, len(values))
	for i, x := range values {
		rows[i].Values[boatrace.Weather] = x
	}
	partition, err := encode(Key{Features, march}, featureColumns(boatrace.Classic), rows)
	require.NoError(t, err)

	type weatherRow struct {
		Weather *float64 `parquet:"weather"`
	}
	read, err := parquet.Read[weatherRow](bytes.NewReader(partition.data), int64(len(partition.data)))
	require.NoError(t, err)
	require.Len(t, read, len(values))
	for i, x := range values[:len(values)-1] {
		assert.Equal(t, math.Float64bits(x), math.Float64bits(*read[i].Weather))
	}
	assert.Nil(t, read[len(values)-1].Weather)
}

func TestRaceFiledUnderAnotherDayGoesWithItsFile(t *testing.T) {
	r := Races{Formulas: boatrace.Classic}
	misfiled := boatrace.NewRaceCode(april.First(), 24, 7)
	require.NoError(t, r.Add(march.Last(), Day{Placings: []boatrace.Placing{{Race: misfiled, Boat: 2, Place: 3}}}))

	type row struct {
		Code    string `parquet:"race_code"`
		Date    int32  `parquet:"race_date,date"`
		Stadium int32  `parquet:"stadium"`
		Number  int32  `parquet:"race_no"`
		Boat    int32  `parquet:"boat"`
		Finish  int32  `parquet:"finish"`
	}
	finishes := r.Partitions[1]
	read, err := parquet.Read[row](bytes.NewReader(finishes.data), int64(len(finishes.data)))
	require.NoError(t, err)
	assert.Equal(t, Key{Finishes, march}, finishes.Key)
	assert.Equal(t, []row{{"202604012407", int32(march.Last()), 24, 7, 2, 3}}, read)
}
