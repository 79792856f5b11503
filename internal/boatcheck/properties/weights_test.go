package properties

import (
	"bytes"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
)

var fitted = legacy.Predictor{ID: "all", Components: boatrace.Current.Components()}

// randomRows gives each stadium 55 to 150 rows, and lets change alter their values.
func randomRows(seed uint64, change func(*rand.Rand, *boatrace.TrainingRow)) (rows []boatrace.TrainingRow) {
	random := rand.New(rand.NewPCG(seed, 0))
	for stadium := range boatrace.Stadiums() {
		for range 55 + random.IntN(96) {
			row := boatrace.TrainingRow{Place: boatrace.Place(1 + random.IntN(boatrace.NumBoats))}
			row.Race = boatrace.NewRaceCode(0, stadium, 1)
			for c := range row.Values {
				row.Values[c] = random.NormFloat64() + float64(c%3-1)*float64(row.Place)/4
			}
			change(random, &row)
			rows = append(rows, row)
		}
	}
	return rows
}

// productionWeights returns the records that the weights job would publish.
func productionWeights(t *testing.T, rows []boatrace.TrainingRow) [][]string {
	t.Helper()
	table := weights.NewTable(fitted.Components)
	table.Add(0, rows)
	file, err := table.Fit(t.Context(), fitted.Components, boatrace.Window{})
	require.NoError(t, err)
	records, err := csv.NewReader(bytes.NewReader(file.Bytes())).ReadAll()
	require.NoError(t, err)
	return records
}

func TestTheReferenceConfirmsRightWeights(t *testing.T) {
	for name, change := range map[string]func(*rand.Rand, *boatrace.TrainingRow){
		"plain": func(*rand.Rand, *boatrace.TrainingRow) {},
		"missing values": func(r *rand.Rand, row *boatrace.TrainingRow) {
			row.Values[r.IntN(5)*r.IntN(2)*r.IntN(2)+3] = math.NaN()
		},
		"constants":     func(_ *rand.Rand, row *boatrace.TrainingRow) { row.Values[0], row.Values[3] = 0.1, math.NaN() },
		"twins":         func(_ *rand.Rand, row *boatrace.TrainingRow) { row.Values[3] = 3*row.Values[0] + 1 },
		"near twins":    func(r *rand.Rand, row *boatrace.TrainingRow) { row.Values[3] = row.Values[0] + r.NormFloat64()/1e4 },
		"one place":     func(_ *rand.Rand, row *boatrace.TrainingRow) { row.Place = 2 },
		"a perfect fit": func(_ *rand.Rand, row *boatrace.TrainingRow) { row.Values[1] = -float64(row.Place) },
		"many minima": func(r *rand.Rand, row *boatrace.TrainingRow) { // nine columns, but only three distinct rows
			kind := rand.New(rand.NewPCG(uint64(row.Race), uint64(r.IntN(3))))
			for c := range row.Values {
				row.Values[c] = kind.Float64()
			}
		},
	} {
		for seed := range uint64(2) {
			rows := randomRows(seed, change)
			reference, published := fitted.Weights(rows), productionWeights(t, rows)
			own := reference.Records()
			assert.Equal(t, own[0], published[0])
			for i := 1; i < len(own); i++ {
				assert.True(t, reference.Confirms(published[i]), "%s, seed %d:\n%v\n%v", name, seed, published[i], own[i])
				assert.True(t, reference.Confirms(own[i]), "%s, seed %d: %v", name, seed, own[i])
			}
		}
	}
}

func TestTheReferenceRefusesAWeightOfMinusZero(t *testing.T) {
	reference := fitted.Weights(randomRows(1, func(_ *rand.Rand, row *boatrace.TrainingRow) { row.Values[0] = -row.Values[0] }))
	records, tried := reference.Records(), 0
	for _, record := range records[1:] {
		for column, name := range records[0] {
			if strings.HasPrefix(name, "w_") && record[column] == "0.0" {
				assert.False(t, reference.Confirms(slices.Replace(slices.Clone(record), column, column+1, "-0.0")), "%s of %v", name, record)
				tried++
			}
		}
	}
	assert.Positive(t, tried)
}

func TestTheReferenceRefusesWeightsThatAreOffInTheLastDecimal(t *testing.T) {
	rows := randomRows(1, func(*rand.Rand, *boatrace.TrainingRow) {})
	reference, published := fitted.Weights(rows), productionWeights(t, rows)
	require.Equal(t, published, reference.Records())
	moved := func(record []string, column int, by float64) []string {
		x, _ := strconv.ParseFloat(record[column], 64)
		return slices.Replace(slices.Clone(record), column, column+1, stagetext.Float(rules.Round(x+by, 6)))
	}
	for _, record := range published[1:] {
		for column, name := range published[0] {
			assert.False(t, reference.Confirms(moved(record, column, 2e-6)), "%s of %v", name, record)
			padded := slices.Replace(slices.Clone(record), column, column+1, record[column]+"0")
			assert.False(t, reference.Confirms(padded), "%s of %v", name, record)
			if strings.HasPrefix(name, "w_") && name != "w_waku" { // The sum stays 1.
				traded := moved(moved(record, column, 1e-6), slices.Index(published[0], "w_waku"), -1e-6)
				assert.False(t, reference.Confirms(traded), "%s of %v", name, record)
			}
		}
	}
}
