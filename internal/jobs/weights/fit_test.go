package weights_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

var (
	day        = boatrace.Date(2026, 4, 20)
	april      = day.Month().Window()
	components = []boatrace.Component{boatrace.Waku, boatrace.MotorRating}
)

// rows returns n rows of stadium 01 whose places cycle through 1 to 6.
func rows(n int, values func(i int, place float64) (waku, motor float64)) []boatrace.TrainingRow {
	rows := make([]boatrace.TrainingRow, n)
	for i := range rows {
		r := &rows[i]
		r.Race, r.Place = boatrace.NewRaceCode(day, 1, 1), boatrace.Place(i%6+1)
		r.Values[boatrace.Waku], r.Values[boatrace.MotorRating] = values(i, float64(r.Place))
	}
	return rows
}

// telling makes waku predict the place perfectly, and motor its opposite.
func telling(_ int, place float64) (waku, motor float64) { return 7 - place, place }

func fit(t *testing.T, rows []boatrace.TrainingRow) (*weightsfile.File, error) {
	t.Helper()
	table := weights.NewTable(components)
	table.Add(day, rows)
	return table.Fit(t.Context(), components, april)
}

func TestRowOfAStadium(t *testing.T) {
	nan := math.NaN()
	for name, test := range map[string]struct {
		rows []boatrace.TrainingRow
		want string
	}{
		"60 rows are fitted": {
			rows(60, telling),
			"桐生,60,3.5,1.707825,3.5,1.707825,1.0,0.0,3.5,1.707825,0.0,1.0,0",
		},
		"59 rows fall back": {
			rows(59, func(int, float64) (float64, float64) { return 2, 3 }),
			"桐生,59,2.0,0.0,3.0,0.0,0.5,0.5,3.5,1.0,,,1",
		},
		"a row without waku is dropped, but its motor counts in mu": {
			append(rows(59, func(int, float64) (float64, float64) { return 2, 0 }),
				rows(1, func(int, float64) (float64, float64) { return nan, 60 })...),
			"桐生,59,2.0,0.0,1.0,7.681146,0.5,0.5,3.5,1.0,,,1",
		},
		"a row without motor is kept": {
			rows(60, func(_ int, place float64) (float64, float64) { return 7 - place, nan }),
			"桐生,60,3.5,1.707825,0.0,1.0,1.0,0.0,3.5,1.707825,0.0,1.0,0",
		},
		"constants share equally, whatever the rounding of their means": {
			rows(6000, func(int, float64) (float64, float64) { return 5000.1, 0.3 }),
			"桐生,6000,5000.1,0.0,0.3,0.0,0.5,0.5,3.5,1.707825,1.0,0.0,0",
		},
		"one value in two units shares equally": {
			rows(60, func(_ int, place float64) (float64, float64) { return 7 - place, 0.1*(7-place) + 3 }),
			"桐生,60,3.5,1.707825,3.35,0.170783,0.5,0.5,3.5,1.707825,0.0,1.0,0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			file, err := fit(t, test.rows)
			require.NoError(t, err)
			lines := strings.Split(string(file.Bytes()), "\n")
			require.Len(t, lines, 1+boatrace.NumStadiums+1)
			assert.Equal(t, "stadium,n_samples,mu_waku,sigma_waku,mu_motor,sigma_motor,w_waku,w_motor,mu_y,sigma_y,mse,r2,fallback", lines[0])
			assert.Equal(t, test.want, lines[1])
			assert.Equal(t, "大村,0,0.0,1.0,0.0,1.0,0.5,0.5,3.5,1.0,,,1", lines[boatrace.NumStadiums])
		})
	}
}

func TestR2IsMissingWhenOnlyWinnersAreKnown(t *testing.T) {
	winners := rows(60, telling)
	for i := range winners {
		winners[i].Place = 1
	}
	file, err := fit(t, winners)
	require.NoError(t, err)
	assert.Contains(t, string(file.Bytes()), ",0.5,0.5,6.0,0.0,0.0,,0\n")
}

func TestFitSeesOnlyItsWindowAndStadium(t *testing.T) {
	want, err := fit(t, rows(60, telling))
	require.NoError(t, err)
	other := func(i int, _ float64) (float64, float64) { return float64(i), 1 }
	unknown := rows(6, other)
	for i := range unknown {
		unknown[i].Race = boatrace.NewRaceCode(day, 25, 1)
	}

	table := weights.NewTable(boatrace.Current.Components())
	table.Add(april.First-1, rows(60, other))
	table.Add(day, append(unknown, rows(60, telling)...))
	table.Add(april.Last+1, rows(60, other))
	got, err := table.Fit(t.Context(), components, april)

	require.NoError(t, err)
	assert.Equal(t, string(want.Bytes()), string(got.Bytes()))
	assert.Equal(t, 60, got.Samples())
	assert.Len(t, got.Fallbacks(), boatrace.NumStadiums-1)
}

func TestFitFails(t *testing.T) {
	_, err := fit(t, nil)
	require.ErrorContains(t, err, "no training rows in 2026-04-01..2026-04-30")

	_, err = fit(t, rows(60, func(i int, _ float64) (float64, float64) { return 1e300 * float64(i), 0 }))
	require.ErrorContains(t, err, "the values of waku are too large")
}
